"""How far a page's text can be trusted, and why."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..document.parts import Quality
from ..scripts.plausibility import Verdict
from .lexicon import FontTrouble

_RANK = list(Quality)
_UNREADABLE_SHARE = 0.3
_IMPOSSIBLE_SHARE = 0.02  # authors make typing slips too
_GIBBERISH_SHARE = 0.3
_LEAST_GIBBERISH = 5
_LEAST_CURVES = 200  # a few words' worth of letters drawn as shapes
_LEAST_IMAGE = 0.02  # of the page
_FULL_IMAGE = 0.6
_CAPTION_WORDS = 12

Finding = tuple[Quality, str]


@dataclass(frozen=True, slots=True)
class Evidence:
    verdicts: list[int]
    fonts: FontTrouble | None
    damage: set[str]
    image_share: float
    curves: int
    has_ocr_layer: bool
    cropped_glyphs: int


def assess(evidence: Evidence) -> tuple[Quality, tuple[str, ...]]:
    findings = [*_of_content(evidence), *_of_fonts(evidence), *_of_words(evidence.verdicts)]
    worst = max((quality for quality, _ in findings), key=_RANK.index, default=Quality.GOOD)
    return worst, tuple(note for _, note in findings)


def misorder(verdicts: list[int]) -> int:
    """How many words show that their letters are in the wrong order; 0 if they are too few to go by."""
    backward = verdicts[Verdict.BACKWARD] * (verdicts[Verdict.BACKWARD] > verdicts[Verdict.COMMON])
    count = verdicts[Verdict.IMPOSSIBLE] + backward
    return count * (count > _IMPOSSIBLE_SHARE * sum(verdicts))


def _of_content(evidence: Evidence) -> Iterator[Finding]:
    words = sum(evidence.verdicts)
    for damage in sorted(evidence.damage):
        yield Quality.SUSPECT if words else Quality.UNREADABLE, f"the page is damaged: {damage}"
    if not words and evidence.image_share >= _LEAST_IMAGE:
        yield Quality.UNREADABLE, "an image with no text; it needs OCR"
    elif not words and evidence.curves >= _LEAST_CURVES:
        yield Quality.UNREADABLE, "drawn shapes with no text; any words in them need OCR"
    elif words <= _CAPTION_WORDS and evidence.image_share >= _FULL_IMAGE and not evidence.has_ocr_layer:
        yield Quality.SUSPECT, "mostly an image, with little text; any words in the image need OCR"
    if evidence.has_ocr_layer:
        yield Quality.GOOD, "has invisible text, such as an OCR layer, which is taken as it stands"
    if evidence.cropped_glyphs:
        yield Quality.GOOD, f"{_count(evidence.cropped_glyphs, 'glyph')} outside the crop box left out"


def _of_fonts(evidence: Evidence) -> Iterator[Finding]:
    fonts = evidence.fonts or FontTrouble(Counter(), Counter())
    if unknown := evidence.verdicts[Verdict.UNKNOWN]:
        where = f" in {_fonts(fonts.unknown)}" if fonts.unknown else ""
        yield _by_share(unknown, evidence.verdicts), f"{_count(unknown, 'word')} with unknown glyphs (U+FFFD){where}"
    if fonts.unconfirmed:
        glyphs = _count(fonts.unconfirmed.total(), "glyph")
        yield Quality.SUSPECT, f"{glyphs} read by a map that is wrong elsewhere, in {_fonts(fonts.unconfirmed)}"


def _of_words(verdicts: list[int]) -> Iterator[Finding]:
    if wrong := misorder(verdicts):
        yield _by_share(wrong, verdicts), f"{_count(wrong, 'word')} with letters in an impossible order"
    gibberish = verdicts[Verdict.GIBBERISH]
    if gibberish >= max(_LEAST_GIBBERISH, _GIBBERISH_SHARE * (gibberish + verdicts[Verdict.LATIN])):
        note = f"{_count(gibberish, 'word')} of Latin characters in no language; probably a legacy font"
        yield _by_share(gibberish, verdicts), note


def _by_share(count: int, verdicts: list[int]) -> Quality:
    return Quality.UNREADABLE if count > _UNREADABLE_SHARE * sum(verdicts) else Quality.SUSPECT


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _fonts(counts: Counter[str]) -> str:
    return f"font{'s' * (len(counts) > 1)} {', '.join(name for name, _ in counts.most_common(3))}"
