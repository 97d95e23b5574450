"""Random keys and sizes, on every sort of screen."""

from random import Random

import pytest

from djinn_tui.commands.language.words import quote
from djinn_tui.session.game import OpenGame
from djinn_tui.ui.screens.games import SCREENS
from tests.keyboard import player, playing
from tests.kit import FIGHTS, ODD_NAMES, Sultan

NAMED = "enter escape tab up down left right backspace home end pageup ctrl+p ctrl+r delete f5"
MASH = [f"<{key}>" for key in NAMED.split()] * 2 + ["<escape>", "<enter>", " "] * 6
MASH += [
    *'123456789.:+-?%"[/é',
    *(v.key for s in SCREENS.values() for v in s.ACTIONS if len(v.key) == 1 and v.key != "q"),
]


@pytest.mark.parametrize("start", ["home", "djinn", "swordplay", "empty", "watch", "tale"])
@playing
async def test_mashing_keys_and_resizing_breaks_nothing(fight, home, start, request):
    rng = Random(f"{start}{request.config.getoption('--mash-seed')}")
    game = {
        "home": lambda: None,
        "empty": lambda: Sultan("swordplay").on_disk(home / "t.json"),
        "watch": lambda: fight("djinn"),
        "tale": lambda: fight(rng.choice([*FIGHTS]), "end", "tale"),
    }.get(start, lambda: fight(start, f"add {quote(ODD_NAMES[1])} captain"))()
    onward = [" ", " ", "<end>", "1", "2"] * 20 * (start == "tale")
    async with player(game, watching=start == "watch") as sultan:
        for _ in range(25):
            await sultan.press(*rng.choices(MASH + onward, k=12))
            if sultan.app.return_code == 0:  # It found Quit in the palette.
                break
            if rng.random() < 0.3:
                await sultan.pilot.resize_terminal(
                    *rng.choice([(80, 24), (120, 40), (200, 60), (25, 5)])
                )
                await sultan.pilot.resize_terminal(rng.randint(80, 130), rng.randint(24, 45))
        assert not sultan.app.return_code
        if screen := sultan.app.table_screen:
            screen.ctx.autoplay.stop()
            assert OpenGame.open(screen.session.game.file.path).table == screen.table
