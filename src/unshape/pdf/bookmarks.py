"""Sections from a PDF's bookmarks."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import pikepdf

from ..document.draft import DraftBlock, DraftLine, DraftPage, Heading
from ..document.parts import BlockKind
from ..scripts.arabic import skeleton
from . import objects
from .objects import PDF_ERRORS, entry
from .properties import page_frame, plain_text

_TOP_OPERAND = {"XYZ": 3, "FitH": 2, "FitBH": 2, "FitR": 5}
_LONGEST_TITLE = 3  # lines
_LONGEST_NUMBER = 12  # characters that a printed heading may have before its bookmark's title, such as "Chapter 10"
_LINES_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Bookmark:
    heading: Heading
    page: int
    top: float
    """Where on the page it points, from the top."""


def read_bookmarks(pdf: pikepdf.Pdf) -> list[Bookmark]:
    found = []
    first = entry(pdf.Root, "/Outlines", "/First")
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages, 1)} if first is not None else {}
    for item, level in _walk(first):
        with suppress(*PDF_ERRORS):
            target, title = _destination(pdf, item), plain_text(entry(item, "/Title"))
            if title and target and isinstance(target[0], pikepdf.Dictionary) and target[0].objgen in numbers:
                found.append(Bookmark(Heading(title, level), numbers[target[0].objgen], _top(target)))
    return found


def with_sections(pages: list[DraftPage], bookmarks: list[Bookmark]) -> list[DraftPage]:
    """`pages`, with a section opening wherever a bookmark points."""
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    found, waiting = [], list[Bookmark]()
    for page in pages:
        waiting += by_page[page.number]
        if waiting and page.blocks:  # a bookmark on a page without text opens at the next text
            page, waiting = replace(page, blocks=_split_at(page, waiting)), []
        found.append(page)
    return found


def _walk(first: Any) -> Iterator[tuple[Any, int]]:
    seen, stack = set(), [(first, 1)]
    while stack:
        item, level = stack.pop()
        if isinstance(item, pikepdf.Dictionary) and not (item.is_indirect and item.objgen in seen):
            seen.add(item.objgen)
            yield item, level
            stack += [(entry(item, "/Next"), level), (entry(item, "/First"), level + 1)]


def _destination(pdf: pikepdf.Pdf, item: Any) -> list[Any]:
    target = entry(item, "/Dest")
    if target is None and objects.name(entry(item, "/A", "/S")) == "GoTo":
        target = entry(item, "/A", "/D")
    if isinstance(target, pikepdf.Name):
        target = entry(pdf.Root, "/Dests", str(target))
    elif isinstance(target, pikepdf.String):
        target = pikepdf.NameTree(pdf.make_indirect(entry(pdf.Root, "/Names", "/Dests")))[str(target)]
    return objects.items(target) or objects.items(entry(target, "/D"))


def _top(target: list[Any]) -> float:
    at = _TOP_OPERAND.get(objects.name(target[1]) if len(target) > 1 else "", len(target))
    _, _, _, scale, _, shift = page_frame(target[0]).matrix
    return objects.number(target[at]) * scale + shift if at < len(target) and target[at] is not None and scale else 0


def _split_at(page: DraftPage, bookmarks: list[Bookmark]) -> list[DraftBlock]:
    lines = [line for block in page.blocks for line in block.lines]
    keys = [_key(line.text) for line in lines]
    cuts = {0}
    for block in page.blocks:
        cuts.add(max(cuts) + len(block.lines))
    opens: dict[int, list[Heading]] = defaultdict(list)
    titles: dict[int, int] = {}
    for bookmark in bookmarks:
        first, end = _find_title(bookmark, lines, keys, bookmark.top * (bookmark.page == page.number), titles)
        opens[first].append(bookmark.heading)
        titles |= {first: end} if end > first else {}
        cuts = cuts - set(range(first + 1, end)) | set(opens) | {end}
    return [
        DraftBlock(lines[first:end], BlockKind.HEADING if first in titles else BlockKind.PARAGRAPH, tuple(opens[first]))
        for first, end in pairwise(sorted(cuts))
    ]


def _find_title(
    bookmark: Bookmark, lines: list[DraftLine], keys: list[str], top: float, taken: dict[int, int]
) -> tuple[int, int]:
    """The lines that print a bookmark's title; an empty range at the place it points to if none do."""
    title = _key(bookmark.heading.title)
    nearest = sorted(range(len(lines)), key=lambda at: (lines[at].box.bottom < top, abs(lines[at].box.top - top)))
    for first in nearest[:_LINES_SEARCHED] if title else ():
        for end in range(first + 1, min(first + _LONGEST_TITLE, len(lines)) + 1):
            printed = "".join(keys[first:end])
            extra = len(printed) - len(title)
            if printed.endswith(title) and extra < min(_LONGEST_NUMBER, len(keys[first])) and first not in taken:
                return first, end
    return nearest[0], nearest[0]


def _key(text: str) -> str:
    return "".join(char for char in skeleton(text.casefold()) if unicodedata.category(char)[0] in "LMN")
