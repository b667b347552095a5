"""Giving glyphs their meaning: ActualText where there is some, and otherwise what their font is found to say."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from ..fonts.font import Font
from ..fonts.weighing import Decision, Witness, claimed_text, decide
from ..scripts.characters import clean
from ..scripts.properties import MIRRORED, is_indic
from ..scripts.reading import Reading, Role
from .actual_text import covered, speaks_for_next, usable_spans, with_spans
from .arrays import Flags, Ints, distinct
from .glyphs import Glyphs
from .interpreter import Code, Drawing
from .units import Unit, Units, unit_of

_JOINED_ROLES = (Role.INITIAL, Role.MEDIAL, Role.FINAL)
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
        drawn, spans = drawing.glyphs, usable_spans(drawing.spans, repair=order is not Order.CLAIMED)
        alone = wanted & ~covered(spans, len(drawn))
        # Invisible glyphs were never shaped. They get units of their own, as do glyphs that speak for a cluster.
        use_of_glyph = drawn.unit * 4 + drawn.invisible + 2 * speaks_for_next(spans, len(drawn))
        uses, use = distinct(use_of_glyph[alone])
        codes = [drawing.codes[each >> 2] for each in uses.tolist()]
        if order is Order.CLAIMED:
            units, trouble = Units(list(map(_claimed_unit, codes))), {}
        else:
            joining = {code.font for code in codes if self._decide(code).reading.role in _JOINED_ROLES}
            units = Units(
                [
                    self._unit(
                        code,
                        is_typed=order is Order.TYPED or bool(each & 1),
                        is_cluster=bool(each & 2),
                        font_joins=code.font in joining,
                    )
                    for code, each in zip(codes, uses.tolist(), strict=True)
                ]
            )
            trouble = self._trouble(codes, use, drawn.page[alone])
        unit = drawn.unit.copy()
        unit[alone] = use
        return with_spans(replace(drawn, unit=unit), spans, units, wanted, alone), units, trouble

    def _unit(self, code: Code, *, is_typed: bool, is_cluster: bool, font_joins: bool) -> Unit:
        decision = self._decide(code)
        reading = decision.reading
        if is_cluster and decision.overruled and reading.text in (claimed := clean(claimed_text(*code))):
            reading = Reading(claimed)
        if reading.text == _SOFT_HYPHEN:  # one that is drawn is a hyphen
            reading = Reading("-") if code.font.advance(code.code) else Reading("")
        elif is_typed:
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


def _claimed_unit(code: Code) -> Unit:
    text = claimed_text(*code)
    return replace(unit_of(Reading(text)), drawn=text)
