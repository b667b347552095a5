"""Cutting a document at its titles, and each piece into its header and parts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..document import Block, BlockKind, Document
from .lines import Entry, Role, read_entries
from .model import Part, Segment, Segments
from .profile import Profile
from .titles import Title, TitleFinder
from .witnesses import Listing, disagreements, title_key

_MELAKARTA = re.compile(r"\s*[(\[]\s*(\d{1,2})\s*[)\]]\s*")
_ORNAMENTS = "✠❖◆✦✧❀✿❁☙❧ "
_HEADER_LINES = 6
NO_TITLES = "no titles of compositions were found, so the document was not split"


def split(document: Document, profile: Profile) -> Segments:
    entries, listing = read_entries(document, profile), Listing.of(document)
    finder = TitleFinder(entries, profile, listing)
    titles = finder.find()
    if not titles:
        return Segments(notes=[NO_TITLES])
    footnotes = defaultdict(list)
    for block in document.blocks:
        if block.kind is BlockKind.FOOTNOTE:
            footnotes[block.page].append(block)
    segments = []
    for title, end in zip(titles, [*(each.first for each in titles[1:]), len(entries)], strict=True):
        body = _own_lines(entries[title.end : end], entries[title.end - 1], profile, finder)
        title = title.because("the contents or bookmarks list it") if listing.has(title.text) else title
        segments.append(_segment(document, title, entries[title.first : title.end], body, profile, footnotes))
    in_titles = {at for title in titles for at in range(title.first, title.end)}
    others = {
        title_key(entry.text)
        for at, entry in enumerate(entries if listing.keys else ())
        if entry.role is Role.TEXT and at not in in_titles and entry.look > entries[titles[0].end - 1].look
    }
    is_whole = len(document.pages) == document.metadata.get("page_count", len(document.pages))
    return Segments(segments, disagreements(segments, listing, others, is_whole=is_whole))


def _own_lines(entries: list[Entry], title: Entry, profile: Profile, finder: TitleFinder) -> list[Entry]:
    """The lines under a title that are the piece's: up to a higher heading, the contents or an index."""
    own = []
    last_label = max((at for at, entry in enumerate(entries) if entry.role is Role.LABEL), default=-1)
    for at, entry in enumerate(entries):
        is_text = entry.role is Role.TEXT
        is_heading = is_text and (finder.stands_out(entry.look) or entry.line.text == entry.block.text)
        is_higher = is_text and entry.look[0] > title.look[0]
        if entry.role is Role.CONTENTS or (is_higher and at > last_label):
            break
        if is_heading and (profile.is_apparatus(entry.text) or profile.is_division(entry.text)):
            break
        # Large text among the parts, or after them in the look of a title, is a stray that belongs to none.
        is_stray = is_higher or (is_text and entry.look == title.look != finder.body and 0 <= last_label < at)
        if entry.role is not Role.ORNAMENT and not is_stray:
            own.append(entry)
    return own


def _segment(
    document: Document,
    title: Title,
    heading: list[Entry],
    body: list[Entry],
    profile: Profile,
    notes: dict[int, list[Block]],
) -> Segment:
    fields, lyrics = _header(body, profile)
    lines = [*heading, *body]
    start, end = lines[0].line.start, lines[-1].line.end
    pages = tuple(dict.fromkeys(entry.block.page for entry in lines))
    cited = {
        (entry.block.page, word.text)
        for entry in lines
        if entry.line.markers
        for word in entry.line.words
        if word.is_marker
    }
    footnotes = (
        note.text for page in pages for note in notes.get(page, ()) if (page, note.text.partition(" ")[0]) in cited
    )
    parts = tuple(_parts(lyrics))
    return Segment(
        title.text,
        title.number,
        start,
        end,
        pages,
        document.text[start:end],
        fields,
        parts,
        tuple(footnotes),
        title.evidence,
    )


def _header(body: list[Entry], profile: Profile) -> tuple[dict[str, str], list[Entry]]:
    """What the lines under a title say about the piece, and the lines after them."""
    fields: dict[str, str] = {}
    end = 0
    for at, entry in enumerate(body[:_HEADER_LINES]):
        if entry.role is Role.LABEL:
            break
        if found := profile.fields(entry.text, in_header=at == end):
            fields, end = found | fields, at + 1
    if number := _MELAKARTA.search(fields.get("raga", "")):
        fields |= {"raga": _MELAKARTA.sub(" ", fields["raga"]).strip(), "melakarta": number[1]}
    if fields.get("melakarta", "").isdecimal():
        fields["melakarta"] = str(int(fields["melakarta"]))
    return fields, body[end:]


def _parts(lyrics: list[Entry]) -> Iterator[Part]:
    """A part for each label. Before the first label, or with none, a part for each stanza."""
    groups: list[list[Entry]] = []
    for entry in lyrics:
        if entry.label or not groups or (not groups[-1][0].label and entry.block is not groups[-1][-1].block):
            groups.append([])
        groups[-1].append(entry)
    for first, *rest in groups:
        label = first.label
        opening = first.text[label.length :] if label else first.text
        lines = [first, *rest] if opening else rest
        if lines:
            start = (
                first.line.start + first.line.text.find(opening[:1], label.length)
                if label and opening
                else lines[0].line.start
            )
            texts = [opening or lines[0].text, *(_joint(upper, entry) + entry.text for upper, entry in pairwise(lines))]
            kind, printed = (label.kind, label.printed) if label else ("other", None)
            yield Part(kind, printed, "".join(texts).strip(_ORNAMENTS), start, lines[-1].line.end)


def _joint(upper: Entry, entry: Entry) -> str:
    """What parts two lines in the document: nothing or a space where one wrapped, and otherwise a line feed."""
    block = upper.block
    between = block.text[upper.line.end - block.start : entry.line.start - block.start]
    return between if entry.block is block and between in ("", " ") else "\n"
