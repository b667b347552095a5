"""Where in the output folder each file's result goes."""

import os
from collections.abc import Callable, Sequence

from .folders import files_in


def mirrored(paths: Sequence[str], folder: str, suffix: str, skipped: Callable[[str], object]) -> dict[str, str]:
    """The output's name within `folder` for each file. It keeps the file's extension, so a.pdf and a.docx differ."""
    tops = {os.path.abspath(path): path for path in paths}
    names = {os.path.basename(top).casefold() for top in tops}
    is_one_folder = len(tops) == 1 and os.path.isdir(paths[0])
    # As with cp, each path goes in under its own name, unless two have the same.
    shared = os.path.commonpath(list(map(os.path.dirname, tops))) if len(names) < len(tops) else None
    found: dict[str, tuple[str, str]] = {}
    for top, path in tops.items():
        base = top if is_one_folder else shared or os.path.dirname(top)
        for file in files_in(path, skipped=skipped, without=folder):
            found.setdefault(os.path.abspath(file), (file, os.path.relpath(file, base) + suffix))
    return dict(found.values())
