"""The immutable result of reading a file, and the one builder that makes it."""

from .document import Document
from .parts import Block, BlockKind, Box, Line, Location, Page, Quality, Section, Word

__all__ = ["Block", "BlockKind", "Box", "Document", "Line", "Location", "Page", "Quality", "Section", "Word"]
