"""The rules pages and the tests' `rule` markers name the same ids."""

import ast
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]


def documented():
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs" / "rules").glob("*.md"))
    return {rule for page in pages for rule in re.findall(r"\*\*([A-Z]{3}-\d+)\*\*", page)}


@cache
def marked():
    """Read from the source, so that the answer does not depend on which tests were selected."""
    return {
        ast.literal_eval(argument)
        for module in (ROOT / "tests").rglob("test_*.py")
        for node in ast.walk(ast.parse(module.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for argument in node.args
    }


def test_every_rule_has_a_test():
    assert {"COM-01", "AIR-46"} <= documented()
    assert sorted(documented() - marked()) == []


def test_markers_name_only_documented_rules():
    assert sorted(marked() - documented()) == []
