"""PDF: content streams to glyph arrays, glyphs to lines, lines to a Document."""

from .reader import read_pdf

__all__ = ["read_pdf"]
