"""`unshape extract`"""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from ..document import Document, Quality
from ..errors import OutputError
from ..loading import load
from .console import PARTIAL, report_pages, reporting_errors, write

_FORMATS: dict[str, Callable[[Document], str]] = {
    "text": lambda document: document.text and document.text + "\n",
    "markdown": Document.to_markdown,
    "json": lambda document: document.to_json() + "\n",
}
_EXIT_CODES = """\b
Exit codes:
  0  done; suspect pages, if any, are named on stderr
  2  wrong usage, page range or language
  3  the file is missing, empty, truncated, damaged or not a PDF
  4  the password is missing or wrong
  5  the output could not be written
  6  written, but some pages were unreadable
"""


@click.command(epilog=_EXIT_CODES)
@click.argument("file")
@click.option("--to", type=click.Choice(list(_FORMATS)), default="text", show_default=True, help="The output format.")
@click.option("-o", "--output", metavar="PATH", default="-", help="Write here instead of to stdout.")
@click.option("--pages", metavar="RANGE", help="Read only these pages, such as 1-10,15.")
@click.option("--language", metavar="TAG", help="The text's language, such as fa. Detected by default.")
@click.option("--password", envvar="UNSHAPE_PASSWORD", show_envvar=True, help="For an encrypted file.")
@click.option("--repair/--no-repair", default=True, help="With --no-repair, print what the file itself claims.")
def extract(
    file: str, to: str, output: str, pages: str | None, language: str | None, password: str | None, repair: bool
) -> None:
    """Print the text of FILE. Use - to read from stdin."""
    target = None if output == "-" else Path(output)
    with reporting_errors():
        if target and target.exists() and Path(file).exists() and target.samefile(file):
            raise OutputError(f"{output}: is the input, and will not be overwritten")
        source = sys.stdin.buffer if file == "-" else file
        document = load(source, pages=pages, language=language, password=password, repair=repair)
        write(_FORMATS[to](document), target)
    report_pages(document, document.source or file)
    if any(page.quality is Quality.UNREADABLE for page in document.pages):
        sys.exit(PARTIAL)
