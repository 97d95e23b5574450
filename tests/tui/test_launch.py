"""What a launch leaves unimported, and that all of it can be found when it is wanted."""

import ast
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from djinn_tui import commands
from djinn_tui.commands.command import COMMANDS
from djinn_tui.commands.games import every_command
from djinn_tui.library import files
from djinn_tui.ui import dialogs, screens, warm_up
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan

ONE_KEY = """
import asyncio, pathlib, sys
import djinn_tui.entry
from djinn_tui.session.game import OpenGame
from djinn_tui.ui import warm_up
from djinn_tui.ui.launch import DjinnApp

warm_up.START = 600

async def play():
    async with DjinnApp(OpenGame.open(pathlib.Path(sys.argv[1]))).run_test() as pilot:
        await pilot.press("space")
        await pilot.app.gate.queue.join()

asyncio.run(play())
print(*sys.modules)
"""


@pytest.mark.parametrize(
    ("game", "lines", "other"), [("djinn", CONFLICT, "swordplay"), ("swordplay", DUEL, "djinn")]
)
def test_a_table_and_its_first_roll_need_no_dialog_and_no_other_game(home, game, lines, other):
    save = Sultan(game, *lines).on_disk(home / "t.json")
    told = subprocess.check_output([sys.executable, "-c", ONE_KEY, save.file.path], text=True)
    loaded = set(told.split())
    assert save.refresh() and f"djinn_rules.{game}" in loaded
    assert not loaded & {f"djinn_rules.{other}", "djinn_tui.ui.dialogs.form", "tomlkit"}


async def warmed(sultan):
    (worker,) = (each for each in sultan.app.workers if each.group == "warm-up")
    await worker.wait()


@pytest.mark.parametrize("key", ["a", "b", "*", "<ctrl+p>"])
@playing
async def test_a_dialog_looks_the_same_before_the_warm_up_and_after(home, monkeypatch, key):
    pictures = []
    for name, start in (("cold", 600), ("warm", 0)):
        monkeypatch.setattr(warm_up, "START", start)
        (home / name).mkdir()
        async with player(Sultan("swordplay", *DUEL).on_disk(home / name / "t.json")) as sultan:
            if name == "warm":
                await warmed(sultan)
            await sultan.press(key)
            await sultan.settle()
            assert sultan.app.screen is not sultan.table_screen
            pictures.append(re.sub(r"terminal-\d+", "", sultan.app.export_screenshot()))
    assert pictures[0] == pictures[1]


@playing
async def test_the_warm_up_reads_our_bestiary_and_leaves_the_sultans_alone(home, monkeypatch):
    (home / "bestiary.toml").write_text("not TOML", encoding="utf-8")
    read = []
    monkeypatch.setattr(files, "_parsed", lambda path, _: read.append(path))
    async with player() as sultan:
        await warmed(sultan)
    assert files.DATA / "bestiary.toml" in read and home / "bestiary.toml" not in read


@pytest.mark.parametrize("package", [dialogs, screens])
def test_every_screen_that_mypy_sees_is_there_when_it_is_named(package):
    source = ast.parse(Path(package.__file__).read_text(encoding="utf-8"))
    (for_mypy,) = (node.body for node in source.body if isinstance(node, ast.If))
    for line in for_mypy:
        assert getattr(package, line.names[0].name).__module__ == line.module
    assert not hasattr(package, "Nonesuch")


def test_every_module_that_declares_a_command_is_listed():
    for module in pkgutil.walk_packages(commands.__path__, f"{commands.__name__}."):
        import_module(module.name)
    assert set(every_command()) == set(COMMANDS)
