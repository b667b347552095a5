"""The library's front door."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, get_args

from .document import Document
from .errors import EmptyFileError, MissingFileError, OptionError
from .formats.detection import FORMATS, binary_format
from .options import Ocr, Options
from .page_ranges import Pages

if TYPE_CHECKING:
    from .fonts.corrections import GlyphFile
    from .scripts.legacy import Chart

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_TWO_LETTER_CODES = {"fas": "fa", "per": "fa", "ara": "ar", "urd": "ur"}


def load(
    source: Source,
    *,
    pages: Pages | None = None,
    language: str | None = None,
    password: str | None = None,
    repair: bool = True,
    glyphs: "GlyphFile | None" = None,
    encoding: str | None = None,
    format: str | None = None,
    legacy_font: str | None = None,
    ocr: Ocr = "auto",
) -> Document:
    """Read a PDF, DOCX, HTML, Markdown or text file into the text that its author typed.

    Args:
        source: A path, the file's bytes, or a file opened in binary mode.
        pages: The pages to read, counted from 1: `"1-10,15"`, `3` or `range(1, 11)`. All by default.
        language: A BCP 47 tag such as `"fa"`. It settles the spelling of yeh, kaf and heh, which by default
            follows the language detected in each passage.
        password: For an encrypted file.
        repair: With False, the text is what the file itself claims, in the order it was drawn.
        glyphs: Your own readings for some glyphs: the path of a TOML file, or its content as a mapping.
        encoding: Of a text, Markdown or HTML file, in place of the one detected.
        format: "pdf", "docx", "html", "markdown" or "text", in place of the one detected.
        legacy_font: The 8-bit font that a text file was typed in, such as "Preeti". In other formats, what to take a
            font for whose own name is unknown and whose text is gibberish.
        ocr: Which pages of a PDF go to Tesseract: those with no readable text ("auto"), "never" or "always".

    Raises:
        UnshapeError: The file cannot be read at all, or an argument is wrong. Trouble on a single page is not
            raised: see `Page.quality` and `Page.notes`.
    """
    path = path_of(source)
    name = path or "input"
    language = None if language is None else _language_tag(language, name)
    if format is not None and format not in FORMATS:
        raise OptionError(f"{name}: the format must be one of {', '.join(FORMATS)}")
    if ocr not in get_args(Ocr):
        raise OptionError(f"{name}: ocr must be one of {', '.join(get_args(Ocr))}")
    options = Options(
        pages=pages,
        language=language,
        password=password,
        repair=repair,
        glyphs=glyphs,
        encoding=encoding,
        legacy_font=None if legacy_font is None else _chart(legacy_font, name),
        ocr=ocr,
    )
    data = read_bytes(source)
    format = format or binary_format(data, name)
    # Readers are imported when needed, since NumPy and the parsers take most of the start-up time.
    from .document.builder import build

    if format == "pdf":
        from .pdf.reader import read_pdf

        return build(read_pdf(data, path, options), language=language, repair=repair)
    from .formats.reader import read_typed

    return build(read_typed(data, path, format, options), language=language, repair=repair)


def read_bytes(source: Source) -> bytes:
    name = path_of(source) or "input"
    if not (data := _read(source, name)):
        raise EmptyFileError(f"{name}: the file is empty")
    return data


def path_of(source: Source) -> str | None:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    # A name that is not valid in the system's encoding would otherwise make JSON that cannot be written.
    return os.fsencode(path).decode("utf-8", "replace") if isinstance(path, str | os.PathLike) else None


def _read(source: Source, name: str) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike) and (hasattr(source, "encoding") or not hasattr(source, "read")):
        raise OptionError(f"{name}: expected a path, bytes or a file opened in binary mode")
    try:
        return Path(source).read_bytes() if isinstance(source, str | os.PathLike) else source.read()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise MissingFileError(f"{name}: cannot be read: {cause.lower()}") from error


def _chart(font: str, name: str) -> "Chart":
    from .scripts.legacy import chart_for, charts

    if chart := chart_for(font):
        return chart
    raise OptionError(f"{name}: no table for the font {font!r}; there are {', '.join(charts())}")


def _language_tag(language: str, name: str) -> str:
    tag = language.strip().replace("_", "-")
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise OptionError(f"{name}: {language!r} is not a language tag; write it like fa, ar, ur or hi")
    primary, dash, rest = tag.partition("-")
    return _TWO_LETTER_CODES.get(primary.lower(), primary.lower()) + dash + rest
