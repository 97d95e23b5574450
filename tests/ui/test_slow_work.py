"""Slow work has a deadline, and never takes the keyboard away."""

import asyncio
import os
import shlex
import signal
import sys

import pytest

from djinn_tui.background import client, jobs
from tests.keyboard import player, playing
from tests.kit import Sultan

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It stops a process by a signal.")

HERO = "add Hassan hero skill=4 strength=4 grace=4"


def lone_hero(home):
    return Sultan("swordplay", HERO).on_disk(home / "t.json")


async def stuck_on(solo, line):
    """Stop the app's own child, and give it `line` to work out."""
    worker = solo.app.services.worker
    await worker.ask(jobs.advice, solo.table, solo["Hassan"])
    os.kill(worker.child.pid, signal.SIGSTOP)
    pressing = asyncio.create_task(solo.press(":", line, "<enter>"))
    while "Working it out" not in await solo.sees():
        await asyncio.sleep(0.01)
    return pressing


@pytest.mark.parametrize("line", ["quest", "quest fair race"])
@playing
async def test_escape_cancels_and_the_next_try_works(home, line):
    async with player(lone_hero(home)) as solo:
        pressing = await stuck_on(solo, line)
        async with asyncio.timeout(client.DEADLINE / 2):
            await asyncio.gather(solo.press("d", "<escape>"), pressing)
        assert "Cancelled. Nothing changed." in await solo.sees()
        assert [step.command for step in solo.session.recent(9)] == [HERO]  # Nor was d obeyed.
        await solo.press(":", line, "<enter>")
        assert solo.table.difficulty == "fair"


@pytest.mark.parametrize("keys", [["q"], ["  ", "q"], ["note", "<ctrl+c>"]])
@playing
async def test_quitting_does_not_wait(home, keys):
    async with player(lone_hero(home)) as solo:
        pressing = await stuck_on(solo, "quest")
        async with asyncio.timeout(client.DEADLINE / 2):
            await asyncio.gather(solo.press(*keys), pressing)
        assert solo.app.return_code == 0


@playing
async def test_a_stuck_child_is_given_up_at_the_deadline(home, monkeypatch):
    async with player(lone_hero(home)) as solo:
        worker = solo.app.services.worker
        await worker.ask(jobs.advice, solo.table, solo["Hassan"])
        os.kill(worker.child.pid, signal.SIGSTOP)
        with monkeypatch.context() as hurried:
            hurried.setattr(client, "DEADLINE", 0.2)
            async with asyncio.timeout(30):
                await solo.press(":quest", "<enter>")
        assert "took too long" in await solo.sees() and not solo.table.difficulty
        await solo.press(":quest", "<enter>")
        assert solo.table.difficulty == "fair"


@playing
async def test_quitting_ends_a_child_that_a_launcher_has_started(home, monkeypatch):
    """On Windows a virtual environment's Python is one, and its death may spare the real child."""
    launcher, sultan, worker = home / "python", Sultan("swordplay", HERO), client.WorkerClient()
    launcher.write_text(f'#!/bin/sh\n{shlex.quote(sys.executable)} "$@"\nexit\n', encoding="utf-8")
    launcher.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(launcher))
    await worker.ask(jobs.advice, sultan.table, sultan["Hassan"])
    async with asyncio.timeout(client.DEADLINE / 2):
        await worker.close()
    assert worker.child is None
