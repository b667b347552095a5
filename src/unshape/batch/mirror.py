"""Where in the output folder each file's result goes."""

import os
from collections.abc import Callable, Sequence

from .folders import files_in


def mirrored(paths: Sequence[str], suffix: str, skipped: Callable[[str], object]) -> dict[str, str]:
    """The name of each file's output. It keeps the file's extension, so a.pdf and a.docx differ."""
    tops = {_place(path): path for path in paths}
    names = {os.path.basename(top).casefold() for top in tops}
    is_one_folder = len(tops) == 1 and os.path.isdir(paths[0])
    # As with cp, each path goes in under its own name, unless two have the same.
    shared = os.path.commonpath(list(map(os.path.dirname, tops))) if len(names) < len(tops) else None
    found: dict[str, tuple[str, str]] = {}
    for top, path in tops.items():
        base = top if is_one_folder else shared or os.path.dirname(top)
        for file in files_in(path, skipped=skipped):
            place = os.path.normpath(os.path.join(top, os.path.relpath(file, path)))
            found.setdefault(place, (file, os.path.relpath(place, base) + suffix))
    return dict(found.values())


def _place(path: str) -> str:
    """An absolute path that still ends in the name given, even if that is a link."""
    folder, name = os.path.split(path.rstrip(os.sep) or os.sep)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))
