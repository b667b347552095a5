"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import unshape

ROOT = Path(unshape.__file__).parent
LAYERS = [
    {"errors", "limits", "patterns", "collector"},
    {"scripts", "page_ranges", "processes", "settings", "writing"},
    {"document", "fonts", "text"},
    {"options", "anthology"},
    {"pdf", "formats", "chunking"},
    {"loading"},
    {"batch", "inspection", "report"},
    {"cli", "integrations"},
    {"__init__", "__main__"},
]
RANK = {name: rank for rank, layer in enumerate(LAYERS) for name in layer}


def imports():
    """For each module, the modules of the package that it imports, at any time."""
    paths = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.rglob("*.py")}
    found = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = resolve_name("." * node.level + (node.module or ""), f"_.{module}".rpartition(".")[0])
                for name in node.names:
                    meanings = (f"{base}.{name.name}"[2:], base[2:], f"{base[2:]}.__init__")
                    found[module].update([each for each in meanings if each in paths][:1])
    return found


def test_a_package_imports_only_from_those_below_it():
    pairs = {(module.split(".")[0], other.split(".")[0]) for module, its in imports().items() for other in its}
    assert [(one, other) for one, other in pairs if one != other and RANK[other] >= RANK[one]] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = imports()
    graph["document.serialization"].remove("document.document")  # a Document's methods call it on first use
    assert set(TopologicalSorter(graph).static_order()) == set(graph)
