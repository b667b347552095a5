"""The arguments that several subcommands take."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ..errors import OutputError
from ..loading import Source

Command = TypeVar("Command", bound=Callable[..., Any])

output = click.option("-o", "--output", metavar="PATH", default="-", help="Write here instead of to stdout.")
_READING = [
    click.option("--pages", metavar="RANGE", help="Read only these pages, such as 1-10,15."),
    click.option("--password", envvar="UNSHAPE_PASSWORD", show_envvar=True, help="For an encrypted file."),
    click.option("--glyphs", metavar="FILE.toml", help="Your own readings for some glyphs."),
]


def reading(command: Command) -> Command:
    """Adds the options that are passed on to `load` under their own names."""
    for option in reversed(_READING):
        command = option(command)
    return command


def source_of(file: str) -> Source:
    return sys.stdin.buffer if file == "-" else file


def target_of(output: str, *inputs: str | None) -> Path | None:
    """Where to write; None for stdout."""
    if output == "-":
        return None
    target = Path(output)
    if target.exists() and any(each and Path(each).exists() and target.samefile(each) for each in inputs):
        raise OutputError(f"{output}: is an input, and will not be overwritten")
    return target
