"""The tokens of simplified content (see `syntax`), found for a whole run of pages at once.

Brackets count as white space: an array's items, or a dictionary's keys and values, are simply operands.
"""

import re

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, ranges

_LONGEST_NUMBER = 24
_LARGEST_NUMBER = 1e9  # sums run over several pages, so one absurd number must not cost the others their precision
_PADDING = b" " * _LONGEST_NUMBER
_UNTIDY_STRING = re.compile(rb"(?<!<)<(?!<)([^<>/]*+)>?")
_NOT_HEX = re.compile(rb"[^0-9A-Fa-f]+")
_HEX_VALUES = np.array([int(chr(code), 16) if chr(code) in "0123456789ABCDEFabcdef" else 0 for code in range(256)])
_POWERS_OF_TEN = 10.0 ** np.arange(_LONGEST_NUMBER + 1)
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(8)] + [(1 << 64) - 1], np.uint64)


def tidy_strings(content: bytes) -> bytes:
    """`content` with every hexadecimal string closed, unbroken, and of whole bytes."""

    def tidied(string: re.Match[bytes]) -> bytes:
        digits = _NOT_HEX.sub(b"", string[1])
        return b"<%b>" % (digits + b"0" * (len(digits) % 2))

    return _UNTIDY_STRING.sub(tidied, content)


class Tokens:
    """Tokens are numbered in order. So are operators, which `places` leads back to their tokens."""

    def __init__(self, content: bytes) -> None:
        self._data = b"".join((b" ", content, _PADDING))
        self._bytes = data = np.frombuffer(self._data, np.uint8)
        opens, is_name = data == ord("<"), data == ord("/")
        # Setting bit 5 makes { and } of [ and ].
        breaks = (data <= 32) | (data == ord(">")) | ((data | 32) == ord("{")) | ((data | 32) == ord("}"))
        double = opens[1:] & opens[:-1]
        double[1:] &= ~double[:-1]
        breaks[1:] |= double
        breaks[:-1] |= double
        restarts = opens | is_name
        self.starts: Ints = np.flatnonzero(~breaks[1:] & (breaks[:-1] | restarts[1:])) + 1
        self.ends: Ints = np.flatnonzero(~breaks[:-1] & (breaks[1:] | restarts[1:])) + 1
        self.lengths: Ints = self.ends - self.starts
        first = data[self.starts]
        self.is_string = first == ord("<")
        self.is_name = first == ord("/")
        # No operator is longer than three letters, which keeps true, false and null out.
        is_operator = ((first >= ord("A")) | (first == ord("'")) | (first == ord('"'))) & (self.lengths <= 3)
        self.places: Ints = np.flatnonzero(is_operator)
        self.operand_counts: Ints = np.diff(self.places, prepend=-1) - 1
        self._operators = self._prefixes(self.places).astype(np.uint32)

    @property
    def has_untidy_strings(self) -> bool:
        strings = np.flatnonzero(self.is_string)
        return bool(((self._bytes[self.ends[strings]] != ord(">")) | (self.lengths[strings] & 1 == 0)).any())

    def find(self, operator: str, operands: int = 0) -> Ints:
        """The uses of an operator that have enough operands."""
        found = np.flatnonzero(self._operators == int.from_bytes(operator.encode(), "little"))
        return found[self.operand_counts[found] >= operands] if operands else found

    def find_name(self, name: bytes) -> Ints:
        """The tokens that have a name's length and first seven letters."""
        found = np.flatnonzero(self.is_name & (self.lengths == len(name) + 1))
        return np.compress(self._prefixes(found) == int.from_bytes(b"/" + name[:7], "little"), found)

    def operands(self, operators: Ints, count: int) -> Floats:
        """The last `count` operands of some operators as numbers, with a row for each operand."""
        return self.numbers((self.places[operators] + np.arange(-count, 0)[:, None]).ravel()).reshape(count, -1)

    def numbers(self, tokens: Ints) -> Floats:
        """Tokens as numbers, read one column of digits at a time."""
        lengths = self.lengths[tokens]
        value, decimals = np.zeros(len(tokens)), np.zeros(len(tokens), np.uint8)
        if not len(tokens):
            return value
        width = min(int(lengths.max()), _LONGEST_NUMBER)
        windows = np.ndarray(len(self._data) - width, f"V{width}", self._data, strides=(1,))
        columns = np.ascontiguousarray(windows[self.starts[tokens]].view(np.uint8).reshape(-1, width).T)
        negative = columns[0] == ord("-")
        reading, past_point = np.ones(len(tokens), bool), np.zeros(len(tokens), bool)
        for at, column in enumerate(columns):
            digit = column - np.uint8(ord("0"))
            is_point, is_digit = column == ord("."), digit < 10
            reading &= is_digit | is_point | (((column == ord("-")) | (column == ord("+"))) & (at == 0))
            is_digit &= reading
            value *= is_digit * np.uint8(9) + np.uint8(1)
            value += digit * is_digit
            decimals += is_digit & past_point
            past_point |= is_point
        value = np.minimum(value / _POWERS_OF_TEN[decimals], _LARGEST_NUMBER)
        return np.where(negative, -value, value)

    def string_bytes(self, strings: Ints) -> tuple[Ints, Ints]:
        """The bytes of some strings, joined; and how many each has."""
        counts = self.lengths[strings] >> 1
        at = ranges(self.starts[strings] + 1, counts, 2)
        return _HEX_VALUES.take(self._bytes.take(at)) << 4 | _HEX_VALUES.take(self._bytes.take(at + 1)), counts

    def interned(self, tokens: Ints) -> tuple[list[bytes], Ints]:
        """The different spellings of some names or strings, without the leading / or <; and which each token has."""
        data = self._data
        bounds = zip((self.starts[tokens] + 1).tolist(), self.ends[tokens].tolist(), strict=True)
        spellings = [data[start:end] for start, end in bounds]
        places = {spelling: at for at, spelling in enumerate(dict.fromkeys(spellings))}
        return list(places), np.fromiter(map(places.__getitem__, spellings), np.intp, len(spellings))

    def _prefixes(self, tokens: Ints) -> NDArray[np.uint64]:
        """Up to eight bytes of each token as one number."""
        words = np.ndarray(len(self._data) - 7, "<u8", self._data, strides=(1,))
        return np.asarray(words[self.starts[tokens]] & _MASKS.take(self.lengths[tokens], mode="clip"))
