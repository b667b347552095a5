"""What the caller of `load` asked for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .page_ranges import Pages

if TYPE_CHECKING:
    from .fonts.corrections import GlyphFile


@dataclass(frozen=True, slots=True)
class Options:
    pages: Pages | None = None
    password: str | None = None
    repair: bool = True
    glyphs: "GlyphFile | None" = None
    encoding: str | None = None
