"""Read Persian, Arabic, Urdu, Hebrew and Indic PDFs into the Unicode that the author typed."""

from .document import Block, BlockKind, Box, Document, Line, Location, Page, Quality, Section, Word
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

__version__ = "0.1.0"

__all__ = [
    "Block",
    "BlockKind",
    "Box",
    "DamagedFileError",
    "Document",
    "EmptyFileError",
    "FontReport",
    "GlyphReport",
    "Line",
    "Location",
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
    "inspect_fonts",
    "load",
]
