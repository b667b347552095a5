"""How well a recogniser reads the font families that it was not trained on."""

from collections import Counter

import numpy as np

from unshape.fonts.outlines.recogniser import Recogniser
from unshape.scripts.arabic import skeleton


def report(samples, rows, path):
    """Each glyph is judged alone: its script is given, as the rest of a font would give it, but no word helps."""
    with path.open("rb") as file:
        recogniser = Recogniser.read(file)
    texts = np.array([skeleton(reading.text) for reading in samples.readings])
    print("script  families  glyphs  first, by glyph  first, by use  among 5, by use  commonest slips")
    for script in dict.fromkeys(samples.script[rows]):
        its = rows[(samples.script[rows] == script) & samples.is_as_drawn[rows]]
        chunks = np.array_split(its, len(its) // 1000 + 1)
        ranks = (recogniser.rank_pictures(samples.pictures[chunk], samples.extents[chunk]) for chunk in chunks)
        foreign = 1000 * ~np.isin(recogniser.scripts, (script, ""))
        best = np.concatenate([np.argsort(foreign - each, axis=1)[:, :5] for each in ranks])
        label, use = samples.label[its], samples.count[its]
        right = texts[best] == texts[label, None] if script == "Arab" else best == label[:, None]
        slips = Counter()
        for at in np.flatnonzero(~right[:, 0]):
            slips[f"{samples.readings[label[at]].text}>{samples.readings[best[at, 0]].text}"] += use[at]
        families = len({samples.fonts[font].family for font in samples.font[its]})
        shares = right[:, 0].mean(), np.average(right[:, 0], weights=use), np.average(right.any(1), weights=use)
        print(
            f"{script:6} {families:9} {len(its):7}",
            *(f"{share:15.3f}" for share in shares),
            "",
            *dict(slips.most_common(6)),
        )
