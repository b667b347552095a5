"""Letter statistics: an interpolated 4-gram model of each language's word list."""

from collections import Counter

import numpy as np
from sources import LANGUAGES, words

from unshape.scripts.fluency import STEPS_PER_NAT, folded, gram_keys

_MOST_WORDS = 150_000
_MOST_GRAMS = 36_000  # of each length


def export(path):
    stored = {}
    for language, script in LANGUAGES.items():
        listed = words(language)
        listed = sorted({folded(word) for word in listed[:: len(listed) // _MOST_WORDS + 1]})
        text = " " + " ".join(listed) + " "
        alphabet = " " + "".join(sorted(char for char, count in Counter(text).items() if count > 2 and char != " "))
        symbols = np.array([max(alphabet.find(char), 0) for char in text], np.uint32)
        stored[f"{language}.{script}"] = _table(symbols)
        stored[f"{language}.alphabet"] = np.frombuffer(alphabet.encode("utf-32-le"), np.uint32)
    np.savez_compressed(path, **stored)


def _table(symbols):
    """Rows of steps between keys, costs of the grams, and costs of backing off from them (Witten-Bell smoothing)."""
    grams = gram_keys(symbols)
    chances, backoffs = {}, {}
    for length, keys in enumerate(grams, 1):
        keys, counts = np.unique(keys[keys > 0], return_counts=True)
        contexts, context = np.unique(keys >> 8, return_inverse=True)
        total, kinds = np.bincount(context, counts), np.bincount(context)
        mask = (1 << 8 * (length - 1)) - 1
        shorter = np.array([chances.get(key & mask, 1e-5) for key in keys.tolist()])
        reserve = 2 * kinds / (total + 2 * kinds)
        chance = (1 - reserve[context]) * counts / total[context] + reserve[context] * shorter
        kept = np.argsort(-counts, kind="stable")[:_MOST_GRAMS]
        chances.update(zip(keys[kept].tolist(), chance[kept].tolist(), strict=True))
        dropped = 1 - np.bincount(context[kept], counts[kept], len(contexts)) / total
        backoffs.update(zip(contexts.tolist(), np.minimum(reserve + dropped, 1).tolist(), strict=True))
    keys = sorted(chances)
    costs = -np.log([[chances[key], backoffs.get(key, 1)] for key in keys]).T * STEPS_PER_NAT
    return np.vstack([np.diff(keys, prepend=0), np.rint(costs)]).astype(np.uint32)
