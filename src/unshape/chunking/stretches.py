"""The stretches of a document's text that no chunk crosses, and where a stretch is from."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from ..anthology.model import Segment
from ..document import BlockKind, Document, Quality
from ..document.verdicts import worst

Stretch = tuple[int, int, str | None]
"""Its bounds, and the title of its piece."""

_APPARATUS = (BlockKind.HEADING, BlockKind.CONTENTS)
_LEAST_PROSE = 300  # characters


def piece_stretches(document: Document, pieces: list[Segment]) -> list[Stretch]:
    """The pieces, and what lies between them if it is more than headings and contents: a preface, or a missed piece."""
    prose = [block for block in document.blocks if block.kind not in _APPARATUS and not block.kind.is_furniture]
    starts = [block.start for block in prose]
    edges = [0, *(edge for piece in pieces for edge in (piece.start, piece.end)), len(document.text)]
    found: list[Stretch] = [(piece.start, piece.end, piece.title) for piece in pieces]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if sum(len(each.text) for each in prose[bisect_left(starts, start) : bisect_left(starts, end)]) > _LEAST_PROSE:
            found.append((start, end, None))
    return sorted(found, key=lambda each: each[0])


def section_stretches(document: Document) -> list[Stretch]:
    """From each section's start to the next. A heading with only a subheading under it goes with that."""
    body = [block for block in document.blocks if not block.kind.is_furniture]
    levels: dict[int, int] = {}
    for section in document.sections:
        levels.setdefault(section.start, section.level)
    joined = {
        after.start
        for before, after in pairwise(body)
        if before.kind is BlockKind.HEADING and levels.get(before.start, 99) < levels.get(after.start, 0)
    }
    cuts = sorted({0, len(document.text), *levels.keys() - joined})
    return [(start, end, None) for start, end in pairwise(cuts)]


class Provenance:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pages = [page for page in document.pages if page.end > page.start]
        self._starts = [page.start for page in self._pages]

    def of(self, start: int, end: int) -> tuple[tuple[int, ...], tuple[str, ...], Quality]:
        """The pages that have some of a stretch, its section path, and their worst quality."""
        pages = self._pages[max(bisect_right(self._starts, start) - 1, 0) : bisect_left(self._starts, end)]
        first, last = map(self._document.section_path, (start, end - 1))
        path = last if last[: len(first)] == first and first else first
        return tuple(page.number for page in pages), path, worst(page.quality for page in pages)
