import pytest

from djinn_tui.ui.app import DjinnApp
from djinn_tui.ui.screens.watch import WatchScreen
from djinn_tui.ui.widgets.lines import Lines
from tests.keyboard import Player

FIGHTING = ["2", "6161", "11", " ", "1616", " ", " "]
SCREENS = {
    "home-empty": [],
    "home": ["2", "H"],
    "new-game": ["n"],
    "quick-start": ["s", "<right>"],
    "builder-djinn": ["n", "<enter>", "a", "Zahra", "<enter>", "1"],
    "builder-swordplay": ["2", "e"],
    "empty-table": ["n", "<enter>"],
    "initiative": ["1", "333", "66", "66", "w", "Sleep", "<enter>", "1", "<escape>", "3"],
    "melee": FIGHTING,
    "full-odds": [*FIGHTING, "%"],
    "duel": ["2", "<up>", "d", "6161"],
    "fate": [*FIGHTING, "6161", "11", " ", "61616", " "],
    "bonus": ["2", "+"],
    "leaving": [*FIGHTING, "f"],
    "target": ["2", "t"],
    "side-test": ["2", "Kg"],
    "stunt": ["2", "!"],
    "deeds": ["2", "z"],
    "bench": ["2", "*", " "],
    "recap": [*FIGHTING, "<ctrl+p>", "recap", "<enter>"],
    "bestiary": ["1", "b"],
    "prepared": ["2", "p", "Ambush", "<enter>", "<enter>", "giant", "<enter>", "<enter>"],
    "scene": ["4", "<enter>", "<enter>", " ]"],
    "scenes": ["3", "<enter>", "<enter>", " p"],
    "scene-editor": ["3", "<enter>", "<enter>", "p", "<enter>", "write", "<enter>"],
    "forecast": ["2", "i"],
    "log": [*FIGHTING, "l"],
    "amend-pick": [*FIGHTING, "x3"],
    "amend": [*FIGHTING, "x3", "<enter>", "6161"],
    "timers": [*FIGHTING, "#"],
    "note": ["2", "m", "The moon is up.", "<tab>", "Nobody speaks."],
    "tale": ["s", "<enter>"],
    "tale-choices": ["s", "<enter>", "<end>", " "],
    "quest": ["s", "<enter>", "S", "<down>", " ", ":quest battle", "<enter>", "<end>", " "],
    "saga": ["s", "<up>", "<right>", "<enter>", "<end>"],
    "help": ["2", "?"],
    "palette": ["1", "<ctrl+p>"],
    "day": [*FIGHTING, "<ctrl+p>", "theme", "<enter>"],
    "watch": FIGHTING,
}


async def arrive(pilot, name):
    sultan = Player(pilot)
    await sultan.press(*SCREENS[name])
    if name == "watch":
        await pilot.app.push_screen(WatchScreen(sultan.session.game))
    await sultan.settle()
    if sultan.table_screen and sultan.table.running:
        # Passing layouts decide how many old rows have been read, and so the scroll bar's size.
        sultan.table_screen.log_view.rewind()
        await sultan.settle()
    # Checked outright, since updating the snapshots would accept a panel that had closed up.
    shown = (each for each in pilot.app.screen.query(Lines) if each.display and each.lines)
    assert not [each for each in shown if not each.size.height]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name, size):
    assert snap_compare(DjinnApp(seed=1), terminal_size=size, run_before=lambda p: arrive(p, name))
