"""Pairing the pieces of two editions, whatever their scripts, order and numbering."""

import re
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from .model import Alignment, Pair, Segment

# Scripts and romanisations disagree on vowels, aspirates and nasals, and Tamil does not mark voicing. Consonants last.
_ALIKE = str.maketrans("gdbjzwfqmx", "ktpcsvpknk", "aeiouhy")
_NOT_LETTERS = re.compile("[^a-z]+")
_DOUBLED = re.compile(r"(.)\1+")
_OPENING = 220  # characters
_WEIGHTS = {"title": 0.25, "raga": 0.15, "opening": 0.6}
_LEAST_SCORE = 0.74
_LEAST_OPENING = 0.68


def match(first: Sequence[Segment], second: Sequence[Segment]) -> Alignment:
    partners: dict[int, tuple[int, float]] = {}
    taken = set()
    if first and second:
        scores = _scores(first, second)
        rows, columns = np.nonzero(scores >= _LEAST_SCORE)
        # The surest pairs are made first, so that a piece is not lost to a near namesake.
        for score, row, column in sorted(
            zip(scores[rows, columns].tolist(), rows.tolist(), columns.tolist(), strict=True), key=lambda each: -each[0]
        ):
            if row not in partners and column not in taken:
                partners[row] = column, score
                taken.add(column)
    return Alignment(
        tuple(Pair(first[row], second[column], round(score, 3)) for row, (column, score) in sorted(partners.items())),
        tuple(each for row, each in enumerate(first) if row not in partners),
        tuple(each for column, each in enumerate(second) if column not in taken),
    )


def _scores(first: Sequence[Segment], second: Sequence[Segment]) -> np.typing.NDArray[np.float32]:
    ones, others = list(map(_keys, first)), list(map(_keys, second))
    total, weight = np.zeros((2, len(first), len(second)), np.float32)
    for name, share in _WEIGHTS.items():
        left, right = [each[name] for each in ones], [each[name] for each in others]
        alike = cdist(left, right, scorer=fuzz.ratio) / 100
        # What one edition does not give counts neither way.
        both = np.outer(list(map(bool, left)), list(map(bool, right)))
        total += share * alike * both
        weight += share * both
        if name == "opening":  # two pieces may share title and raga, but not their words
            total *= ~both | (alike >= _LEAST_OPENING)
    return np.asarray(total / np.maximum(weight, 1e-6), np.float32)


def _keys(segment: Segment) -> dict[str, str]:
    opening = _skeleton(" ".join(part.text for part in segment.parts)[: 4 * _OPENING])[: _OPENING // 3]
    return {"title": _skeleton(segment.title), "raga": _skeleton(segment.fields.get("raga", "")), "opening": opening}


def _skeleton(text: str) -> str:
    return _DOUBLED.sub(r"\1", _NOT_LETTERS.sub("", anyascii(text).lower()).translate(_ALIKE))
