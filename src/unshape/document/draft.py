"""What a format's reader hands to the builder: text in logical order, with no offsets yet."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .parts import BlockKind, Box, Quality


class DraftLine(NamedTuple):
    text: str
    """NFC, not empty, with single spaces between words."""
    size: float
    weight: int
    box: Box
    packed_boxes: bytes


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    level: int


@dataclass(frozen=True, slots=True)
class DraftBlock:
    lines: list[DraftLine]
    kind: BlockKind = BlockKind.PARAGRAPH
    opens: tuple[Heading, ...] = ()
    """The sections that start here, outermost first. A heading block is the title of the last."""


@dataclass(frozen=True, slots=True)
class DraftPage:
    number: int
    label: str
    width: float
    height: float
    quality: Quality
    notes: tuple[str, ...]
    blocks: list[DraftBlock]


@dataclass(frozen=True, slots=True)
class Draft:
    format: str
    source: str | None
    pages: list[DraftPage]
    title: str | None = None
    declared_language: str | None = None
    """What the file says. Templates often get this wrong, so it counts only where the words do not tell."""
    metadata: dict[str, str | int] = field(default_factory=dict)
