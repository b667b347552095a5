"""The `unshape` command."""

import gc
import os

import click

from .. import __version__
from .anthology import align, segment
from .extract import chunk, extract
from .fonts import fonts
from .repair import repair
from .report import inspect
from .search import find, locate


@click.group(
    commands=[extract, chunk, find, locate, segment, align, repair, fonts, inspect],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="unshape")
def command() -> None:
    """Read Persian, Arabic, Urdu, Hebrew and Indic documents into the text that the author typed."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting more costs more than they save
    try:
        command(prog_name="unshape")
    finally:
        gc.freeze()  # or Python would search all that was loaded for cycles, only to exit
