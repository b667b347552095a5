"""The way from a PDF's bytes to a draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pikepdf

from ..document.draft import Draft, DraftBlock, DraftPage
from ..document.verdicts import conclude
from ..fonts.corrections import Corrections
from ..options import Options
from ..page_ranges import select_pages
from . import properties
from .layout.document import LaidPage, lay_out_pages
from .layout.furniture import NEARBY
from .layout.page import PageRows
from .layout.weight import bold_fonts
from .lexicon import Lexicon
from .opening import open_pdf
from .quality import assess, font_trouble
from .rows import Row
from .runs import Run, RunReader
from .second_look import look_again


@dataclass(frozen=True, slots=True)
class ReadFile:
    pdf: pikepdf.Pdf
    numbers: list[int]
    """The pages that were read."""
    wanted: set[int]
    runs: list[Run]
    lexicon: Lexicon


@contextmanager
def reading(data: bytes, name: str, options: Options, *, around: int = 0) -> Iterator[ReadFile]:
    """The wanted pages of a file and those `around` them, read. Fonts can be looked into while the context lasts."""
    corrections = Corrections.read(options.glyphs)
    with open_pdf(data, name, options.password) as pdf, np.errstate(all="ignore"):
        pages = [page.obj for page in pdf.pages]
        wanted = set(select_pages(options.pages, len(pages), name))
        near = {number + step for number in wanted for step in range(-around, around + 1)}
        numbers = sorted(near.intersection(range(1, len(pages) + 1)))
        reader = RunReader(Lexicon(corrections), repair=options.repair)
        runs = list(reader.read(pages[number - 1] for number in numbers))
        if len(numbers) == len(pages):
            corrections.check_fonts(code.font for run in runs for code in run.usage.codes)
        runs = look_again(runs, reader, options.legacy_font) if options.repair else runs
        yield ReadFile(pdf, numbers, wanted, runs, reader.lexicon)


def read_pdf(data: bytes, source: str | None, options: Options) -> Draft:
    # A running header is known by its return on the pages nearby, so those are read too.
    with reading(data, source or "input", options, around=NEARBY * options.repair) as file:
        pages = [
            PageRows(number, run.sources[at], run.frames[at], run.texts[at].rows, run.rules.get(at))
            for number, (run, at) in zip(file.numbers, _places(file), strict=True)
        ]
        language, metadata = properties.declared_language(file.pdf), properties.metadata(file.pdf)
        if options.repair:
            bold = bold_fonts(
                (row for page in pages for row in page.rows), [run.usage for run in file.runs], file.lexicon
            )
            laid, metadata["sections_from"] = lay_out_pages(file.pdf, pages, bold)
        else:
            laid = [LaidPage([DraftBlock(list(map(Row.line, page.rows)))] * bool(page.rows), None) for page in pages]
        drafts = list(_draft_pages(file, laid, options.repair))
    return Draft("pdf", source, drafts, language, metadata, is_from_glyphs=True)


def _places(file: ReadFile) -> list[tuple[Run, int]]:
    return [(run, at) for run in file.runs for at in range(len(run.sources))]


def _draft_pages(file: ReadFile, laid: list[LaidPage], repair: bool) -> Iterator[DraftPage]:
    labels = properties.page_labels(file.pdf)
    troubles = font_trouble([run.usage for run in file.runs], file.lexicon) if repair else [{}] * len(file.runs)
    by_page = (
        trouble.get(at) for run, trouble in zip(file.runs, troubles, strict=True) for at in range(len(run.sources))
    )
    for number, (run, at), fonts, (blocks, printed) in zip(file.numbers, _places(file), by_page, laid, strict=True):
        if number in file.wanted:
            verdict, frame = conclude(assess(run.texts[at], run.facts[at], fonts, file.lexicon)), run.frames[at]
            yield DraftPage(
                number, labels.get(number) or printed or str(number), frame.width, frame.height, *verdict, blocks
            )
