import re
import shutil
from random import Random

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from textual import events
from textual.command import CommandList, CommandPalette

from djinn_rules.core.verdict import winner_of
from djinn_saves.storage import folder
from djinn_tui.commands.language.words import quote
from djinn_tui.session.game import OpenGame
from djinn_tui.session.settings import Settings
from djinn_tui.ui.palette import Palette
from djinn_tui.ui.screens.games import SCREENS
from djinn_tui.ui.themes import PALETTES
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, ODD_NAMES, Sultan, djinn, shown

PERCENT = re.compile(r"\d%")
FIGHTS = {"djinn": CONFLICT, "swordplay": DUEL}


@pytest.fixture
def table(home):
    return lambda game, *more: Sultan(game, *FIGHTS[game], *more).on_disk(home / "t.json")


@playing
async def test_a_newcomer_rolls_in_two_keys_on_a_copy_of_the_example():
    example = folder.examples()[0].read_bytes()
    async with player() as sultan:
        await sultan.press("<enter>", " ")
        assert "Zahra → Dune Drake:" in await sultan.sees()
        await sultan.press("H", "1")
    assert len(folder.saves()) == 2 and folder.examples()[0].read_bytes() == example


@playing
async def test_home_lists_the_rest_beside_a_damaged_save_and_offers_its_backup(table, home):
    table("swordplay").do_line("next")
    shutil.copy(home / "t.json", home / "good.json")
    (home / "t.json").write_text("{")
    async with player() as sultan:
        screen = await sultan.sees()
        assert "cannot be opened" in screen and "Arabian Nights · round 2" in screen
        await sultan.press("<ctrl+p>", "resume t", "<enter>", "<enter>")
        assert sultan.table.round == 1


@playing
async def test_a_deleted_save_comes_back_even_after_a_restart(table):
    table("djinn")
    async with player() as sultan:
        await sultan.press("d", "u", "d")
        assert folder.saves() == []
    async with player() as sultan:
        await sultan.press("b", "<enter>", "<enter>")
        assert sultan.table.actor.name == "Zahra"


@playing
async def test_a_failing_disk_is_said_and_quitting_asks(table, home, tmp_path):
    async with player(table("djinn")) as sultan:
        shutil.rmtree(home)
        await sultan.press("n")
        assert "NOT SAVED  its folder is missing" in await sultan.sees()
        await sultan.press("q")
        assert "Save in another place" in await sultan.sees() and sultan.app.return_code is None
        await sultan.press("<enter>", "<enter>")
    assert shown(tmp_path / "t.json")["turn"] == "Drake"


@playing
async def test_the_app_retries_by_itself(table, home, monkeypatch):
    monkeypatch.setattr("djinn_tui.ui.screens.table.screen.RETRY", 0.01)
    async with player(table("djinn")) as sultan:
        shutil.rmtree(home)
        await sultan.press("n")
        home.mkdir()
        for _ in range(200):
            if "NOT SAVED" not in await sultan.sees():
                break
    assert shown("t")["turn"] == "Drake"


@playing
async def test_the_app_and_djinn_do_take_turns(table):
    async with player(table("swordplay")) as sultan:
        djinn("do", "t", "next")
        sultan.table_screen.dispatcher.catch_up()
        await sultan.press("n")
    assert shown("t")["round"] == 3


@playing
async def test_the_command_line_completes_recalls_and_asks_for_missing_dice(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press(":", "att", "<tab>", "Ha", "<tab>", "Rsh", "<enter>")
        assert "Did you mean Rashid?" in await sultan.sees()
        await sultan.press(":", "<up>", "<ctrl+w>", "R", "<tab>", "dice=61", "<enter>")
        assert "Hassan's lower die for Strength" in await sultan.sees()
        await sultan.press("61")
        assert sultan["Rashid"].scratches == 1


@playing
async def test_every_recovery_timer_stays_in_sight_in_a_crowd(table):
    crowd = ["add G guard count=20", 'scratch "G 12"', "next", 'scratch "G 20"', "countdown Dawn 4"]
    async with player(table("swordplay", *crowd)) as sultan:
        screen = await sultan.sees()
        assert "6 left  G 12, G 20" in screen and "5 left  Dawn" in screen


@pytest.mark.parametrize(
    ("lines", "brief"),
    [
        (["condition foes dazzled rounds=2"], "dazzled on foes"),
        (["condition foes dazzled rounds=2", "add Late guard"], "dazzled on 21 of them"),
        (['condition "G 19" dazzled rounds=2'], "dazzled on G 19"),
    ],
)
@playing
async def test_a_condition_that_a_crowd_shares_is_one_timer(table, lines, brief):
    async with player(table("swordplay", "add G guard count=20", *lines)) as sultan:
        assert f"3 left  {brief} " in await sultan.sees()


@playing
async def test_a_tick_shows_without_colour(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("*", "<down>", " ")
        screen = await sultan.sees()
        assert "[ ] Hassan" in screen and "[x] Rashid" in screen


@playing
async def test_a_hidden_foe_acts_on_its_turn_by_the_key_that_the_prompt_names(table):
    async with player(table("djinn", "set Drake hidden=yes", "next")) as sultan:
        assert "Drake passes (hidden: t chooses a target)" in await sultan.sees()
        await sultan.press("t", "<enter>")
        assert "Drake attacks Zahra" in await sultan.sees()


def test_the_days_paper_is_cream_in_a_terminal_of_256_colours():
    ground = Color.parse(PALETTES["day"]["ground"]).downgrade(ColorSystem.EIGHT_BIT)
    assert ground.get_truecolor().hex == "#ffffd7"


@playing
async def test_a_run_can_be_stopped_and_its_quiet_stretch_opened(table):
    async with player(table("djinn", "set Drake limit=99 fire=1")) as sultan:
        await sultan.press("F", "<escape>")
        assert "Stopped by hand" in await sultan.sees() and winner_of(sultan.table) is None
        await sultan.press("u", "F", " ")
        assert winner_of(sultan.table) == "heroes"
        await sultan.press("l")
        rows = (await sultan.sees()).splitlines()[:-1]
        up = next(back for back, row in enumerate(reversed(rows)) if "▸" in row)
        await sultan.press(*["<up>"] * up, "<enter>")
        assert "▾ Nothing comes of" in await sultan.sees()


@playing
async def test_odds_theme_and_ascii_are_remembered(table):
    game = table("swordplay", "scratch Hassan")
    async with player(game, (120, 40)) as sultan:
        assert "%" in await sultan.sees()
        await sultan.press("%%", "<ctrl+p>", "theme", "<enter>", "<ctrl+p>", "ascii", "<enter>")
    assert Settings.load() == Settings("day", odds="off", ascii=True)
    async with player(game, (120, 40)) as sultan:
        for keys in ("", "a", "b", "t", "v", "o", "l"):
            await sultan.press(keys)
            await sultan.settle()
            screen = await sultan.sees()
            assert not PERCENT.search(screen) and screen.isascii(), screen
            await sultan.press(*["<escape>"] * bool(keys))


@playing
async def test_a_small_terminal_says_so_and_takes_no_blind_move(table):
    async with player(table("djinn"), (60, 20)) as sultan:
        await sultan.press("n")
        assert "too small" in await sultan.sees()
        await sultan.pilot.resize_terminal(80, 24)
        assert "Zahra attacks Drake" in await sultan.sees() and sultan.table.actor.name == "Zahra"


@playing
async def test_the_mouse_selects_and_presses(table):
    async with player(table("djinn")) as sultan:
        await sultan.pilot.click("Roster", offset=(10, 1))
        await sultan.press(">")
        await sultan.pilot.click("#prompt")
        await sultan.sees()
        await sultan.press()
        assert sultan["Drake"].hits >= 1 and sultan.table.actor.name == "Drake"


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_odd_names_show_as_typed_and_keep_columns_aligned(table, game):
    added = [f"add {quote(name)} guard" for name in ODD_NAMES]
    async with player(table(game, *added), (200, 60)) as sultan:
        for keys in ("", "t", "l"):
            await sultan.press(keys)
            screen = await sultan.sees()
            assert all(name in screen for name in ODD_NAMES)
            assert {cell_len(row) for row in screen.splitlines()} == {200}
            await sultan.press(*["<escape>"] * bool(keys))
        rows = [
            row
            for row in (await sultan.sees()).splitlines()
            if "○○ " in row and "Hassan" not in row
        ]
        assert len({cell_len(row[: row.index("○")]) for row in rows}) == 1 < len(rows)


# What the rules refuse in the stock fight.
NOT_NOW = {
    "djinn": set(),
    "swordplay": {"Heal the wounded", "Repair armour", "Give chase to one who got away"},
}


@playing
async def test_the_palette_has_its_list_when_it_first_comes_to_the_top(table, monkeypatch):
    listed = []

    def count(palette):
        listed.append(palette.query_one(CommandList).option_count)

    monkeypatch.setattr(Palette, "on_screen_resume", count)
    async with player(table("djinn")) as sultan:
        await sultan.press("<ctrl+p>")
        await sultan.settle()
        assert listed[0] > len(list(sultan.table_screen.offers()))  # The app adds its own.


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_everything_in_the_palette_does_something_and_has_a_way_back(table, game):
    opened = table(game, "hit Zahra" if game == "djinn" else "scratch Hassan", "next", "undo")
    start, refused = opened.file.path.read_bytes(), set()
    async with player(opened) as sultan:
        app, table_screen, session = sultan.app, sultan.table_screen, sultan.session

        def state():
            shown = [text for text, role in table_screen.prompt.message if role != "bad"]
            passing = app.screen, session.run, table_screen.prompt.question, shown
            return passing, opened.save.revision, repr(app.services.settings)

        titles = [offer.title for offer in table_screen.offers() if offer.key not in ("q", "H")]
        assert not [title for title in titles if title.startswith(("Select", "Scroll"))]
        for title in [*titles, "Theme: night or day", "Plain ASCII on or off"]:
            opened.file.path.write_bytes(start)
            table_screen.dispatcher.attempt(session.catch_up)
            before = state()
            await sultan.press("<ctrl+p>")
            app.gate.admit(events.Paste(title))
            await sultan.press("<enter>")
            assert not isinstance(app.screen, CommandPalette), title
            refused |= {title} if state() == before else set()
            while any(state()[0][1:3]) or app.screen is not table_screen or session.waiting:
                await sultan.press("<escape>")
    assert refused == NOT_NOW[game]


NAMED = "enter escape tab up down left right backspace home end pageup ctrl+p ctrl+r delete f5"
MASH = [f"<{key}>" for key in NAMED.split()] * 2 + ["<escape>", "<enter>", " "] * 6
MASH += [
    *'123456789.:+-?%"[/é',
    *(v.key for s in SCREENS.values() for v in s.ACTIONS if len(v.key) == 1 and v.key != "q"),
]


@pytest.mark.parametrize("start", ["home", "djinn", "swordplay", "empty", "watch", "tale"])
@playing
async def test_mashing_keys_and_resizing_breaks_nothing(table, home, start, request):
    rng = Random(f"{start}{request.config.getoption('--mash-seed')}")
    game = {
        "home": lambda: None,
        "empty": lambda: Sultan("swordplay").on_disk(home / "t.json"),
        "watch": lambda: table("djinn"),
        "tale": lambda: table(rng.choice([*FIGHTS]), "end", "tale"),
    }.get(start, lambda: table(start, f"add {quote(ODD_NAMES[1])} captain"))()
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


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_space_offers_a_lone_runner_the_way_back(table, game):
    async with player(table(game, "hand foes")) as sultan:
        await sultan.press("f.")
        screen = await sultan.sees()
        assert "until someone returns" in screen and "returns (or E ends the encounter)" in screen
        await sultan.press(" ")
        assert sultan.table.characters[0].status == "fighting"


@playing
async def test_space_neither_attacks_the_hidden_nor_selects_the_dead(table):
    game = table("swordplay", "set Rashid hidden=yes", "set Hassan status=slain", "add Layla hero")
    async with player(game) as sultan:
        assert "Begin round 2" in await sultan.sees()
        assert sultan.session.selected.name != "Hassan"


@playing
async def test_long_names_keep_their_numbers_and_the_prompt_its_die(home):
    name = "Abu al-Hasan Ali ibn Muhammad ibn Abd al-Karim the Tall"
    game = Sultan("swordplay", f'add "{name}" foe count=3', "add H hero", "start").on_disk(
        home / "t.json"
    )
    async with player(game) as sultan:
        assert "… 1's lower die for Skill" in await sultan.sees()
        for keys in ("", "t"):
            await sultan.press(keys)
            screen = await sultan.sees()
            assert "… 2" in screen and "… 3" in screen


@playing
async def test_a_dozen_timers_keep_their_names_in_a_small_terminal(table):
    firsts = ["Zubayd", "Haruna", "Masrur", "Jafara", "Dunyaz", "Budura"]
    names = [f"{first} al-Rashid" for first in firsts]
    commands = [
        c
        for n in names
        for c in (f'add "{n}" foe count=2', f'scratch "{n} 1"', f'scratch "{n} 2"', "next")
    ]
    async with player(table("swordplay", *commands, "countdown Dawn 2")) as sultan:
        screen = await sultan.sees()
        assert all(screen.count(name[:4]) >= 2 for name in names) and "3 left  Dawn" in screen


@playing
async def test_on_the_apps_move_the_keys_still_act_for_the_player(table):
    game = table("swordplay", "add Bow archer", "hand foes", "attack Hassan Rashid dice=1+")
    async with player(game) as sultan:
        assert "Bow shoots at Hassan" in await sultan.sees()
        await sultan.press("y")
        assert (sultan["Hassan"].status, sultan["Bow"].status) == ("yielded", "fighting")
