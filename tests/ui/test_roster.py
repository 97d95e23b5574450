"""The rows and the timers above the log."""

import re

import pytest
from rich.cells import cell_len

from djinn_tui.commands.language.words import quote
from tests.keyboard import player, playing
from tests.kit import DUEL, FIGHTS, ODD_NAMES, Sultan

NAMES = [f"{first} al-Rashid" for first in ("Layla", "Budur", "Karim", "Hamza", "Zayda", "Nadir")]
MELEE = (
    *(
        f'add "{name}" captain side={"heroes" if at < 2 else "foes"}'
        for at, name in enumerate(NAMES)
    ),
    "start",
    *["auto round"] * 3,
)


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
@playing
async def test_six_long_names_show_in_full_above_eight_lines_of_log(table, game):
    async with player(table(game, *MELEE)) as sultan:
        rows = (await sultan.sees()).splitlines()
        assert {len(name) for name in NAMES} == {15}
        assert all(any(name in row for row in rows[1:8]) for name in NAMES)
        assert sultan.table_screen.log_view.size.height >= 8 and "── Round 4 ─" in "".join(rows)


@playing
async def test_no_condition_is_dropped_from_a_narrow_row_without_a_mark(table):
    hexes = [f'condition Hassan "Long hex {n}" skill=-1 grace=-1 rounds=2' for n in range(6)]
    async with player(table("swordplay", *DUEL, "add Omar foe", *hexes)) as sultan:
        row = next(row for row in (await sultan.sees()).splitlines() if "Long hex" in row)
        assert row.count("(2 left)") + int(re.search(r"& (\d) more", row)[1]) == 6


@playing
async def test_every_recovery_timer_stays_in_sight_in_a_crowd(fight):
    crowd = ["add G guard count=20", 'scratch "G 12"', "next", 'scratch "G 20"', "countdown Dawn 4"]
    async with player(fight("swordplay", *crowd)) as sultan:
        screen = await sultan.sees()
        assert "6 left  G 12, G 20" in screen and "4 left  Dawn" in screen


@pytest.mark.parametrize(
    ("lines", "brief"),
    [
        (["condition foes dazzled rounds=2"], "dazzled on foes"),
        (["condition foes dazzled rounds=2", "add Late guard"], "dazzled on 21 of them"),
        (['condition "G 19" dazzled rounds=2'], "dazzled on G 19"),
    ],
)
@playing
async def test_a_condition_that_a_crowd_shares_is_one_timer(fight, lines, brief):
    async with player(fight("swordplay", "add G guard count=20", *lines)) as sultan:
        assert f"2 left  {brief} " in await sultan.sees()


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_odd_names_show_as_typed_and_keep_columns_aligned(fight, game):
    added = [f"add {quote(name)} guard" for name in ODD_NAMES]
    async with player(fight(game, *added), (200, 60)) as sultan:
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
async def test_a_dozen_timers_keep_their_names_in_a_small_terminal(fight):
    firsts = ["Zubayd", "Haruna", "Masrur", "Jafara", "Dunyaz", "Budura"]
    names = [f"{first} al-Rashid" for first in firsts]
    commands = [
        c
        for n in names
        for c in (f'add "{n}" foe count=2', f'scratch "{n} 1"', f'scratch "{n} 2"', "next")
    ]
    async with player(fight("swordplay", *commands, "countdown Dawn 2")) as sultan:
        screen = await sultan.sees()
        assert all(screen.count(name[:4]) >= 2 for name in names) and "2 left  Dawn" in screen


@pytest.mark.parametrize("crowd", [1, 20])
@playing
async def test_a_condition_leaves_the_target_and_the_armour_on_the_row(table, crowd):
    cast = ("add Layla hero armour=sound", "add Omar hero", f"add Guard guard count={crowd}")
    blow = (
        "start",
        "attack Layla dice=1616",
        'condition Layla "Sand in the eyes" skill=-1 rounds=2',
    )
    async with player(table("swordplay", *cast, *blow)) as sultan:
        screen = await sultan.sees()
        row = next(row for row in screen.splitlines() if "Layla" in row)
        assert "⇄ Guard" in row and "armour" in row and "Sand in the eyes" in screen
        await sultan.pilot.click("Roster", offset=(10, 1 if crowd > 1 else 2))
        await sultan.sees()
        assert sultan.session.selected.name == "Omar"


@playing
async def test_only_a_side_that_the_kind_belies_is_named(fight):
    men = (f"add {name} man fire=3 sand=2 stone=2 glass=2" for name in ("Idris", "Thug"))
    async with player(
        fight("djinn", *men, "set Thug side=foes", "copy Drake", "set Drake side=heroes")
    ) as sultan:
        (row,) = (row for row in (await sultan.sees()).splitlines() if "side:" in row)
        assert "Drake " in row and "side: heroes" in row
