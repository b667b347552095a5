"""From units in reading order to words, with their boxes, and the lines and blocks that hold them."""

import unicodedata
from array import array
from dataclasses import dataclass
from itertools import count, filterfalse

import numpy as np

from ..document.draft import DraftBlock, DraftLine
from ..document.parts import PACKED_BOX, Box
from ..scripts import tags
from ..scripts.plausibility import Verdict, judge
from ..scripts.properties import ZWJ, ZWNJ
from ..scripts.unshaping import unshape_words
from .arrays import Flags, Floats, Ints, changes, run_lengths
from .lines import Lines
from .ordering import BREAK, Sequence
from .units import Units

_ASCENT, _DESCENT = 0.85, 0.25  # em; a word's box is as high as its type, whatever its letters


@dataclass(frozen=True, slots=True)
class PageText:
    blocks: list[DraftBlock]
    verdicts: list[int]
    """How many words got each `Verdict`."""


class Vocabulary:
    """The distinct words of a file. Each is unshaped and judged once."""

    def __init__(self, *, repair: bool) -> None:
        self._repair = repair
        self._places: dict[str, int] = {}
        self.texts: list[str] = []
        self.verdicts = array("B")
        self.sizes = array("i")
        """How many runs between spaces each has. ActualText can make that none, or several."""

    def look_up(self, drawn_words: list[str]) -> Ints:
        new = list(filterfalse(self._places.__contains__, dict.fromkeys(drawn_words)))
        texts = unshape_words(new) if self._repair else [unicodedata.normalize("NFC", tags.strip(each)) for each in new]
        parts = [text.split() if text.strip(ZWNJ + ZWJ) else [] for text in texts]
        self._places.update(zip(new, count(len(self.texts))))
        self.texts += map(" ".join, parts)
        self.verdicts.extend(map(judge, texts))
        self.sizes.extend(map(len, parts))
        return np.fromiter(map(self._places.__getitem__, drawn_words), np.intp, len(drawn_words))


def write_out(
    lines: Lines, sequence: Sequence, units: Units, block_starts: Flags, vocabulary: Vocabulary
) -> dict[int, PageText]:
    """The text of each page that has some."""
    word = vocabulary.look_up(units.drawn(sequence.unit).split(BREAK)[1:])
    gaps = np.flatnonzero(sequence.glyph < 0)
    rows = sequence.glyph[sequence.glyph >= 0]
    starts = gaps - np.arange(len(gaps))
    line = np.searchsorted(lines.starts, starts, side="right") - 1
    boxes = _boxes(lines, rows, starts, line)
    sizes = np.frombuffer(vocabulary.sizes, np.intc)[word]
    if not sizes.all():
        word, line, boxes, sizes = word[sizes > 0], line[sizes > 0], boxes[sizes > 0], sizes[sizes > 0]
    if not len(word):
        return {}

    first_words = np.flatnonzero(changes(line))
    kept = line[first_words]
    drafts = _draft_lines(
        list(map(vocabulary.texts.__getitem__, word.tolist())), boxes, sizes, first_words, lines, kept
    )
    verdicts = np.frombuffer(vocabulary.verdicts, np.uint8)[word]
    tally = np.bincount(lines.page[line] * len(Verdict) + verdicts, minlength=(lines.page.max() + 1) * len(Verdict))
    pages = {page: PageText([], row) for page, row in enumerate(tally.reshape(-1, len(Verdict)).tolist()) if any(row)}
    firsts = np.flatnonzero(changes(np.cumsum(block_starts)[kept]))
    ends = firsts + run_lengths(firsts, len(kept))
    for page, first, end in zip(lines.page[kept[firsts]].tolist(), firsts.tolist(), ends.tolist(), strict=True):
        pages[page].blocks.append(DraftBlock(drafts[first:end]))
    return pages


def _boxes(lines: Lines, rows: Ints, starts: Ints, line: Ints) -> Ints:
    """Left, top, right and bottom of each word on the page, in hundredths of a point."""
    glyphs = lines.glyphs
    left, right = np.minimum.reduceat(glyphs.left[rows], starts), np.maximum.reduceat(glyphs.right[rows], starts)
    top = np.minimum.reduceat((glyphs.baseline - _ASCENT * glyphs.size)[rows], starts)
    bottom = np.maximum.reduceat((glyphs.baseline + _DESCENT * glyphs.size)[rows], starts)
    edges: list[Floats] = [left, top, right, bottom]
    if lines.angle.any():
        corners = np.array([left + 1j * top, right + 1j * top, left + 1j * bottom, right + 1j * bottom])
        corners *= np.exp(1j * np.deg2rad(lines.angle[line], dtype=float))
        edges = [corners.real.min(0), corners.imag.min(0), corners.real.max(0), corners.imag.max(0)]
    return np.rint(np.stack(edges, axis=1) * 100).astype("<i4")


def _draft_lines(
    texts: list[str], boxes: Ints, sizes: Ints, first_words: Ints, lines: Lines, kept: Ints
) -> list[DraftLine]:
    corners = np.minimum.reduceat(boxes[:, :2], first_words), np.maximum.reduceat(boxes[:, 2:], first_words)
    packed = np.repeat(boxes, sizes, axis=0).tobytes()
    words = [*first_words.tolist(), len(texts)]
    bytes_at = (np.append(0, np.cumsum(sizes))[words] * PACKED_BOX.size).tolist()
    return list(
        map(
            DraftLine,
            map(" ".join, map(texts.__getitem__, map(slice, words, words[1:]))),
            lines.size[kept].tolist(),
            lines.weight[kept].tolist(),
            map(Box._make, (np.hstack(corners) / 100).tolist()),
            map(packed.__getitem__, map(slice, bytes_at, bytes_at[1:])),
        )
    )
