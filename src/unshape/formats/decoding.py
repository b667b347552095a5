"""From bytes to characters."""

import codecs
import logging
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from ..errors import OptionError, UnsupportedFormatError

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

FALLBACK = "windows-1256"


class Decoded(NamedTuple):
    text: str
    """With line feeds for all line endings."""
    encoding: str


def decode(data: bytes, name: str, encoding: str | None, declared: str | None = None) -> Decoded:
    """By the user's `encoding`, or else a byte-order mark, UTF-8, the `declared` encoding, and Windows-1256."""
    if encoding:
        try:
            text, used = data.decode(encoding), encoding
        except LookupError:
            raise OptionError(f"{name}: {encoding!r} is not a text encoding") from None
        except UnicodeError as error:
            raise OptionError(f"{name}: it is not in {encoding}: {error}") from None
    else:
        found = UnicodeDammit(data, user_encodings=["utf-8", *filter(None, [declared]), FALLBACK])
        text, used = found.unicode_markup or "", found.original_encoding or "utf-8"
    if text.rstrip("\0").count("\0") > len(text) // 200:  # a stray one only costs its own place
        cause = "it has NUL bytes, so it is not text either, unless in an encoding such as UTF-16 that must be given"
        raise UnsupportedFormatError(f"{name}: not a PDF or DOCX file; {cause}")
    text = text.removeprefix("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, FALLBACK if codecs.lookup(used).name == "cp1256" else used.lower())
