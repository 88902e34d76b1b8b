"""The docs' tables are current, and their examples run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.generated import generated_files
from vehenv_app.checking import check_file

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]
HURRIED = {
    "rate": "--battles 20 --enemies drilled",
    "balance": "--enemies drilled",
    "stress": "--set effort=0.01 --set fixes=no --set kinds=upset",
    "train": "--set steps=500 --set imitation_steps=500 --set ppo.n_envs=8 --set evaluation.times=1",
} | dict.fromkeys(("crew", "card", "review"), "--effort 0.01")
"""Added to the docs' commands, which would otherwise take minutes."""


def blocks(language, quick=None):
    """Those of any page but the `quick` ones are left to `make test-full`."""
    return [
        pytest.param(
            block, id=f"{page.name}-{number}", marks=[pytest.mark.slow] if quick and page.name not in quick else []
        )
        for page in PAGES
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S))
    ]


def test_playthroughs_and_tables_are_current():
    for path, text in generated_files():
        assert path.read_text("utf-8") == text, f"{path} differs; run `make regenerate` and read the diff"


@pytest.mark.parametrize("block", blocks("python", quick=["README.md", "python.md"]))
def test_python_examples_run(block, tmp_path):
    done = subprocess.run([sys.executable, "-c", block], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("block", blocks("yaml"))
def test_yaml_examples_are_valid(block, tmp_path):
    (tmp_path / "example.yaml").write_text(block, "utf-8")
    assert check_file(str(tmp_path / "example.yaml")).warnings == ()


@pytest.mark.parametrize("block", blocks("sh", quick=["README.md"]))
def test_commands_run(block, tmp_path):
    for line in block.splitlines():
        _, name, *arguments = shlex.split(line, comments=True)
        command = [sys.executable, "-m", "vehenv_app", name, *arguments, *HURRIED.get(name, "").split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            assert anchor in [re.sub("[`']", "", heading).lower().replace(" ", "-") for heading in headings]
