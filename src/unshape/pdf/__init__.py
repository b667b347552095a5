"""PDF: content streams to glyph arrays, glyphs to lines, lines to a Document."""
