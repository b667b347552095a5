"""8-bit fonts whose layout is known: a table gives the reading of each code."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ..scripts.reading import Reading, Role
from .glyph_names import named_reading

_TABLES = ("velthuis",)


@dataclass(frozen=True)
class Layout:
    name: str
    font_names: re.Pattern[str]
    by_code: dict[int, Reading]
    by_glyph_name: dict[str, Reading]

    def reading(self, code: int, glyph_name: str | None) -> Reading | None:
        # Tools that subset a font may renumber its codes, but they keep its glyph names.
        return self.by_glyph_name.get((glyph_name or "").rstrip(".")) or self.by_code.get(code)

    def fits(self, font_name: str, glyph_names: list[str]) -> bool:
        """Whether a font has this layout. Its glyph names tell even where a printer driver has renamed it."""
        if self.font_names.search(font_name):
            return True
        listed = [name for name in glyph_names if name.rstrip(".") in self.by_glyph_name]
        return len(listed) >= 0.9 * len(glyph_names) and sum(named_reading(name) is None for name in listed) >= 2


@cache
def layouts() -> list[Layout]:
    return [_load(name) for name in _TABLES]


def _load(name: str) -> Layout:
    table = tomllib.loads(files(__package__).joinpath(f"data/{name}.toml").read_text(encoding="utf-8"))
    by_code, by_glyph_name = {}, {}
    for code, (glyph_name, text, *role) in table["glyphs"].items():
        by_code[int(code)] = by_glyph_name[glyph_name.rstrip(".")] = Reading(text, Role[role[0] if role else "PLAIN"])
    return Layout(name, re.compile(table["names"]), by_code, by_glyph_name)
