"""The functions on plain strings. Their tables are loaded on first use, to keep `import unshape` quick."""


def fold(text: str, *, keep_spaces: bool = True) -> str:
    """`text` without the differences that search ignores. Apply it both to what you index and to what you ask.

    Words stay apart, so that an index can split them, except that common Persian affixes join their word. With
    `keep_spaces=False` no space is left between Arabic-script words, which is how `Document.find` compares them.
    """
    from .scripts import folding

    return folding.fold(text, keep_spaces=keep_spaces)


def repair_pdf_text(text: str) -> str:
    """Mend Arabic-script or Hebrew text that another tool extracted from a PDF. Correct text comes back unchanged.

    Bidi controls go, text in visual order is reversed, ZWNJs are recovered from joining forms, and presentation forms
    become letters.
    """
    from .scripts import plain_text

    return plain_text.repair_pdf_text(text)
