"""The one place that decides what a glyph means.

`tables` hears the witnesses that cost little. `doubt` says for which glyphs they are not enough. For those, `shapes`
adds what the outline says, and `context` lets the words of the document choose among the candidates.
"""

from .decision import Decision, Witness
from .tables import claimed_text, decide

__all__ = ["Decision", "Witness", "claimed_text", "decide"]
