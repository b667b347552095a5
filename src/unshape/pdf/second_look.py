"""Looking again, by their outlines, at the glyphs that the first reading left in doubt."""

from collections import defaultdict
from collections.abc import Mapping

from ..document.verdicts import is_gibberish, misorder
from ..fonts.font import Font
from ..fonts.weighing import Decision, Witness
from ..fonts.weighing.doubt import Conduct, doubted_codes
from ..scripts.properties import is_indic, script_of
from .runs import Run, RunReader

_WORDS_CHECKED = 1000
_LEAST_WORDS = 20


def look_again(runs: list[Run], reader: RunReader) -> list[Run]:
    """`runs`, read anew wherever outlines and context change what a glyph means."""
    fonts = reader.lexicon.by_font(dict.fromkeys(code for run in runs for code in run.usage.shown))
    with_actual_text = {font for run in runs for font in run.usage.with_actual_text}
    troubled = _on_bad_pages(runs, reader) | _with_misfit_letters(fonts, reader.vocabulary.texts)
    doubted = {
        font: doubted_codes(each, Conduct(font in with_actual_text, font in troubled)) for font, each in fonts.items()
    }
    doubted = {font: codes for font, codes in doubted.items() if codes and (font.draw or font.program)}
    if not doubted:
        return runs
    from ..fonts.weighing.context import Hearing  # only now is the network loaded
    from ..fonts.weighing.shapes import look_at

    hearing = Hearing(
        {font: look_at(font, codes, fonts[font], reads_badly=font in troubled) for font, codes in doubted.items()}
    )
    for run in runs:
        if hearing.wants_words(run.usage.shown):
            hearing.hear(reader.drawn_words(run, hearing))
    before = reader.lexicon.decisions
    settled = hearing.settle(before)
    changed = {code for code, decision in settled.items() if decision.reading != before[code].reading}
    before.update(settled)
    return [run if changed.isdisjoint(run.usage.codes) else reader.read_again(run) for run in runs]


def _on_bad_pages(runs: list[Run], reader: RunReader) -> set[Font]:
    """The fonts that may be to blame for text that no author would have typed."""
    found = set()
    for run in runs:
        scrambled = {at for at, text in enumerate(run.texts) if misorder(text.verdicts)}
        gibberish = {at for at, text in enumerate(run.texts) if is_gibberish(text.verdicts)}
        for page, code, _ in run.usage.rows([True] * len(run.usage.codes)) if scrambled or gibberish else ():
            is_latin = reader.lexicon.decide(code).reading.text < "\u0250"
            if page in (gibberish if is_latin else scrambled):
                found.add(code.font)
    return found


def _with_misfit_letters(fonts: Mapping[Font, Mapping[int, Decision]], words: list[str]) -> set[Font]:
    """The fonts whose map, on its word alone, gives a letter that does not fit where it stands."""
    claimants: dict[str, dict[str, set[Font]]] = defaultdict(lambda: defaultdict(set))
    for font, decisions in fonts.items():
        for text in (each.reading.text for each in decisions.values() if each.witness is Witness.TO_UNICODE):
            if text and (script := script_of(text[0])) and (script in ("Arab", "Hebr") or is_indic(text[0])):
                claimants[script][text[0]].add(font)
    found: set[Font] = set()
    for script, by_letter in claimants.items():
        from ..scripts import fluency

        sample = [word for word in words[:: len(words) // _WORDS_CHECKED + 1] if word and script_of(word[0]) == script]
        if len(sample) >= _LEAST_WORDS and (model := fluency.likely_model(script, sample)):
            misfits = fluency.misfits(sample, model)
            found.update(*(its for letter, its in by_letter.items() if fluency.folded(letter) in misfits))
    return found
