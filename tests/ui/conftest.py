import pytest

from djinn_tui.text.markup import keys
from tests.kit import FIGHTS, Sultan


@pytest.fixture(autouse=True)
def usual_keys():
    yield
    keys.rebind({})


@pytest.fixture
def table(home):
    """Makes a save from a game's name and some commands."""

    def make(game, *commands, **rules):
        return Sultan(game, *commands, **rules).on_disk(home / "t.json")

    return make


@pytest.fixture
def fight(table):
    """Makes a save in which the game's stock fight has begun."""
    return lambda game, *more: table(game, *FIGHTS[game], *more)
