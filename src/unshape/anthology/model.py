"""The pieces of an anthology. `start` and `end` count code points in `Document.text`."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Part:
    kind: str
    """A kind from the profile, such as "pallavi"; "other" for a stanza with no label."""
    label: str | None
    """As printed."""
    text: str
    """Without its label, ornaments, footnotes or their markers, which may all lie between `start` and `end`."""
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Segment:
    title: str
    """Without its serial number or ornaments."""
    number: int | None
    """The serial number that the book prints."""
    start: int
    end: int
    pages: tuple[int, ...]
    text: str
    """The document's text from `start` to `end`."""
    fields: dict[str, str] = field(hash=False)
    """What the header says, such as `raga` and `tala`."""
    parts: tuple[Part, ...]
    footnotes: tuple[str, ...]
    evidence: tuple[str, ...]
    """Why its title was taken for one."""


class Segments(list[Segment]):
    """A list of segments, with what there is to say about it."""

    def __init__(self, segments: Iterable[Segment] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(segments)
        self.notes = tuple(notes)
        """Where the contents, bookmarks or serial numbers disagree with what was found; or that nothing was."""


@dataclass(frozen=True, slots=True)
class Pair:
    first: Segment
    second: Segment
    score: float
    """How alike they are, up to 1."""


@dataclass(frozen=True, slots=True)
class Alignment:
    pairs: tuple[Pair, ...]
    only_first: tuple[Segment, ...]
    only_second: tuple[Segment, ...]
