"""Read Persian, Arabic, Urdu, Hebrew and Indic documents into the Unicode that the author typed."""

from .anthology.api import align, segment
from .anthology.model import Alignment, Pair, Part, Segment, Segments
from .document import Block, BlockKind, Box, Cell, Document, Line, Location, Match, Page, Quality, Section, Word
from .errors import (
    DamagedFileError,
    EmptyFileError,
    MissingFileError,
    OffsetError,
    OptionError,
    PageRangeError,
    PasswordError,
    TruncatedFileError,
    UnshapeError,
    UnsupportedFormatError,
)
from .inspection import FontReport, GlyphReport, inspect_fonts
from .loading import load
from .text import fold, repair_pdf_text

__version__ = "0.1.0"

__all__ = [
    "Alignment",
    "Block",
    "BlockKind",
    "Box",
    "Cell",
    "DamagedFileError",
    "Document",
    "EmptyFileError",
    "FontReport",
    "GlyphReport",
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
    "TruncatedFileError",
    "UnshapeError",
    "UnsupportedFormatError",
    "Word",
    "align",
    "fold",
    "inspect_fonts",
    "load",
    "repair_pdf_text",
    "segment",
]
