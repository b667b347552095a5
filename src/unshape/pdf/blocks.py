"""Which lines belong together."""

import numpy as np

from .arrays import Flags, changes, keyed, offsets
from .lines import Lines

_SIZE_STEP = 1.12
_EXTRA_LEADING = 1.2
_WIDEST_LEADING = 3.0  # em; Nastaliq needs nearly this much


def block_starts(lines: Lines) -> Flags:
    """Which lines start a block: those after extra space, a jump, or a change of size or weight."""
    starts = changes(lines.page, lines.angle, lines.weight >= 600)
    larger = np.maximum(lines.size[1:], lines.size[:-1])
    leading = np.append(0, np.diff(lines.baseline) / larger)
    starts[1:] |= larger > _SIZE_STEP * np.minimum(lines.size[1:], lines.size[:-1])
    starts |= (leading < 0.5) | (leading > _WIDEST_LEADING)

    # The usual leading of a page is taken low in the range, since many of the gaps may be between paragraphs.
    page, within = lines.page[~starts], leading[~starts]
    counts = np.bincount(page, minlength=lines.page.max() + 1)
    usual = np.append(within[np.argsort(keyed(page, within))], 0)[offsets(counts) + counts // 3]
    return np.asarray(starts | (leading > _EXTRA_LEADING * usual[lines.page]))
