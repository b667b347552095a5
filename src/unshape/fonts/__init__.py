"""From a glyph to its reading: the witnesses that a font offers, and the weighing of them."""
