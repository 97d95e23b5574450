"""The layers, the manual and the wheel."""

import os
import pkgutil
import re
import shlex
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

from djinn_tui import commands
from djinn_tui.commands.games import every_command
from djinn_tui.commands.language.command import COMMANDS
from scripts import manual
from tests.kit import ROOT, djinn, needs_rust

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MISTAKES = {
    "maybe": 'mercy: Literal["yes", "no"] = rule("Mercy", {"maybe": "is shown"}, "")',
    "staatus": "ctx.who.staatus",
    "fate_owd": "ctx.table.fate_owd",
    "fleing": 'play.put(evolve(who, fleing="yes"))',
    "deeds": "evolve(ruleset.SWORDPLAY, deeds=model)",
    "slian": 'print(ctx.who.status == "slian")',
    "grase": 'print(ctx.who.stats["grase"])',
    "graze": 'rolls.test(play, who, "graze", 6)',
    "succes": 'play.say("test", who, outcome="succes")',
    "sucess": 'play.outcome = "sucess"',
    "sucsess": 'print(play.facts[0].outcome == "sucsess")',
    "bestiarry": "Action('b', 'The app', 'b', 'Bestiary', character_dialogs.bestiarry)",
    "brasss": 'ctx.prompt.message = [("Well met", "brasss")]',
}
PLANTED = """
from typing import Literal
from attrs import evolve
from djinn_rules.core.play import Play
from djinn_rules.core.table_rules import rule
from djinn_rules.swordplay import model, rolls, ruleset
from djinn_tui.ui.screens.table import character_dialogs
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.action import Action

def slips(ctx: Context, play: Play[model.SwordTable], who: model.Fighter) -> None:
"""


def run(*command):
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")


@needs_rust
def test_imports_keep_to_their_contracts():
    code = "from importlinter.cli import lint_imports as f; raise SystemExit(f(no_cache=True))"
    done = run(sys.executable, "-c", code)
    assert done.returncode == 0 and "0 broken" in done.stdout, done.stdout + done.stderr


@needs_rust
def test_mypy_catches_the_usual_slips(tmp_path):
    planted = tmp_path / "planted.py"
    planted.write_text(PLANTED + "".join(f"    {line}\n" for line in MISTAKES.values()))
    report = run(sys.executable, "-m", "mypy", str(planted)).stdout
    errors = re.findall(r"planted.py:(\d+): error: (.*)", report)
    assert [int(line) - PLANTED.count("\n") for line, _ in errors] == list(
        range(1, len(MISTAKES) + 1)
    ), report
    assert all(word in error for word, (_, error) in zip(MISTAKES, errors, strict=True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_is_current_and_its_examples_run(page, home):
    text = page.read_text(encoding="utf-8")
    assert manual.regenerated(text) == text, "Run: python -m scripts.manual"
    for link in re.findall(r"\]\((?!http)([^)#]+\.\w+)", text):
        assert (page.parent / link).exists()
    for example in re.findall(r"^````markdown\n(.*?)^````", text, re.DOTALL | re.MULTILINE):
        Path("example.md").write_text(example, encoding="utf-8")
        djinn("new", "ferry", "--game", "swordplay")
        assert "comes in" in djinn("import", "ferry", "example.md").stdout
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "toml":
            (home / block.split()[1]).parent.mkdir(exist_ok=True)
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
import asyncio, djinn_rules, djinn_saves.storage.folder, djinn_tui.ui.app
async def play():
    async with djinn_tui.ui.app.DjinnApp().run_test() as pilot:
        await pilot.press("2", ">", "b", "escape", "question_mark", "right", "right")
        await pilot.app.gate.queue.join()
        print(pilot.app.table_screen.table.title)
asyncio.run(play())
example = djinn_saves.storage.folder.examples()[0]
print(djinn_rules.__file__, example, djinn_tui.__file__, sep="\\n")"""
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    title, *files = done.stdout.splitlines() or [done.stderr]
    assert title == "The Palace Roof"
    assert [Path(file).is_relative_to(tmp_path / "site") for file in files] == [True] * 3


@pytest.mark.skipif(os.name == "nt", reason="A Windows .venv has no link to swap")
def test_run_py_sets_up_again_when_the_systems_python_changes(tmp_path, monkeypatch):
    import run as launcher

    system, made = tmp_path / "python3", []
    system.write_text("#!/bin/sh\n")
    system.chmod(0o755)
    (tmp_path / "python").symlink_to(system)
    monkeypatch.setattr(launcher, "VENV", tmp_path)
    monkeypatch.setattr(launcher, "PYTHON", tmp_path / "python")
    monkeypatch.setattr("venv.create", lambda *_, **how: made.append(how["clear"]))
    launcher.install("")
    launcher.install("")
    assert made == []
    system.write_text('#!/bin/sh\n[ "$3" != "import attrs" ]\n')  # It finds no old package.
    launcher.install("")
    assert made == [True]


def test_every_module_that_declares_a_command_is_listed():
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        import_module(module.name)
    assert set(every_command()) == set(COMMANDS)
