"""The fonts of a web page's text: by font tags, style attributes, and style rules for a tag or a class."""

import re

from lxml import etree

from ..patterns import lazy
from .html_blocks import Element
from .keystrokes import LegacyFonts

_NAME = r"""\s*+(?:["']|&quot;)?\s*+([^"',;&<>{}]{1,60})"""
_NAMED = lazy(rf"(?:font-family\s*+:|face\s*+=){_NAME}", re.I)
_FAMILY = lazy(rf"(?<![\w-])font-family\s*+:{_NAME}", re.I)
_SELECTOR = lazy(r"([a-z][a-z0-9]*+)?(?:\.([\w-]++))?", re.I)
_NOT_SHOWN = ("style", "script", "title")


def named_fonts(markup: str) -> set[str]:
    return set(_NAMED.findall(markup))


def convert_legacy_text(page: Element, legacy: LegacyFonts) -> None:
    rules, fonts = _rules(page), [""]
    places: list[tuple[Element, str]] = []
    runs: list[tuple[str, str]] = []
    for event, element in etree.iterwalk(page, ("start", "end")):
        if event == "start":
            fonts.append(_own_font(element, rules) or fonts[-1])
        else:
            fonts.pop()
        part = "text" if event == "start" else "tail"
        if (text := getattr(element, part)) and (part == "tail" or element.tag not in _NOT_SHOWN):
            places.append((element, part))
            runs.append((fonts[-1], text))
    for (element, part), (_, text), new in zip(places, runs, legacy.converted(runs), strict=True):
        if new is not text:
            setattr(
                element, part, re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", new)
            )  # lxml refuses these


def _rules(page: Element) -> dict[tuple[str, str], str]:
    """The font for each (tag, class), either of which may be empty."""
    found = {}
    for rule in "".join(style.text or "" for style in page.iter("style")).split("}"):
        selectors, _, body = rule.rpartition("{")
        family = _FAMILY.search(body)
        for selector in selectors.rpartition("*/")[2].replace("<!--", "").split(",") if family else ():
            if family and (match := _SELECTOR.fullmatch(selector.strip())):
                found[(match[1] or "").lower(), match[2] or ""] = family[1].strip()
    return found


def _own_font(element: Element, rules: dict[tuple[str, str], str]) -> str | None:
    if styled := _FAMILY.search(element.get("style") or ""):
        return styled[1].strip()
    tag, classes = str(element.tag), (element.get("class") or "").split()
    keys = [*((name, each) for name in (tag, "") for each in classes), (tag, "")]
    face = (element.get("face") or "").partition(",")[0].strip("'\" ")
    return next((rules[key] for key in keys if key in rules), face)
