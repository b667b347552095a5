"""`unshape extract`"""

import sys
from collections.abc import Callable
from typing import Any

import click

from ..document import Document
from ..loading import load
from . import options
from .console import PARTIAL, has_unreadable, report_pages, reporting_errors, write

_FORMATS: dict[str, Callable[[Document], str]] = {
    "text": lambda document: document.text and document.text + "\n",
    "markdown": Document.to_markdown,
    "json": lambda document: document.to_json() + "\n",
}
_EXIT_CODES = """\b
Exit codes:
  0  done; suspect pages, if any, are named on stderr
  2  wrong usage, or an option that cannot be used
  3  the file is missing, empty, truncated, damaged or of another kind
  4  the password is missing or wrong
  5  the output could not be written
  6  written, but some pages were unreadable
"""


@click.command(epilog=_EXIT_CODES)
@click.argument("file")
@click.option("--to", type=click.Choice(list(_FORMATS)), default="text", show_default=True, help="The output format.")
@options.output
@options.reading
@options.loading
@click.option("--repair/--no-repair", default=True, help="With --no-repair, print what the file itself claims.")
def extract(file: str, to: str, output: str, **reading: Any) -> None:
    """Print the text of FILE. Use - to read from stdin."""
    with reporting_errors():
        target = options.target_of(output, file, reading["glyphs"])
        document = load(options.source_of(file), **reading)
        write(_FORMATS[to](document), target)
    report_pages(document, document.source or file)
    if has_unreadable(document):
        sys.exit(PARTIAL)
