"""What one glyph stands for."""

from dataclasses import dataclass
from enum import Enum, auto

from .properties import UNKNOWN


class Role(Enum):
    """The part a glyph plays in shaping, where its text does not tell.

    Half and below-base forms need no role, since the side that their virama is on spells them,
    and a vowel sign drawn to the left is known by its Unicode properties.
    """

    PLAIN = auto()
    ISOLATED = auto()
    INITIAL = auto()
    MEDIAL = auto()
    FINAL = auto()
    REPH = auto()
    """The text starts with a ra and virama that are drawn after their syllable; signs fused with them follow."""
    PRE_BASE = auto()
    """A consonant sign drawn before its base, such as Malayalam ra."""
    HOOK = auto()
    ARC = auto()
    BAR = auto()
    POST = auto()
    ARM = auto()
    SLASH = auto()
    DOT = auto()
    DOTS = auto()
    """From HOOK on, these are strokes that legacy fonts build letters from: see `pieces`."""
    TYPED = auto()
    """The text is already as the author typed it, and no repair may touch its order."""


JOINING_FORMS = {
    (False, False): Role.ISOLATED,
    (False, True): Role.INITIAL,
    (True, True): Role.MEDIAL,
    (True, False): Role.FINAL,
}
"""The form for each pair of (joins the letter before, joins the letter after)."""


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    role: Role = Role.PLAIN

    @property
    def has_joining_form(self) -> bool:
        return self.role in (Role.ISOLATED, Role.INITIAL, Role.MEDIAL, Role.FINAL)

    @property
    def joins_previous(self) -> bool:
        return self.role in (Role.MEDIAL, Role.FINAL)

    @property
    def joins_next(self) -> bool:
        return self.role in (Role.INITIAL, Role.MEDIAL)


UNREAD = Reading(UNKNOWN)
