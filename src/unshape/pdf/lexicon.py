"""Giving glyphs their meaning: ActualText where there is some, and otherwise what their font is found to say."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ..fonts.font import Font
from ..fonts.weighing import Decision, Witness, claimed_text, decide
from ..scripts.characters import clean, printable
from ..scripts.properties import MIRRORED, UNKNOWN, is_indic
from ..scripts.reading import Reading, Role
from .arrays import Flags, Ints, distinct, latest, offsets, ranges, take
from .glyphs import Glyphs
from .interpreter import Code, Drawing
from .units import Unit, Units, unit_of

_SOFT_HYPHEN = "\u00ad"


class Order(Enum):
    """How a page's glyphs relate to its text."""

    SHAPED = auto()
    """They stand where shaping put them."""
    TYPED = auto()
    """They were drawn one by one as typed, as in OCR layers and by programs that do no shaping."""
    CLAIMED = auto()
    """No repair: the file's own text, in the order it was drawn."""


@dataclass(frozen=True, slots=True)
class FontTrouble:
    """How many of a page's glyphs, by the name of their font, are not to be relied on."""

    unknown: Counter[str]
    unconfirmed: Counter[str]
    """Read by a ToUnicode map that the font contradicts elsewhere."""


class Lexicon:
    """Decides once for a whole file what each code of each font means."""

    def __init__(self) -> None:
        self._decisions: dict[Code, Decision] = {}
        self._lying: set[Font] = set()

    def read(self, drawing: Drawing, wanted: Flags, order: Order) -> tuple[Glyphs, Units, dict[int, FontTrouble]]:
        """The `wanted` glyphs as units, and the trouble with fonts on each page."""
        drawn, spans = drawing.glyphs, drawing.spans
        texts = [printable(text) if order is Order.CLAIMED else clean(text) for text in spans.texts]
        # ActualText that is no text, such as a private-use character, is passed over in favour of the glyphs.
        spans = take(spans, np.array([UNKNOWN not in text for text in texts], bool)[spans.text])
        is_bracket = np.array([text in MIRRORED for text in texts], bool)[spans.text]
        is_spoken_for = np.zeros(len(drawn), bool)
        is_spoken_for[ranges(spans.first, spans.end - spans.first)] = True
        alone = wanted & ~is_spoken_for

        # Invisible glyphs were never shaped, so they get units of their own.
        uses, use = distinct(drawn.unit[alone] * 2 + drawn.invisible[alone])
        codes = [drawing.codes[each >> 1] for each in uses.tolist()]
        orders = [Order.TYPED if each & 1 and order is Order.SHAPED else order for each in uses.tolist()]
        units = Units(self._units(codes, orders))
        unit = np.zeros(len(drawn), np.intp)
        unit[alone] = use
        trouble = {} if order is Order.CLAIMED else self._trouble(codes, use, drawn.page[alone])
        if not len(spans.first) or not len(drawn):
            return take(replace(drawn, unit=unit), alone), units, trouble

        # One bracket character is drawn with two glyphs, so each pairing is a unit whose shape is yet to be found.
        glyph = np.where(is_bracket, drawn.unit[np.minimum(spans.first, len(drawn) - 1)] + 1, 0)
        uses, use = distinct(glyph * len(texts) + spans.text)
        readings = [Reading(texts[each % len(texts)], Role.TYPED) for each in uses.tolist()]
        span_unit = units.add([unit_of(reading, shape_is_known=False) for reading in readings])[use]
        glyphs = _with_spans(replace(drawn, unit=unit), wanted, alone, spans.first, spans.end, spans.page, span_unit)
        return glyphs, units, trouble

    def _units(self, codes: list[Code], orders: list[Order]) -> list[Unit]:
        shaped = [code for code, order in zip(codes, orders, strict=True) if order is Order.SHAPED]
        joining = {code.font for code in shaped if self._decide(code).reading.role in _JOINED_ROLES}
        return [self._unit(code, order, code.font in joining) for code, order in zip(codes, orders, strict=True)]

    def _unit(self, code: Code, order: Order, font_joins: bool) -> Unit:
        if order is Order.CLAIMED:
            text = claimed_text(*code)
            return replace(unit_of(Reading(text)), drawn=text)
        decision = self._decide(code)
        reading = decision.reading
        if reading.text == _SOFT_HYPHEN:  # one that is drawn is a hyphen
            reading = Reading("-") if code.font.advance(code.code) else Reading("")
        elif order is Order.TYPED:
            reading = Reading(reading.text, Role.TYPED)
        elif reading.role is Role.ISOLATED and not font_joins:  # where nothing joins, a break is no sign of a ZWNJ
            reading = Reading(reading.text)
        return unit_of(reading, shape_is_known=decision.witness is not Witness.TO_UNICODE)

    def _decide(self, code: Code) -> Decision:
        if code not in self._decisions:
            decision = self._decisions[code] = decide(*code)
            if decision.overruled and decision.reading.text not in MIRRORED and not decision.reading.text.isdigit():
                self._lying.add(code.font)
        return self._decisions[code]

    def _trouble(self, codes: list[Code], code: Ints, page: Ints) -> dict[int, FontTrouble]:
        decisions = [self._decide(each) for each in codes]
        unknown = [each.witness is Witness.NONE for each in decisions]
        unconfirmed = [
            font in self._lying and each.witness is Witness.TO_UNICODE and is_indic(each.reading.text[:1])
            for (font, _), each in zip(codes, decisions, strict=True)
        ]
        troubled = (np.array(unknown, bool) | np.array(unconfirmed, bool))[code]
        found: dict[int, FontTrouble] = defaultdict(lambda: FontTrouble(Counter(), Counter()))
        keys, counts = np.unique(page[troubled] * len(codes) + code[troubled], return_counts=True)
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
            at, which = divmod(key, len(codes))
            (found[at].unknown if unknown[which] else found[at].unconfirmed)[codes[which].font.name] += count
        return dict(found)


_JOINED_ROLES = (Role.INITIAL, Role.MEDIAL, Role.FINAL)


def _with_spans(glyphs: Glyphs, wanted: Flags, alone: Flags, first: Ints, end: Ints, page: Ints, unit: Ints) -> Glyphs:
    """The glyphs that stand alone, and among them one for each span, as wide as the glyphs it covers."""
    counts = end - first
    is_empty = counts == 0
    # A span with no glyph, as cairo writes for a ZWNJ, stands at the glyph before it, or else at the one after.
    before = np.maximum(first - 1, 0)
    leader = np.where(is_empty & (glyphs.page[before] == page), before, np.minimum(first, len(glyphs) - 1))
    left, right, baseline = glyphs.left[leader], glyphs.right[leader], glyphs.baseline[leader]
    left = np.where(is_empty, right, left)
    several = np.flatnonzero(counts > 1)
    if len(several):
        sizes = counts[several]
        members, starts = ranges(first[several], sizes), offsets(sizes)
        member_left, member_right = glyphs.left[members], glyphs.right[members]
        # Dots and marks have no width and may sit anywhere, so the span is measured by its other glyphs.
        is_solid = member_right - member_left > 0.01
        is_solid |= np.repeat(~np.logical_or.reduceat(is_solid, starts), sizes)
        solid_leader = members[::-1][latest(is_solid[::-1])][::-1][starts]
        baseline[several] = glyphs.baseline[solid_leader]
        # Of a span that runs over several lines, only the first line counts.
        is_solid &= np.abs(glyphs.baseline[members] - np.repeat(baseline[several], sizes)) < glyphs.size[members]
        left[several] = np.minimum.reduceat(np.where(is_solid, member_left, np.inf), starts)
        right[several] = np.maximum.reduceat(np.where(is_solid, member_right, -np.inf), starts)
    kept = np.flatnonzero(wanted[leader] & (glyphs.page[leader] == page))
    singles = np.flatnonzero(alone)
    order = np.argsort(np.concatenate([2 * singles + 1, (2 * first + ~is_empty)[kept]]), kind="stable")
    merged = take(glyphs, np.concatenate([singles, leader[kept]])[order])
    places = np.flatnonzero(order >= len(singles))
    spans = kept[order[places] - len(singles)]
    for column, values in zip((merged.unit, merged.left, merged.right, merged.baseline), (unit, left, right, baseline)):
        column[places] = values[spans]
    return merged
