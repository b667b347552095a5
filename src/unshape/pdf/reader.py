"""The way from a PDF's bytes to a Document."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..document import Document
from ..document.builder import build
from ..document.draft import Draft, DraftPage
from ..page_ranges import Pages, select_pages
from ..scripts.plausibility import Verdict
from . import properties
from .arrays import Flags
from .blocks import block_starts
from .bookmarks import read_bookmarks, with_sections
from .clusters import form_clusters
from .content import ContentReader, PageContent
from .interpreter import Drawing, interpret
from .lexicon import FontTrouble, Lexicon, Order
from .lines import find_lines
from .opening import open_pdf
from .ordering import read_in_order
from .quality import Evidence, assess, misorder
from .words import PageText, Vocabulary, write_out

# Pages are read in runs of about this much content: enough to spread the fixed cost of each array operation,
# and little enough to stay in the processor's cache.
_RUN_BYTES = 400_000
_NO_TEXT = PageText([], [0] * len(Verdict))


def read_pdf(
    data: bytes, source: str | None, *, pages: Pages | None, language: str | None, password: str | None, repair: bool
) -> Document:
    name = source or "input"
    with open_pdf(data, name, password) as pdf, np.errstate(all="ignore"):
        all_pages = [page.obj for page in pdf.pages]
        numbers = select_pages(pages, len(all_pages), name)
        labels = properties.page_labels(pdf)
        contents = map(ContentReader().read, (all_pages[number - 1] for number in numbers))
        reader = _PageReader(repair)
        read = (page for run in _in_runs(contents) for page in reader.read(run))
        drafts = [page.as_draft(number, labels[number - 1]) for number, page in zip(numbers, read, strict=True)]
        drafts = with_sections(drafts, read_bookmarks(pdf))
        metadata = properties.metadata(pdf)
        title = str(metadata["title"]) if "title" in metadata else None
        draft = Draft("pdf", source, drafts, title, properties.declared_language(pdf), metadata)
    return build(draft, language=language, repair=repair)


@dataclass(frozen=True, slots=True)
class _ReadPage:
    frame: properties.PageFrame
    text: PageText
    evidence: Evidence

    def as_draft(self, number: int, label: str) -> DraftPage:
        return DraftPage(number, label, self.frame.width, self.frame.height, *assess(self.evidence), self.text.blocks)


class _PageReader:
    def __init__(self, repair: bool) -> None:
        self._order = Order.SHAPED if repair else Order.CLAIMED
        self._lexicon = Lexicon()
        self._vocabulary = Vocabulary(repair=repair)

    def read(self, pages: list[PageContent]) -> Iterator[_ReadPage]:
        drawing = interpret(pages)
        page_of_glyph = drawing.glyphs.page
        texts, fonts = self._text(drawing, drawing.on_page, self._order)
        # Pages that were never shaped come out scrambled when shaping is undone, and read well as they were drawn.
        doubtful = [at for at, text in texts.items() if misorder(text.verdicts)]
        if doubtful and self._order is Order.SHAPED:
            typed, _ = self._text(drawing, drawing.on_page & np.isin(page_of_glyph, doubtful), Order.TYPED)
            texts |= {
                at: text for at, text in typed.items() if 3 * misorder(text.verdicts) < misorder(texts[at].verdicts)
            }
        invisible = np.bincount(page_of_glyph[drawing.glyphs.invisible], minlength=len(pages)).tolist()
        cropped = np.bincount(page_of_glyph[~drawing.on_page], minlength=len(pages)).tolist()
        for at, page in enumerate(pages):
            text, image_share, curves = texts.get(at, _NO_TEXT), drawing.image_share[at], drawing.curves[at]
            evidence = Evidence(
                text.verdicts, fonts.get(at), page.damage, image_share, curves, invisible[at] > 0, cropped[at]
            )
            yield _ReadPage(page.frame, text, evidence)

    def _text(
        self, drawing: Drawing, wanted: Flags, order: Order
    ) -> tuple[dict[int, PageText], dict[int, FontTrouble]]:
        keep_order = order is not Order.SHAPED
        glyphs, units, fonts = self._lexicon.read(drawing, wanted, order)
        if not keep_order:
            glyphs = form_clusters(glyphs, units)
        lines = find_lines(glyphs, units, keep_order=keep_order)
        if lines is None:
            return {}, fonts
        starts = block_starts(lines)
        sequence = read_in_order(lines, units, starts, keep_order=keep_order)
        return write_out(lines, sequence, units, starts, self._vocabulary), fonts


def _in_runs(pages: Iterable[PageContent]) -> Iterator[list[PageContent]]:
    run, size = [], 0
    for page in pages:
        run.append(page)
        size += page.size
        if size >= _RUN_BYTES:
            yield run
            run, size = [], 0
    if run:
        yield run
