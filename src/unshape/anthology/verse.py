"""Whether some lines are verse, which is what tells a book of compositions from a report with headings."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..document import BlockKind
from .lines import Entry, Role

_SAMPLE = 60  # lines
_LONGEST_LINE = 110
_TYPED_WIDTH = 58  # characters; plain text that is wrapped by hand has lines at least this long
_SENTENCE_INSIDE = re.compile(r"[^\W\d]{2}[.؟?!] +\S")
_FIGURES = re.compile(r"\d[\d.,:/]+\d|[=%@_{}<>\\/]|\w[(\[]")


def is_verse(entries: Sequence[Entry]) -> bool:
    sample = [entry for entry in entries[:_SAMPLE] if entry.role is not Role.ORNAMENT]
    lines = [entry for entry, following in pairwise([*sample, None]) if entry and _is_verse_line(entry, following)]
    # Short paragraphs end in full stops far more often than the lines of a poem do.
    stops = sum(entry.text[-1] in ".:۔" for entry in lines)
    letters = sum(len(entry.text) for entry in lines)
    return len(lines) > 1 and stops <= 0.6 * len(lines) and letters > 0.7 * sum(len(entry.text) for entry in sample)


def _is_verse_line(entry: Entry, following: Entry | None) -> bool:
    block, text = entry.block, entry.text
    if "॥" in text:
        return True
    if block.kind in (BlockKind.LIST_ITEM, BlockKind.CODE, BlockKind.CONTENTS) or (
        block.rows and len(block.rows[0]) > 3
    ):
        return False
    is_wrapped = len(block.lines) > 1 and "\n" not in block.text and not block.rows
    # Plain text keeps the line breaks of prose that was wrapped by hand.
    if following and following.block is block and entry.line.size is None and len(text) > _TYPED_WIDTH:
        is_wrapped |= text[-1].isalpha() and not following.text[0].isupper() and "  " not in text and "\t" not in text
    return not (is_wrapped or len(text) > _LONGEST_LINE or _SENTENCE_INSIDE.search(text) or _FIGURES.search(text))
