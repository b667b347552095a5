"""How far a page's text can be trusted, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..document.parts import Quality
from ..fonts.font import Code
from ..fonts.weighing.decision import SURE, Witness
from ..fonts.weighing.doubt import exposes_a_lie
from ..scripts.plausibility import Verdict
from .lexicon import Lexicon
from .usage import Usage

_RANK = list(Quality)
_UNREADABLE_SHARE = 0.3
_IMPOSSIBLE_SHARE = 0.02  # authors make typing slips too
_DOUBTFUL_SHARE = 0.015
_GIBBERISH_SHARE = 0.3
_LEAST_GIBBERISH = 5
_LEAST_CURVES = 200  # a few words' worth of letters drawn as shapes
_LEAST_IMAGE = 0.02  # of the page
_FULL_IMAGE = 0.6
_CAPTION_WORDS = 12

Finding = tuple[Quality, str]


@dataclass(frozen=True, slots=True)
class PageFacts:
    damage: set[str]
    image_share: float
    curves: int
    has_ocr_layer: bool
    cropped_glyphs: int


@dataclass(slots=True)
class FontTrouble:
    """How many of a page's glyphs, by the name of their font, rest on less than the font's own word."""

    unknown: Counter[str] = field(default_factory=Counter)
    by_outline: Counter[str] = field(default_factory=Counter)
    doubtful: Counter[str] = field(default_factory=Counter)
    unconfirmed: Counter[str] = field(default_factory=Counter)
    """Read by a map that is wrong elsewhere, with no outline to check it against."""
    expected_errors: float = 0.0
    seen_latin: int = 0
    """Latin letters whose outlines were looked at and bore the map out."""


def font_trouble(usages: list[Usage], lexicon: Lexicon) -> Iterator[dict[int, FontTrouble]]:
    """For each run, the trouble on each page that has some."""
    lying = {code.font for code, decision in lexicon.decisions.items() if exposes_a_lie(decision)}

    def is_unconfirmed(code: Code) -> bool:
        decision = lexicon.decide(code)
        is_claim = decision.witness is Witness.TO_UNICODE and not decision.shape_is_seen
        return is_claim and code.font in lying and decision.reading.text > "\u024f"

    def is_notable(code: Code) -> bool:
        decision = lexicon.decide(code)
        return decision.shape_is_seen or decision.confidence < SURE or is_unconfirmed(code)

    for usage in usages:
        found: dict[int, FontTrouble] = defaultdict(FontTrouble)
        for page, code, count in usage.rows(list(map(is_notable, usage.codes))):
            decision, trouble, name = lexicon.decide(code), found[page], code.font.name
            if decision.witness is Witness.NONE:
                trouble.unknown[name] += count
                continue
            trouble.seen_latin += count * (decision.shape_is_seen and decision.reading.text.isascii())
            trouble.expected_errors += count * (1 - decision.confidence)
            for tally, applies in (
                (trouble.by_outline, decision.witness is Witness.OUTLINE),
                (trouble.doubtful, decision.confidence < SURE),
                (trouble.unconfirmed, is_unconfirmed(code)),
            ):
                if applies:
                    tally[name] += count
        yield dict(found)


def assess(verdicts: list[int], facts: PageFacts, fonts: FontTrouble | None) -> tuple[Quality, tuple[str, ...]]:
    findings = [*_of_content(facts, sum(verdicts)), *_of_fonts(fonts, verdicts), *_of_words(verdicts, fonts)]
    worst = max((quality for quality, _ in findings), key=_RANK.index, default=Quality.GOOD)
    return worst, tuple(note for _, note in findings)


def is_gibberish(verdicts: list[int]) -> bool:
    count = verdicts[Verdict.GIBBERISH]
    return count >= max(_LEAST_GIBBERISH, _GIBBERISH_SHARE * (count + verdicts[Verdict.LATIN]))


def misorder(verdicts: list[int]) -> int:
    """How many words show that their letters are in the wrong order; 0 if they are too few to go by."""
    backward = verdicts[Verdict.BACKWARD] * (verdicts[Verdict.BACKWARD] > verdicts[Verdict.COMMON])
    count = verdicts[Verdict.IMPOSSIBLE] + backward
    return count * (count > _IMPOSSIBLE_SHARE * sum(verdicts))


def _of_content(facts: PageFacts, words: int) -> Iterator[Finding]:
    for damage in sorted(facts.damage):
        yield Quality.SUSPECT if words else Quality.UNREADABLE, f"the page is damaged: {damage}"
    if not words and facts.image_share >= _LEAST_IMAGE:
        yield Quality.UNREADABLE, "an image with no text; it needs OCR"
    elif not words and facts.curves >= _LEAST_CURVES:
        yield Quality.UNREADABLE, "drawn shapes with no text; any words in them need OCR"
    elif words <= _CAPTION_WORDS and facts.image_share >= _FULL_IMAGE and not facts.has_ocr_layer:
        yield Quality.SUSPECT, "mostly an image, with little text; any words in the image need OCR"
    if facts.has_ocr_layer:
        yield Quality.GOOD, "has invisible text, such as an OCR layer, which is taken as it stands"
    if facts.cropped_glyphs:
        yield Quality.GOOD, f"{_count(facts.cropped_glyphs, 'glyph')} outside the crop box left out"


def _of_fonts(fonts: FontTrouble | None, verdicts: list[int]) -> Iterator[Finding]:
    if unknown := verdicts[Verdict.UNKNOWN]:
        where = f" in {_fonts(fonts.unknown)}" if fonts and fonts.unknown else ""
        yield _by_share(unknown, verdicts), f"{_count(unknown, 'word')} with unknown glyphs (U+FFFD){where}"
    if fonts is None:
        return
    if fonts.by_outline:
        yield Quality.GOOD, f"read by outline: {_fonts(fonts.by_outline)}"
    if fonts.doubtful:
        is_much = fonts.expected_errors > _DOUBTFUL_SHARE * sum(verdicts)
        quality = _by_share(round(fonts.expected_errors), verdicts) if is_much else Quality.GOOD
        yield quality, f"{_count(fonts.doubtful.total(), 'glyph')} with a doubtful reading, in {_fonts(fonts.doubtful)}"
    if fonts.unconfirmed:
        glyphs = _count(fonts.unconfirmed.total(), "glyph")
        yield Quality.SUSPECT, f"{glyphs} read by a map that is wrong elsewhere, in {_fonts(fonts.unconfirmed)}"


def _of_words(verdicts: list[int], fonts: FontTrouble | None) -> Iterator[Finding]:
    if wrong := misorder(verdicts):
        yield _by_share(wrong, verdicts), f"{_count(wrong, 'word')} with letters in an impossible order"
    # Source code and formulas look like gibberish too, but their outlines are Latin.
    is_latin = fonts and fonts.seen_latin > 3 * verdicts[Verdict.GIBBERISH] and not fonts.doubtful
    if is_gibberish(verdicts) and not is_latin:
        gibberish = verdicts[Verdict.GIBBERISH]
        note = f"{_count(gibberish, 'word')} of Latin characters in no language; probably a legacy font"
        yield _by_share(gibberish, verdicts), note


def _by_share(count: int, verdicts: list[int]) -> Quality:
    return Quality.UNREADABLE if count > _UNREADABLE_SHARE * sum(verdicts) else Quality.SUSPECT


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _fonts(counts: Counter[str]) -> str:
    return f"font{'s' * (len(counts) > 1)} {', '.join(name for name, _ in counts.most_common())}"
