"""How far a page's text can be trusted, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..document.parts import Quality
from ..document.verdicts import Finding, Tally, by_share, counted, legacy_finding, of_words
from ..fonts.font import Code
from ..fonts.weighing.decision import SURE, Witness
from ..fonts.weighing.doubt import exposes_a_lie
from ..scripts.plausibility import Verdict
from .lexicon import Lexicon
from .usage import Usage
from .words import PageText

_DOUBTFUL_SHARE = 0.015
_LEAST_CURVES = 200  # a few words' worth of letters drawn as shapes
_LEAST_IMAGE = 0.02  # of the page
_FULL_IMAGE = 0.6
_CAPTION_WORDS = 12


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
    charts: set[str] = field(default_factory=set)
    expected_errors: float = 0.0


def font_trouble(usages: list[Usage], lexicon: Lexicon) -> Iterator[dict[int, FontTrouble]]:
    """For each run, the trouble on each page that has some."""
    lying = {code.font for code, decision in lexicon.decisions.items() if exposes_a_lie(decision)}

    def is_unconfirmed(code: Code) -> bool:
        decision = lexicon.decide(code)
        is_claim = decision.witness is Witness.TO_UNICODE and not decision.shape_is_seen
        return is_claim and code.font in lying and decision.reading.text > "\u024f"

    def is_notable(code: Code) -> bool:
        decision = lexicon.decide(code)
        return (
            decision.shape_is_seen or decision.confidence < SURE or is_unconfirmed(code) or code.font in lexicon.charts
        )

    for usage in usages:
        found: dict[int, FontTrouble] = defaultdict(FontTrouble)
        for page, code, count in usage.rows(list(map(is_notable, usage.codes))):
            decision, trouble, name = lexicon.decide(code), found[page], code.font.name
            if code.font in lexicon.charts:
                trouble.charts.add(f"{name} as {lexicon.charts[code.font]}")
            if decision.witness is Witness.NONE:
                trouble.unknown[name] += count
                continue
            trouble.expected_errors += count * (1 - decision.confidence)
            for counts, applies in (
                (trouble.by_outline, decision.witness is Witness.OUTLINE),
                (trouble.doubtful, decision.confidence < SURE),
                (trouble.unconfirmed, is_unconfirmed(code)),
            ):
                if applies:
                    counts[name] += count
        yield dict(found)


def assess(text: PageText, facts: PageFacts, fonts: FontTrouble | None, lexicon: Lexicon) -> list[Finding]:
    tally, may_be_legacy = text.verdicts, bool(text.odd_fonts - lexicon.latin)
    return [*_of_content(facts, sum(tally)), *_of_fonts(fonts, tally), *of_words(tally, may_be_legacy=may_be_legacy)]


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
        yield Quality.GOOD, f"{counted(facts.cropped_glyphs, 'glyph')} outside the crop box left out"


def _of_fonts(fonts: FontTrouble | None, tally: Tally) -> Iterator[Finding]:
    if unknown := tally[Verdict.UNKNOWN]:
        where = f" in {_fonts(fonts.unknown)}" if fonts and fonts.unknown else ""
        yield by_share(unknown, tally), f"{counted(unknown, 'word')} with unknown glyphs (U+FFFD){where}"
    if fonts is None:
        return
    if fonts.charts:
        yield legacy_finding(fonts.charts)
    if fonts.by_outline:
        yield Quality.GOOD, f"read by outline: {_fonts(fonts.by_outline)}"
    if fonts.doubtful:
        is_much = fonts.expected_errors > _DOUBTFUL_SHARE * sum(tally)
        quality = by_share(round(fonts.expected_errors), tally) if is_much else Quality.GOOD
        yield (
            quality,
            f"{counted(fonts.doubtful.total(), 'glyph')} with a doubtful reading, in {_fonts(fonts.doubtful)}",
        )
    if fonts.unconfirmed:
        glyphs = counted(fonts.unconfirmed.total(), "glyph")
        yield Quality.SUSPECT, f"{glyphs} read by a map that is wrong elsewhere, in {_fonts(fonts.unconfirmed)}"


def _fonts(counts: Counter[str]) -> str:
    return f"font{'s' * (len(counts) > 1)} {', '.join(name for name, _ in counts.most_common())}"
