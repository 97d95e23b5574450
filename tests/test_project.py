"""The layers, the manual and the wheel."""

import ast
import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from scripts import manual
from tests.kit import ROOT, djinn

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OUTSIDE = {"textual", "rich", "click", "djinn_tui"}


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        (
            "rules",
            {*OUTSIDE, "djinn_saves", "cattrs", "os", "pathlib", "json", "io", "sys", "time"},
        ),
        ("rules/djinn_rules/djinn", {"djinn_rules.swordplay"}),
        ("rules/djinn_rules/swordplay", {"djinn_rules.djinn"}),
        ("saves", OUTSIDE),
    ],
)
def test_imports_run_one_way(package, forbidden):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                base = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {f"{base}{alias.name}." for alias in node.names}
    assert imported
    assert [name for name in imported for bad in forbidden if name.startswith(f"{bad}.")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_is_current_and_its_examples_run(page, home):
    text = page.read_text(encoding="utf-8")
    assert manual.regenerated(text) == text, "Run: python -m scripts.manual"
    for link in re.findall(r"\]\((?!http)([^)#]+\.\w+)", text):
        assert (page.parent / link).exists()
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "toml":
            (home / block.split()[1]).write_text(block, encoding="utf-8")
        elif kind == "csv":
            Path("example.csv").write_text(block, encoding="utf-8")
            djinn("new", "example", "--game", "swordplay")
            assert "joins" in djinn("import", "example", "example.csv").stdout
        elif kind == "console":
            for example in block.split("$ djinn ")[1:]:
                call, *answers = example.splitlines()
                assert set(answers) <= set(djinn(*shlex.split(call)).stdout.splitlines())
    if (home / "tables.toml").exists():
        assert "weather table" in djinn("do", "tale", "draw weather").stdout


def test_the_wheel_holds_all_that_it_needs(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall("site")
    code = """
import asyncio, djinn_rules, djinn_saves.folder, djinn_tui.app
async def play():
    async with djinn_tui.app.DjinnApp().run_test() as pilot:
        await pilot.press("2", "plus", "b", "escape", "question_mark", "right")
        print(pilot.app.table_screen.desk.table.title)
asyncio.run(play())
print(djinn_rules.__file__, djinn_saves.folder.examples()[0], djinn_tui.__file__, sep="\\n")"""
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    title, *files = done.stdout.splitlines() or [done.stderr]
    assert title == "The Palace Roof"
    assert [Path(file).is_relative_to(tmp_path / "site") for file in files] == [True] * 3
