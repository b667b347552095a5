"""The way from the bytes of a typed format to a draft."""

import re

from ..document.draft import Draft
from ..options import Options
from ..page_ranges import select_pages
from .common import Content, Writer, judged_page
from .detection import text_format

_LANGUAGE = re.compile(r"[a-z]{2,3}(?![a-z])")


def read_typed(data: bytes, source: str | None, format: str | None, options: Options) -> Draft:
    """`format` is None for characters whose format is yet to be told."""
    name, writer = source or "input", Writer(options.repair)
    if format == "docx":
        from .docx import read_docx

        content, about = read_docx(data, name, writer), {}
    else:
        format, content, encoding = _read_characters(data, name, format, options.encoding, writer)
        about = {"encoding": encoding}
    numbers = select_pages(options.pages, len(content.pages), name)
    pages = [judged_page(number, content.pages[number - 1]) for number in numbers]
    language = _LANGUAGE.match((content.language or "").lower())
    metadata: dict[str, str | int] = {key: value for key, value in (content.metadata | about).items() if value}
    return Draft(format, source, pages, language[0] if language else None, metadata)


def _read_characters(
    data: bytes, name: str, format: str | None, encoding: str | None, writer: Writer
) -> tuple[str, Content, str]:
    # Each reader brings its own parser, so only the one that is needed is imported.
    from .decoding import FALLBACK, decode

    text, used = decode(data, name, encoding)
    format = format or text_format(text, name)
    if format == "html":
        from .html import declared_encoding, read_html

        if used == FALLBACK and not encoding:
            text, used = decode(data, name, None, declared_encoding(data))
        return format, read_html(text, name, writer), used
    if format == "markdown":
        from .markdown import read_markdown

        return format, read_markdown(text, name, writer), used
    from .text import read_text

    return format, read_text(text, writer), used
