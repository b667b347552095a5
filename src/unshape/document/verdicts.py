"""What a page's words say about its quality, in any format."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..scripts.plausibility import Verdict, judge
from .parts import Quality

Tally = list[int]
"""How many of a page's words got each `Verdict`."""
Finding = tuple[Quality, str]

TO_INSTALL, OUT_OF_TIME, OCR_FAILED = "install it with", "OCR ran out of time", "Tesseract failed"

_RANK = list(Quality)
_UNREADABLE_SHARE = 0.3
_IMPOSSIBLE_SHARE = 0.02  # authors make typing slips too
_GIBBERISH_SHARE = 0.3
_LEAST_GIBBERISH = 5


def tally_words(words: Iterable[str]) -> Tally:
    tally = [0] * len(Verdict)
    for word, count in Counter(words).items():
        tally[judge(word)] += count
    return tally


def conclude(findings: Iterable[Finding]) -> tuple[Quality, tuple[str, ...]]:
    found = list(findings)
    return worst(quality for quality, _ in found), tuple(note for _, note in found)


def worst(qualities: Iterable[Quality]) -> Quality:
    return max(qualities, key=_RANK.index, default=Quality.GOOD)


def of_words(tally: Tally, *, may_be_legacy: bool = True) -> Iterator[Finding]:
    if wrong := misorder(tally):
        yield by_share(wrong, tally), f"{counted(wrong, 'word')} with letters in an impossible order"
    if may_be_legacy and is_gibberish(tally):
        words = tally[Verdict.GIBBERISH]
        cause = "probably a legacy font, which --legacy-font can name"
        yield by_share(words, tally), f"{counted(words, 'word')} of Latin characters in no language; {cause}"


def legacy_finding(conversions: Iterable[str]) -> Finding:
    return Quality.GOOD, f"converted from a legacy font: {', '.join(sorted(conversions))}"


def may_pass(note: str) -> bool:
    """Whether a page's note is about the machine, and not about the file."""
    return TO_INSTALL in note or note.startswith((OUT_OF_TIME, OCR_FAILED))


def misorder(tally: Tally) -> int:
    """How many words show that their letters are in the wrong order; 0 if they are too few to go by."""
    backward = tally[Verdict.BACKWARD] * (tally[Verdict.BACKWARD] > tally[Verdict.COMMON])
    count = tally[Verdict.IMPOSSIBLE] + backward
    return count * (count > _IMPOSSIBLE_SHARE * sum(tally))


def is_gibberish(tally: Tally) -> bool:
    count = tally[Verdict.GIBBERISH]
    return count >= max(_LEAST_GIBBERISH, _GIBBERISH_SHARE * (count + tally[Verdict.LATIN]))


def by_share(count: int, tally: Tally) -> Quality:
    return Quality.UNREADABLE if count > _UNREADABLE_SHARE * sum(tally) else Quality.SUSPECT


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
