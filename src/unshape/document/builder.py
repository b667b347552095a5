"""From a draft to a Document: the language is settled, spelling follows it, and offsets are assigned."""

from collections import Counter

from ..scripts import language as languages
from ..scripts.spelling import passage_language, respell_passage, unify_digits
from .document import Document
from .draft import Draft, DraftBlock, Heading
from .parts import Block, BlockKind, Line, Page, Section

_BETWEEN_BLOCKS = "\n\n"


def build(draft: Draft, *, language: str | None = None, repair: bool = True) -> Document:
    """The Document for a draft. `language` is the user's word, which ends detection."""
    drafts = [block for page in draft.pages for block in page.blocks]
    texts = [[line.text for line in block.lines] for block in drafts]
    votes = [languages.count_votes(" ".join(lines).split()) for lines in texts]
    total: languages.Votes = Counter()
    for each in votes:
        total.update(each)
    if repair and languages.has_script(total, "Arab"):
        spoken = _spoken_in_arabic_script(language)
        usual = spoken or languages.main_language(total, "Arab")
        texts = [
            respell_passage(lines, spoken or passage_language(each, usual), detect=not spoken)
            for lines, each in zip(unify_digits(texts), votes, strict=True)
        ]
    text = _BETWEEN_BLOCKS.join("\n".join(lines) for lines in texts)
    pages, blocks = _place(draft, texts)
    starts = [(heading, block.start) for each, block in zip(drafts, blocks, strict=True) for heading in each.opens]
    language = language or _detected_language(total, draft.declared_language)
    sections = _sections(starts, len(text))
    return Document(text, draft.title, draft.source, draft.format, language, draft.metadata, pages, sections, blocks)


def _spoken_in_arabic_script(language: str | None) -> str | None:
    """The user's language, unless it is one that has no say over Arabic letters, as English has none."""
    speaks = language and languages.script_of_language(language) in ("Arab", None)
    return languages.primary(language) if language and speaks else None


def _detected_language(votes: languages.Votes, declared: str | None) -> str | None:
    script = languages.main_script(votes)
    fits = declared and script and (languages.script_of_language(declared) or "Latn") == script
    return languages.main_language(votes, script) or (declared if fits else None)


def _place(draft: Draft, texts: list[list[str]]) -> tuple[tuple[Page, ...], tuple[Block, ...]]:
    pages, blocks, end = [], list[Block](), 0
    for page in draft.pages:
        first = len(blocks)
        for block in page.blocks:
            start = end + len(_BETWEEN_BLOCKS) if blocks else 0
            blocks.append(_block(block, texts[len(blocks)], page.number, start))
            end = blocks[-1].end
        start = blocks[first].start if page.blocks else end
        pages.append(Page(page.number, page.label, start, end, page.quality, page.notes, page.width, page.height))
    return tuple(pages), tuple(blocks)


def _block(draft: DraftBlock, texts: list[str], page: int, start: int) -> Block:
    lines, at = [], start
    for text, (_, size, weight, box, packed_boxes) in zip(texts, draft.lines, strict=True):
        lines.append(Line(text, at, at + len(text), size, weight, box, packed_boxes))
        at += len(text) + 1
    level = draft.opens[-1].level if draft.kind is BlockKind.HEADING else None
    return Block(draft.kind, page, start, at - 1, tuple(lines), level)


def _sections(starts: list[tuple[Heading, int]], length: int) -> tuple[Section, ...]:
    """Each section runs up to the next one of its level or above."""
    ends, unfinished = [length] * len(starts), list[int]()
    for at, (heading, start) in enumerate(starts):
        while unfinished and starts[unfinished[-1]][0].level >= heading.level:
            ends[unfinished.pop()] = start
        unfinished.append(at)
    return tuple(Section(each.title, each.level, start, end) for (each, start), end in zip(starts, ends, strict=True))
