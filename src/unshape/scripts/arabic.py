"""Joining in the Arabic script: what the forms of letters say about the characters between them."""

import re

from . import tags
from .properties import ARABIC_MARK, JOINS_BOTH, JOINS_PREVIOUS_ONLY, ZWNJ
from .reading import JOINING_FORMS, Reading

TATWEEL = "\u0640"
ONE_SHAPE = "طظ"
"""Letters that look the same joined or not, so that some fonts have a single glyph for each."""
_JOINS_PREVIOUS = JOINS_BOTH + JOINS_PREVIOUS_ONLY
_MARKS = f"[{ARABIC_MARK}]*+"
_ENDS_JOINABLE = re.compile(f"[{JOINS_BOTH}]{_MARKS}$")
# Two touching letters that could join and do not were kept apart by a ZWNJ.
_HIDDEN_ZWNJ = re.compile(f"{tags.STOP}({_MARKS})(?=[{_JOINS_PREVIOUS}])")
# Justification stretches the stroke between two letters. A tatweel at the end of a word was typed.
_KASHIDA = re.compile(f"(?<=[{JOINS_BOTH}{ARABIC_MARK}]){TATWEEL}[{TATWEEL}{ARABIC_MARK}]*+(?=[{_JOINS_PREVIOUS}])")
# Fonts draw these alike in some positions, and files name them at random.
_LOOK_ALIKES = str.maketrans("يىكہھەۀۂ", "ییکههههه", "\u0654")


def is_letter(char: str) -> bool:
    """Whether `char` is a letter that takes joining forms."""
    return char >= "\u0620" and char in _JOINS_PREVIOUS


def can_join_next(drawn: str) -> bool:
    return _ENDS_JOINABLE.search(drawn.replace(tags.STOP, "")) is not None


def skeleton(text: str) -> str:
    """`text` with one spelling of yeh, kaf and heh."""
    return text.translate(_LOOK_ALIKES)


def common_form(readings: list[Reading]) -> Reading:
    """One reading for a glyph that serves as all of `readings`, claiming only the joins and breaks they share."""
    formed = [reading for reading in readings if reading.has_joining_form]
    joins_next = {reading.joins_next for reading in formed}
    if len(joins_next) != 1:
        return Reading(readings[0].text)
    return Reading(readings[0].text, JOINING_FORMS[all(each.joins_previous for each in formed), joins_next.pop()])


def drawn_text(reading: Reading) -> str:
    stops = not reading.joins_next and can_join_next(reading.text)
    return (tags.JOINED if reading.joins_previous else "") + reading.text + (tags.STOP if stops else "")


def unshape(drawn: str) -> str:
    """Plain text for drawn text in logical order: hidden ZWNJs put back and kashidas taken out."""
    if tags.STOP in drawn:
        drawn = _HIDDEN_ZWNJ.sub(lambda stop: stop[1] + ZWNJ, drawn)
    text = drawn.replace(tags.STOP, "").replace(tags.JOINED, "")
    if TATWEEL in text:
        text = _KASHIDA.sub(lambda stroke: stroke[0].replace(TATWEEL, ""), text)
    # Many fonts draw the Allah ligature without its alef, which then stands as a glyph of its own.
    return text.replace("االله", "الله")
