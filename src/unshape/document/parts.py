"""The parts of a Document. `start` and `end` count code points in `Document.text`."""

import re
import struct
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

PACKED_BOX = struct.Struct("<4i")
"""A word's box as four whole hundredths of a point. A book has too many words for an object each."""

_WORD = re.compile(r"[^ ]+")


class Box(NamedTuple):
    """A rectangle in points from the top left corner of the page, as a viewer shows it."""

    left: float
    top: float
    right: float
    bottom: float


class Quality(StrEnum):
    GOOD = "good"
    SUSPECT = "suspect"
    """Some of the text is missing or probably wrong."""
    UNREADABLE = "unreadable"
    """Much or all of it is."""


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    box: Box


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int
    end: int
    size: float
    """The font size of most of the line, in points."""
    weight: int
    """400 is regular and 700 bold."""
    box: Box
    packed_boxes: bytes = field(repr=False)

    @property
    def words(self) -> tuple[Word, ...]:
        """The runs of text between spaces, in reading order."""
        boxes = (Box(*(edge / 100 for edge in edges)) for edges in PACKED_BOX.iter_unpack(self.packed_boxes))
        return tuple(
            Word(word[0], self.start + word.start(), self.start + word.end(), box)
            for word, box in zip(_WORD.finditer(self.text), boxes, strict=False)
        )


@dataclass(frozen=True, slots=True)
class Block:
    """Lines that belong together."""

    kind: BlockKind
    page: int
    start: int
    end: int
    lines: tuple[Line, ...]
    level: int | None = None
    """Of a heading, from 1."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """The page's place in the file, from 1."""
    label: str
    """The number as printed, such as "iv", where the file gives one; otherwise `number` as text."""
    start: int
    end: int
    quality: Quality
    notes: tuple[str, ...]
    """The reasons for `quality`, and anything else worth knowing about how the page was read."""
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and everything under it, its subsections included."""

    title: str
    level: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Location:
    """Where a character of the text is in the source."""

    page: int
    page_label: str
    section: str | None
    """The title of the innermost section."""
    section_path: tuple[str, ...]
    """The titles of all sections around the character, outermost first."""
    bbox: Box | None
    """The box of the word. White space goes with the word before it."""
