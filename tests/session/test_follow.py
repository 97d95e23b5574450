"""Hearing of a save's changes."""

import sys
from contextlib import aclosing
from time import monotonic
from types import SimpleNamespace

import pytest
from watchdog.utils import delayed_queue

from djinn_tui.session import follow
from tests.keyboard import playing


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells a rename in two halves.")
@playing
async def test_half_a_rename_does_not_hold_up_the_news(tmp_path, monkeypatch):
    naps = []
    clock = SimpleNamespace(monotonic=monotonic, sleep=naps.append)
    monkeypatch.setattr(delayed_queue, "time", clock)
    folder = tmp_path / "saves"
    folder.mkdir()
    (folder / "leaving").touch()
    async with aclosing(follow.changes(folder / "fight.json")) as news:
        await anext(news)
        (folder / "leaving").rename(tmp_path / "left")
        (folder / "fight.json").touch()
        await anext(news)
    assert not naps
