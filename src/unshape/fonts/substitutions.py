"""Running a font's GSUB table backwards: which letters, in which role, lead to each glyph."""

import io
import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import Any

from fontTools.ttLib import TTFont

from ..scripts import arabic, indic
from ..scripts.properties import CONSONANT, NUKTA, VIRAMA, ZWJ, is_indic
from ..scripts.reading import JOINING_FORMS, Reading, Role

_FORM_FEATURES = {"isol": Role.ISOLATED, "init": Role.INITIAL, "medi": Role.MEDIAL, "fina": Role.FINAL}
_SUBJOINING_FEATURES = {"blwf", "pstf", "pref"}
_SINGLE, _MULTIPLE, _ALTERNATE, _LIGATURE = range(1, 5)
_FITTED_SIGNS = "िीিীਿੀિી"
_PASSES = 2  # lookups mostly feed later ones, but those that a context calls can stand anywhere
_MOST_READINGS = 8
_LONGEST_TEXT = 16

# fontTools reports each oddity of a subsetted table, and Python would print those for want of a handler.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Rule:
    inputs: tuple[int, ...]
    output: int
    features: frozenset[str]


def invert_substitutions(font_data: bytes, mapped: dict[int, list[Reading]]) -> dict[int, list[Reading]]:
    """The readings of the glyphs that substitution produces from those in `mapped`."""
    try:
        rules = list(_read_rules(font_data))
    except Exception:  # subsetters leave GSUB tables broken in any way, and fontTools raises what it meets
        return {}
    return follow_rules(rules, mapped)


def follow_rules(rules: list[Rule], mapped: dict[int, list[Reading]]) -> dict[int, list[Reading]]:
    derived: dict[int, list[Reading]] = defaultdict(list)
    known = defaultdict(list, {glyph: list(readings) for glyph, readings in mapped.items()})
    for _ in range(_PASSES):
        for rule in rules:
            for parts in islice(product(*(known[glyph] for glyph in rule.inputs)), _MOST_READINGS):
                reading, readings = _apply(rule.features, parts), derived[rule.output]
                is_new = reading is not None and reading not in readings and len(readings) < _MOST_READINGS
                if reading and is_new and not _may_be_a_trick(rule, reading, known[rule.output]):
                    readings.append(reading)
                    known[rule.output] += [reading] * (reading not in known[rule.output])
    return dict(derived)


def _may_be_a_trick(rule: Rule, reading: Reading, known: list[Reading]) -> bool:
    """Whether a rule may only move Indic glyphs about. GSUB cannot reorder, so fonts turn one sign into another.

    Such rules are called by a context, and so have no feature of their own. So are the honest ones that fit the signs
    for i and ii to the width of their consonant.
    """
    first = reading.text[0]
    if not is_indic(first):
        return False
    drops_nukta = (
        known and any(char in NUKTA for char in reading.text) and not any(char in NUKTA for char in known[0].text)
    )
    return bool(drops_nukta) or (len(rule.inputs) == 1 and not rule.features and first not in _FITTED_SIGNS)


@lru_cache(maxsize=1 << 14)
def _apply(features: frozenset[str], parts: tuple[Reading, ...]) -> Reading | None:
    text = "".join(part.text for part in parts)
    if not 0 < len(text) <= _LONGEST_TEXT:
        return None
    if any(map(is_indic, text)):
        return _apply_indic(features, list(parts))
    if not arabic.is_letter(text[0]):
        return Reading(text)
    forms = [form for feature, form in _FORM_FEATURES.items() if feature in features]
    if forms:
        # One lookup that serves two forms still settles the side on which they agree.
        return arabic.common_form([Reading(text, form) for form in forms])
    letters = [part for part in parts if arabic.is_letter(part.text[:1])]
    if letters[0].has_joining_form and letters[-1].has_joining_form:
        return Reading(text, JOINING_FORMS[letters[0].joins_previous, letters[-1].joins_next])
    return Reading(text)


def _apply_indic(features: frozenset[str], parts: list[Reading]) -> Reading:
    parts = [part for part in parts if part.text.strip(ZWJ)]
    text = "".join(part.text for part in parts)
    if len(text) == 2 and len(parts) == 2:
        if "rphf" in features and text[1] in VIRAMA:
            return Reading(text, Role.REPH)
        if features & _SUBJOINING_FEATURES and text[0] in CONSONANT and text[1] in VIRAMA:
            text = text[::-1]  # the older shaping model puts the virama second
        if text[0] in VIRAMA:
            return Reading(text, Role.PRE_BASE if "pref" in features else Role.PLAIN)
    return parts[0] if len(parts) == 1 else indic.fuse(parts)


def _read_rules(font_data: bytes) -> Iterator[Rule]:
    font = TTFont(io.BytesIO(font_data), lazy=True)
    # With numbers for names, fontTools need not read the tables that name glyphs.
    font.setGlyphOrder([f"glyph{glyph:05}" for glyph in range(font["maxp"].numGlyphs)])
    table = font["GSUB"].table
    lookups = [[getattr(part, "ExtSubTable", part) for part in each.SubTable] for each in table.LookupList.Lookup]
    features: dict[int, set[str]] = defaultdict(set)
    for record in table.FeatureList.FeatureRecord:
        for index in record.Feature.LookupListIndex:
            features[index].add(record.FeatureTag)
    # "Access all alternates" lists every variant of a glyph without saying what role each has.
    in_use = {index: tags - {"aalt"} for index, tags in features.items()}
    for index, subtables in enumerate(lookups):
        if in_use.get(index, True):
            for subtable in subtables:
                for inputs, output in _replacements(subtable):
                    glyphs = tuple(int(name[5:]) for name in inputs)
                    yield Rule(glyphs, int(output[5:]), frozenset(in_use.get(index, ())))


def _replacements(subtable: Any) -> Iterator[tuple[list[str], str]]:
    if subtable.LookupType == _SINGLE:
        yield from (([source], target) for source, target in subtable.mapping.items())
    elif subtable.LookupType == _MULTIPLE:
        yield from (([source], targets[0]) for source, targets in subtable.mapping.items() if len(targets) == 1)
    elif subtable.LookupType == _ALTERNATE:
        yield from (([source], target) for source, targets in subtable.alternates.items() for target in targets)
    elif subtable.LookupType == _LIGATURE:
        for first, ligatures in subtable.ligatures.items():
            yield from (([first, *each.Component], each.LigGlyph) for each in ligatures)
