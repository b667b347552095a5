"""Read Persian, Arabic, Urdu, Hebrew and Indic documents into the Unicode that the author typed."""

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
    "PasswordError",
    "Quality",
    "Section",
    "TruncatedFileError",
    "UnshapeError",
    "UnsupportedFormatError",
    "Word",
    "fold",
    "inspect_fonts",
    "load",
    "repair_pdf_text",
]
