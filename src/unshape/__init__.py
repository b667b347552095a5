"""Read Persian, Arabic, Urdu, Hebrew and Indic documents into the Unicode that the author typed."""

from .anthology.api import align, segment
from .anthology.model import Alignment, Pair, Part, Segment, Segments
from .batch.api import load_many
from .chunking.api import Chunk, chunk
from .document import Block, BlockKind, Box, Cell, Document, Line, Location, Match, Page, Quality, Section, Word
from .errors import (
    DamagedFileError,
    EmptyFileError,
    LimitError,
    MissingFileError,
    OffsetError,
    OptionError,
    PageRangeError,
    PasswordError,
    TimeLimitError,
    TruncatedFileError,
    UnshapeError,
    UnsupportedFormatError,
    WorkerError,
)
from .inspection import FontReport, GlyphReport, inspect_fonts
from .loading import load
from .report.api import html_report
from .text import fold, repair_pdf_text

__version__ = "0.1.0"

__all__ = [
    "Alignment",
    "Block",
    "BlockKind",
    "Box",
    "Cell",
    "Chunk",
    "DamagedFileError",
    "Document",
    "EmptyFileError",
    "FontReport",
    "GlyphReport",
    "LimitError",
    "Line",
    "Location",
    "Match",
    "MissingFileError",
    "OffsetError",
    "OptionError",
    "Page",
    "PageRangeError",
    "Pair",
    "Part",
    "PasswordError",
    "Quality",
    "Section",
    "Segment",
    "Segments",
    "TimeLimitError",
    "TruncatedFileError",
    "UnshapeError",
    "UnsupportedFormatError",
    "Word",
    "WorkerError",
    "align",
    "chunk",
    "fold",
    "html_report",
    "inspect_fonts",
    "load",
    "load_many",
    "repair_pdf_text",
    "segment",
]
