"""The JSON form of a Document. docs/json.md describes it."""

import json
import struct
from dataclasses import asdict
from typing import Any

from ..errors import DamagedFileError, UnsupportedFormatError
from .document import Document
from .parts import PACKED_BOX, Block, BlockKind, Box, Cell, Line, Page, Quality, Section

FORMAT_VERSION = 1
_PLAIN_FIELDS = ("source", "format", "title", "language", "metadata", "text")


def to_json(document: Document, indent: int | None) -> str:
    record = {
        "format_version": FORMAT_VERSION,
        **{name: getattr(document, name) for name in _PLAIN_FIELDS},
        "pages": [asdict(page) for page in document.pages],
        "sections": [asdict(section) for section in document.sections],
        "blocks": [_block_record(block) for block in document.blocks],
    }
    return json.dumps(record, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))


def from_json(source: str | bytes) -> Document:
    try:
        record = json.loads(source.removeprefix("\ufeff") if isinstance(source, str) else source)
    except (ValueError, RecursionError) as error:
        raise DamagedFileError(f"not valid JSON: {error}") from error
    version = record.get("format_version") if isinstance(record, dict) else None
    if not isinstance(version, int):
        raise UnsupportedFormatError("this JSON is not an unshape document: it has no format_version")
    if version != FORMAT_VERSION:
        raise UnsupportedFormatError(f"this JSON has format version {version}; upgrade unshape to read it")
    try:
        return _document(record)
    except (KeyError, TypeError, ValueError, OverflowError, struct.error) as error:
        raise DamagedFileError(f"this unshape JSON has a missing or wrong field: {error}") from error


def _block_record(block: Block) -> dict[str, Any]:
    record: dict[str, Any] = {
        "kind": block.kind,
        "level": block.level,
        "page": block.page,
        "start": block.start,
        "end": block.end,
    }
    lines = [_line_record(line) for line in block.lines]
    if block.kind.is_furniture:  # its text cannot be sliced from the document's
        record["text"] = block.text
        lines = [each | {"text": line.text} for each, line in zip(lines, block.lines, strict=True)]
    rows = {"rows": [[(cell.start, cell.end) for cell in row] for row in block.rows]} if block.rows else {}
    return record | {"lines": lines} | rows


def _line_record(line: Line) -> dict[str, Any]:
    boxes = [[edge / 100 for edge in box] for box in PACKED_BOX.iter_unpack(line.packed_boxes)]
    record = {"start": line.start, "end": line.end, "size": line.size, "weight": line.weight, "box": line.box}
    return record | {"word_boxes": boxes, "markers": line.markers}


def _document(record: dict[str, Any]) -> Document:
    text = record["text"]
    pages = (page | {"quality": Quality(page["quality"]), "notes": tuple(page["notes"])} for page in record["pages"])
    document = Document(
        **{name: record[name] for name in _PLAIN_FIELDS},
        pages=tuple(Page(**page) for page in pages),
        sections=tuple(Section(**section) for section in record["sections"]),
        blocks=tuple(_block(block, text) for block in record["blocks"]),
    )
    numbers = {page.number for page in document.pages}
    if not numbers or not all(block.lines and block.page in numbers for block in document.blocks):
        raise ValueError("every block needs lines and a page")
    return document


def _block(record: dict[str, Any], text: str) -> Block:
    lines = tuple(_line(line, text) for line in record["lines"])
    rows = tuple(tuple(Cell(text[start:end], start, end) for start, end in row) for row in record.get("rows", ()))
    kind, start, end = BlockKind(record["kind"]), record["start"], record["end"]
    return Block(kind, _text(record, text), record["page"], start, end, lines, record["level"], rows)


def _line(record: dict[str, Any], text: str) -> Line:
    packed = b"".join(PACKED_BOX.pack(*(round(float(edge) * 100) for edge in box)) for box in record["word_boxes"])
    style = record["size"], record["weight"], Box(*record["box"]) if record["box"] else None
    return Line(_text(record, text), record["start"], record["end"], *style, packed, tuple(record["markers"]))


def _text(record: dict[str, Any], text: str) -> str:
    return str(record["text"]) if "text" in record else text[record["start"] : record["end"]]
