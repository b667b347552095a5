"""The `unshape` command."""

import click

from .. import __version__
from .anthology import align, segment
from .extract import chunk, extract
from .fonts import fonts
from .repair import repair
from .report import inspect
from .search import find, locate


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="unshape")
def main() -> None:
    """Read Persian, Arabic, Urdu, Hebrew and Indic documents into the text that the author typed."""


for command in (extract, chunk, find, locate, segment, align, repair, fonts, inspect):
    main.add_command(command)
