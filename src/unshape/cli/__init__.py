"""The `unshape` command."""

import click

from .. import __version__
from .extract import extract
from .fonts import fonts


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="unshape")
def main() -> None:
    """Read Persian, Arabic, Urdu, Hebrew and Indic PDFs into the text that the author typed."""


main.add_command(extract)
main.add_command(fonts)
