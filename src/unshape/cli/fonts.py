"""`unshape fonts`"""

from typing import Any

import click

from ..inspection import FontReport, inspect_fonts
from . import options
from .console import reporting_errors, table, write
from .glyph_sheet import glyph_sheet, is_doubtful


@click.command()
@click.argument("file")
@click.option("--html", is_flag=True, help="Write a sheet of all glyphs and their readings, doubtful ones first.")
@options.output
@options.reading
def fonts(file: str, html: bool, output: str, **reading: Any) -> None:
    """List the fonts of a PDF, and what their readings rest on."""
    with reporting_errors():
        target = options.target_of(output, file, reading["glyphs"])
        reports = inspect_fonts(options.source_of(file), pictures=html, **reading)
        header = ("font", "script", "glyphs", "overruled", "doubtful", "readings rest on")
        write(glyph_sheet(reports, file) if html else table(header, map(_row, reports)), target)


def _row(font: FontReport) -> tuple[object, ...]:
    witnesses = ["ActualText"] * font.has_actual_text + [f"{name} {count}" for name, count in font.witnesses.items()]
    doubtful = sum(map(is_doubtful, font.glyphs))
    return font.name, font.script or "-", len(font.glyphs), font.overruled, doubtful, ", ".join(witnesses)
