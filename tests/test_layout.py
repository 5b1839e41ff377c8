"""Habits of the tree that no linter holds."""

import ast
from pathlib import Path

TESTS = Path(__file__).parent


def test_no_test_imports_another_test_module():
    found = []
    for path in TESTS.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or "", *(each.name for each in node.names)]
                parts = {part for name in names for part in name.split(".")}
                if any(part.startswith("test_") or part == "conftest" for part in parts):
                    found.append(f"{path.relative_to(TESTS)}:{node.lineno}")
    assert found == []
