"""Joining the strokes that legacy Devanagari and Gujarati fonts build their letters from."""

import re

from ..patterns import lazy
from . import tags
from .properties import CONSONANT, UNKNOWN
from .reading import Role

TAGS: dict[Role, str] = {
    Role[name]: getattr(tags, name) for name in ("HOOK", "ARC", "BAR", "POST", "ARM", "SLASH", "DOT", "DOTS")
}

_ANY_TAG = lazy(f"[{''.join(TAGS.values())}]")
_FLOATING = f"ँं़ुूृॄॅॆेै॒॑ॢॣ꣠-꣱ઁં઼ુૂૃેૈ{tags.REPH}{tags.ARC}"
"""Signs with no width, which may be drawn before their letter is finished."""
_ADDED = f"(?:[्્][{CONSONANT}]|[{_FLOATING}्])"
# A half form is a letter without its stem, and the stem is the glyph of the sign for aa.
_HALF_AND_STEM = lazy(f"[्્]((?:{_ADDED}){{0,8}}+)([ाોोौॉાૌ])")
_WITHOUT_STEM = dict(zip("ोौॉોૌ", "ेैॅેૈ", strict=True))
_WITH_HOOK = {"त्र": "क्र", "त्त": "क्त", "उ": "ऊ", "भ": "झ", "प": "फ", "व": "क", "र": "रु", "क": "क"}
_HOOKED = lazy(f"({'|'.join(_WITH_HOOK)})((?:{_ADDED}){{0,4}}+){tags.HOOK}")
# The arc of ि starts on a stem of its own, after a bar; that of ी starts on the letter before.
_SHORT_I = lazy(f"(?:{tags.BAR}|(?<![^\n])){tags.ARC}ा")
_LONG_I = lazy(f"{tags.ARC}([{_FLOATING}]{{0,4}}+)ा")
# The small letters of a stack have no headline, so the topmost, which is not subjoined, comes after a bar.
_TOP_OF_STACK = lazy(f"(?:{tags.BAR}|(?<![^\\n]))्(?![यर])([चज]|ञ(?!्ज))?")
_NGA = lazy(f"ड((?:{_ADDED}){{0,4}}+){tags.DOT}")
_DANDA = lazy(f"(?<![^\n0-9०-९]){tags.POST}{{1,2}}")
_ARMED = lazy(f"र{tags.BAR}{{0,4}}+{tags.ARM}")
_ALONE = dict.fromkeys(map(ord, tags.BAR + tags.POST + tags.ARM + tags.SLASH), "") | {ord(tags.DOT): "."}
_VISARGA = lazy(f"(?<=[\u0901-\u094c{tags.REPH}]){tags.DOTS}")
_OVERSTRUCK = lazy(f"([ँंुूृेै{tags.REPH}])\\1+")


def join_pieces(drawn: str) -> str:
    if not _ANY_TAG.search(drawn):
        return _OVERSTRUCK.sub(r"\1", _HALF_AND_STEM.sub(_whole_letter, drawn))
    drawn = _SHORT_I.sub(f"{tags.EARLY}ि{tags.EARLY_END}", drawn)
    drawn = _ARMED.sub("स्", drawn).replace("व" + tags.SLASH, "ब")
    drawn = _TOP_OF_STACK.sub(_top, _NGA.sub(r"ङ\1", _DANDA.sub(_dandas, drawn))).translate(_ALONE)
    drawn = _HOOKED.sub(_with_hook, _HALF_AND_STEM.sub(_whole_letter, drawn).replace("््ल", "्ल"))  # ल has no stem
    drawn = _VISARGA.sub("ः", _LONG_I.sub(r"ी\1", drawn)).replace(tags.DOTS, ":")
    return _OVERSTRUCK.sub(r"\1", _ANY_TAG.sub(UNKNOWN, drawn))


def _whole_letter(pieces: re.Match[str]) -> str:
    return pieces[1] + _WITHOUT_STEM.get(pieces[2], "")


def _top(small: re.Match[str]) -> str:
    """Some letters leave it to a full stem to finish their stack."""
    return f"{small[1]}्" if small[1] else ""


def _dandas(posts: re.Match[str]) -> str:
    return "।॥"[len(posts[0]) - 1]


def _with_hook(pieces: re.Match[str]) -> str:
    return _WITH_HOOK[pieces[1]] + pieces[2]
