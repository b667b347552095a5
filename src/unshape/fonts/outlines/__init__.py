"""Reading a glyph from its outline. training/ makes the weights."""
