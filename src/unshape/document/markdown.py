"""Blocks as CommonMark."""

import re
from collections.abc import Iterable

from .parts import Block, BlockKind

_INLINE_MARKUP = re.compile(r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|#(?=#*$)")
_BLOCK_MARKUP = re.compile(r"^(?=[#>+=:-])|^[0-9]{1,9}(?=[.)](?: |$))")
_DEEPEST_HEADING = 6


def to_markdown(blocks: Iterable[Block]) -> str:
    text = "\n\n".join(map(_render, blocks))
    return text and text + "\n"


def _render(block: Block) -> str:
    if block.kind is BlockKind.HEADING:
        title = " ".join(line.text for line in block.lines)
        return f"{'#' * min(block.level or 1, _DEEPEST_HEADING)} {_escape(title)}"
    return "\n".join(_escape(line.text) for line in block.lines)


def _escape(line: str) -> str:
    return _BLOCK_MARKUP.sub(r"\g<0>\\", _INLINE_MARKUP.sub(r"\\\g<0>", line))
