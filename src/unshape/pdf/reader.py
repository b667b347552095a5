"""The way from a PDF's bytes to a Document."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pikepdf

from ..document import Document
from ..document.builder import build
from ..document.draft import Draft, DraftPage
from ..fonts.corrections import Corrections, GlyphFile
from ..page_ranges import Pages, select_pages
from . import properties
from .bookmarks import read_bookmarks, with_sections
from .lexicon import Lexicon
from .opening import open_pdf
from .quality import assess, font_trouble
from .runs import Run, RunReader
from .second_look import look_again


@dataclass(frozen=True, slots=True)
class Options:
    pages: Pages | None = None
    language: str | None = None
    password: str | None = None
    repair: bool = True
    glyphs: GlyphFile | None = None


@dataclass(frozen=True, slots=True)
class ReadFile:
    pdf: pikepdf.Pdf
    numbers: list[int]
    runs: list[Run]
    lexicon: Lexicon


@contextmanager
def reading(data: bytes, name: str, options: Options) -> Iterator[ReadFile]:
    """The pages of a file, read. Its fonts can be looked into for as long as the context lasts."""
    corrections = Corrections.read(options.glyphs)
    with open_pdf(data, name, options.password) as pdf, np.errstate(all="ignore"):
        pages = [page.obj for page in pdf.pages]
        numbers = select_pages(options.pages, len(pages), name)
        reader = RunReader(Lexicon(corrections), repair=options.repair)
        runs = list(reader.read(pages[number - 1] for number in numbers))
        if len(numbers) == len(pages):
            corrections.check_fonts(code.font for run in runs for code in run.usage.codes)
        yield ReadFile(pdf, numbers, look_again(runs, reader) if options.repair else runs, reader.lexicon)


def read_pdf(data: bytes, source: str | None, options: Options) -> Document:
    with reading(data, source or "input", options) as file:
        pages = with_sections(list(_draft_pages(file, options.repair)), read_bookmarks(file.pdf))
        metadata = properties.metadata(file.pdf)
        title = str(metadata["title"]) if "title" in metadata else None
        draft = Draft("pdf", source, pages, title, properties.declared_language(file.pdf), metadata)
    return build(draft, language=options.language, repair=options.repair)


def _draft_pages(file: ReadFile, repair: bool) -> Iterator[DraftPage]:
    labels, numbers = properties.page_labels(file.pdf), iter(file.numbers)
    troubles = font_trouble([run.usage for run in file.runs], file.lexicon) if repair else [{}] * len(file.runs)
    for run, trouble in zip(file.runs, troubles, strict=True):
        for at, (frame, facts, text) in enumerate(zip(run.frames, run.facts, run.texts, strict=True)):
            number, (quality, notes) = next(numbers), assess(text.verdicts, facts, trouble.get(at))
            yield DraftPage(number, labels[number - 1], frame.width, frame.height, quality, notes, text.blocks)
