"""Make the README's picture of examples/sample.pdf. Needs Chromium, the Noto fonts and pypdf."""

import subprocess
import tempfile
from html import escape
from pathlib import Path

import pypdf
import pypdfium2
from PIL import Image, ImageOps

import unshape

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "examples/sample.pdf"
STYLE = """body { margin: 14px; font: 16px/1.9 'Noto Sans', 'Noto Naskh Arabic', sans-serif; background: white;
display: grid; grid-template-columns: repeat(3, 1fr); gap: 14px } img { width: 100% }
section { padding: 0 14px 10px; border: 1px solid #ccd; border-radius: 6px } h4 { margin: .5em 0 }"""


def cropped(picture: Image.Image, margin: int) -> Image.Image:
    return ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), margin, "white")


def panel(title: str, text: str, colour: str) -> str:
    lines = "".join(f'<div dir="auto">{escape(line)}</div>' for line in text.splitlines())
    return f'<section style="background: {colour}"><h4>{title}</h4>{lines}</section>'


with tempfile.TemporaryDirectory() as folder:
    page, shot = Path(folder, "page.html"), Path(folder, "shot.png")
    cropped(pypdfium2.PdfDocument(SAMPLE)[0].render(3).to_pil(), 10).save(Path(folder, "page.png"))
    page.write_text(
        f'<meta charset="utf-8"><style>{STYLE}</style><section><h4>The page</h4><img src="page.png"></section>'
        + panel("pypdf", pypdf.PdfReader(SAMPLE).pages[0].extract_text(), "#fff1ee")
        + panel("unshape", unshape.load(SAMPLE).text, "#eef8f0").replace('<div dir="auto"></div>', "")
        + "<style>body { align-content: start }</style>",
        encoding="utf-8",
    )
    arguments = ["--headless", "--no-sandbox", "--window-size=1400,700", f"--screenshot={shot}", page.as_uri()]
    subprocess.run(["chromium", *arguments], check=True, capture_output=True)
    cropped(Image.open(shot).convert("RGB"), 8).quantize(64).save(ROOT / "docs/before-after.png", optimize=True)
