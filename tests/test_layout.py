"""Imports run one way, and what must start quickly imports nothing slow."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "graphmodel": set(),
    "loaders": {"graphmodel"},
    "queries": {"graphmodel"},
    "api": {"graphmodel", "loaders", "queries"},
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    forbidden = {*MAY_IMPORT, "tests", "benchmarks"} - {package, *MAY_IMPORT[package]}
    files = (ROOT / package).rglob("*.py")
    assert [(path, name) for path in files for name in imported_by(path) if name in forbidden] == []


@pytest.mark.parametrize(
    ("module", "slow"),
    [
        ("api.cli.main", {"numpy", "neo4j", "strawberry", "httpx"}),
        ("api.graphql.schema", {"numba", "sklearn", "scipy", "lifelines", "pandas", "matplotlib"}),
    ],
)
def test_help_and_questions_import_nothing_slow(module, slow):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert slow & {*loaded} == set()
