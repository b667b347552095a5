"""The samples in the manual run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from checks import extra
from test_command import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "training/README.md", *sorted(ROOT.glob("docs/*.md"))]
SAMPLES = [
    pytest.param(kind, code, id=f"{page.stem}-{at}")
    for page in PAGES
    for at, (kind, code) in enumerate(re.findall(r"```(python|console)\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]
EXTRAS = {
    "langchain": "langchain_core",
    "llama": "llama_index.core",
    "haystack": "haystack",
    "markitdown": "markitdown",
}


@pytest.mark.parametrize(("kind", "code"), SAMPLES)
def test_sample(kind, code, tmp_path, monkeypatch):
    for folder in ("examples", "tests/fixtures"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    if kind == "python":
        for word in filter(code.__contains__, EXTRAS):
            extra(EXTRAS[word])
        exec(code, {})
    for command in re.findall(r"^\$ unshape (.*)", code, re.MULTILINE):
        status, _, err = run(*shlex.split(command))
        assert status == 0, err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_search_example_answers_a_question_typed_another_way():
    command = [sys.executable, "-X", "utf8", "examples/ask.py", "examples/persian", 'چند "كتاب" ميتواند امانت ببرد؟']
    out = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.decode()
    assert out.endswith("library.html\npage: 1\nsection: کتابخانه‌ی محله > امانت\n")
