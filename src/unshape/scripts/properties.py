"""The Unicode properties that `unicodedata` lacks. Each class is a string of its members, ready for `[...]`."""

import json
from functools import lru_cache
from pathlib import Path

_TABLE = json.loads(Path(__file__).parent.joinpath("data/unicode.json").read_bytes())

JOINS_BOTH: str = _TABLE["joins_both"]
JOINS_PREVIOUS_ONLY: str = _TABLE["joins_previous_only"]
ARABIC_MARK: str = _TABLE["arabic_mark"]

CONSONANT: str = _TABLE["consonant"]
DEAD_CONSONANT: str = _TABLE["dead_consonant"]
MEDIAL: str = _TABLE["medial"]
VOWEL: str = _TABLE["vowel"]
VOWEL_SIGN: str = _TABLE["vowel_sign"]
LEFT_SIGN: str = _TABLE["left_sign"]
VIRAMA: str = _TABLE["virama"]
NUKTA: str = _TABLE["nukta"]
BINDU: str = _TABLE["bindu"]
VISARGA: str = _TABLE["visarga"]
TONE: str = _TABLE["tone"]

MIRRORED: dict[str, str] = _TABLE["mirrored"]

ZWNJ = "\u200c"
ZWJ = "\u200d"
UNKNOWN = "\ufffd"

_INDIC_SCRIPTS = ("Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym", "Sinh")
_OTHER_SCRIPTS = (
    (0x41, 0x24F, "Latn"),
    (0x370, 0x3FF, "Grek"),
    (0x400, 0x52F, "Cyrl"),
    (0x590, 0x5FF, "Hebr"),
    (0x600, 0x6FF, "Arab"),
    (0x750, 0x77F, "Arab"),
    (0x870, 0x8FF, "Arab"),
    (0xE00, 0xE7F, "Thai"),
    (0x1E00, 0x1EFF, "Latn"),
    (0x3040, 0x30FF, "Kana"),
    (0x3400, 0x9FFF, "Hani"),
    (0xAC00, 0xD7AF, "Hang"),
)


@lru_cache(maxsize=1 << 12)
def script_of(char: str) -> str | None:
    """The ISO 15924 code of the block that `char` is in; None for ASCII signs and for blocks not listed."""
    code = ord(char)
    if 0x900 <= code < 0xE00:
        return _INDIC_SCRIPTS[(code - 0x900) >> 7]
    if code < 0x250 and not char.isalpha():
        return None
    return next((script for low, high, script in _OTHER_SCRIPTS if low <= code <= high), None)


def is_indic(char: str) -> bool:
    return "\u0900" <= char <= "\u0d7f"
