"""What the screens show and leave out, and how their dialogs take keys."""

import re

import pytest

from djinn_tui.session.settings import Settings
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan

NAMES = [f"{first} al-Rashid" for first in ("Layla", "Budur", "Karim", "Hamza", "Zayda", "Nadir")]
MELEE = (
    *(
        f'add "{name}" captain side={"heroes" if at < 2 else "foes"}'
        for at, name in enumerate(NAMES)
    ),
    "start",
    *["auto round"] * 3,
)


@pytest.fixture
def table(home):
    return lambda game, *commands: Sultan(game, *commands).on_disk(home / "t.json")


def percentages(screen):
    return re.findall(r"\d+%", screen)


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
@playing
async def test_six_long_names_show_in_full_above_eight_lines_of_log(table, game):
    async with player(table(game, *MELEE)) as sultan:
        rows = (await sultan.sees()).splitlines()
        assert {len(name) for name in NAMES} == {15}
        assert all(any(name in row for row in rows[1:8]) for name in NAMES)
        assert sultan.table_screen.log_view.size.height >= 8 and "── Round 4 ─" in "".join(rows)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
@playing
async def test_odds_have_three_levels(table, game, size):
    async with player(table(game, *MELEE[:8]), size) as sultan:
        for keys in (" ", " ", "a", "b", "t", "v"):
            await sultan.press(keys)
            await sultan.settle()
            assert 1 <= len(percentages(await sultan.sees())) <= 3, keys
            await sultan.press(*["<escape>"] * (keys != " "))
        await sultan.press("%")
        await sultan.settle()
        assert "One to one" in await sultan.sees()
        await sultan.press("%")
        assert percentages(await sultan.sees()) == []


@pytest.mark.parametrize(("kept", "level"), [("true", "quiet"), ("false", "off")])
def test_odds_that_were_kept_as_a_switch(home, kept, level):
    (home / "settings.toml").write_text(f'theme = "day"\nodds = {kept}\n')
    assert Settings.load() == Settings("day", level)


@playing
async def test_a_lone_pair_have_one_figure(table):
    cast = ("add Layla hero strength=4 skill=4 grace=3", "add Mage sorcerer auto=yes", "start")
    async with player(table("swordplay", *cast)) as sultan:
        await sultan.press("%")
        await sultan.settle()
        screen = await sultan.sees()
        assert "heroes win" in screen and "One to one" not in screen


@playing
async def test_a_forecast_is_kept_until_something_changes(table):
    game = table("swordplay", *DUEL, "add G guard count=2")
    async with player(game) as sultan:
        await sultan.settle()
        first = sultan.table_screen.odds_panel.forecast
        await sultan.press("<down>", "<up>", "11", ":next", "<enter>")
        await sultan.settle()
        assert first and sultan.table_screen.odds_panel.forecast is first
        await sultan.press(">")
        await sultan.settle()
        assert sultan.table_screen.odds_panel.forecast.win["heroes"] < first.win["heroes"]


@playing
async def test_a_dead_child_costs_nothing_but_a_moment(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.settle()
        sultan.app.services.worker.child.kill()
        await sultan.press(">")
        await sultan.settle()
        assert sultan["Hassan"].scratches == 1 and "heroes win" in await sultan.sees()


@playing
async def test_with_no_child_at_all_only_the_odds_are_missing(table, monkeypatch):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    async with player(table("swordplay", DUEL[0])) as sultan:
        await sultan.press("J", "<enter>", " ")
        await sultan.settle()
        assert sultan.table.running and "heroes win" not in await sultan.sees()


@playing
async def test_extra_full_stops_stay_out_of_dialogs_and_space_takes_the_fate(table):
    game = table("swordplay", *DUEL, "set Hassan skill=6 strength=7", "set Rashid skill=1")
    async with player(game) as sultan:
        await sultan.press("." * 30)
        assert sultan.app.screen is sultan.table_screen and sultan.table.defeated
        await sultan.press(" ", "...")
        assert "Type to search" not in await sultan.sees()
        await sultan.press(" ", "...")
        assert sultan["Rashid"].status == "disarmed" and sultan.table.running


@playing
async def test_the_footer_and_the_palette_follow_the_moment(table):
    async with player(table("djinn", *CONFLICT[:2])) as sultan:

        async def footer():
            await sultan.settle()
            return (await sultan.sees()).splitlines()[-1]

        assert "bestiary" in await footer() and "roll on" not in await footer()
        await sultan.press("61")
        keys = await footer()
        assert all(word in keys for word in ("roll on", "wish", "help", "quit"))
        assert next(sultan.table_screen.offers()).title == "Roll until something happens"
        await sultan.press("1")
        assert "drop" in await footer()


@playing
async def test_the_palette_matches_loosely_and_opens_in_the_builder(table):
    async with player(table("djinn", *CONFLICT)) as sultan:
        await sultan.press("<ctrl+p>", "adchar", "<enter>")
        assert "Character builder" in await sultan.sees()
        await sultan.press("<ctrl+p>", "random", "<enter>", "<enter>", "3")
        assert len(sultan.table.characters) == 3


@playing
async def test_the_builder_stays_on_its_kind_and_edit_changes_it(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("aLayla", "<enter>", "<enter>", "aOmar", "<enter>", "<enter>")
        await sultan.press("aThug", "<enter>", "f", "<enter>", "a", "<enter>", "<enter>")
        assert [(who.name, who.kind, who.side) for who in sultan.table.characters] == [
            ("Layla", "hero", "heroes"),
            ("Omar", "hero", "heroes"),
            ("Thug", "foe", "foes"),
            ("Foe", "foe", "foes"),
        ]
        await sultan.press("e", "<up>", "m", "<enter>")
        assert (sultan["Layla"].kind, sultan["Layla"].limit) == ("monster", 3)


@playing
async def test_the_builder_folds_the_rest_and_puts_an_error_at_its_field(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("a")
        assert "Temper" not in await sultan.sees()
        await sultan.press("<up>", " ", "<down>", "<down>", "<down>", "bolt,zap", "<up>", "<enter>")
        await sultan.settle()
        rows = [row[:44] for row in (await sultan.sees()).splitlines()]
        at = next(at for at, row in enumerate(rows) if "▸ Spells" in row)
        assert "There is no spell" in rows[at + 1] and not sultan.table.characters


@playing
async def test_advice_that_arrives_as_the_builder_closes_is_harmless(table):
    async with player(table("djinn")) as sultan:
        await sultan.press("a")
        await sultan.settle()
        builder = sultan.app.screen
        await sultan.press("<escape>")
        await sultan.settle()
        assert not builder.form.is_attached and builder.notes.paint(40)


@playing
async def test_the_palette_can_be_paged_the_moment_that_it_opens(table):
    async with player(table("djinn")) as sultan:
        for _ in range(5):
            await sultan.press("<enter>", *["<pageup>", "<pagedown>"] * 5, "<escape>")
        assert not sultan.app.return_code and sultan.app.screen is sultan.table_screen


@playing
async def test_enter_accepts_a_suggestion(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.press("C", "<enter>", "T", "<enter>")
        assert sultan["Hassan"].conditions[0].name == "Dazzled"
        assert sultan.table.countdowns[0].name == "The guards arrive"


@playing
async def test_a_hero_of_ones_own_is_in_plain_sight():
    async with player() as solo:
        await solo.press("s")
        assert "build my own" in await solo.sees()
        await solo.press("<down>", "b", "<enter>", "Zahra", "<enter>", "<enter>")
        assert solo.table.characters[0].name == "Zahra" and solo.table.has_flavour


@pytest.mark.parametrize(("game", "fight"), [("djinn", CONFLICT), ("swordplay", DUEL)])
@playing
async def test_how_to_play_fits_one_screen(table, game, fight):
    async with player(table(game, *fight)) as sultan:
        await sultan.press("?")
        assert "In the app" in await sultan.sees() and not sultan.app.screen.page.max_scroll_y


@playing
async def test_text_is_edited_with_textuals_own_keys(table):
    async with player(table("swordplay", *DUEL)) as sultan:
        await sultan.press("m", "the gate", "<ctrl+left>", "old ", "<ctrl+c>", "<enter>")
        assert "Note: the old gate" in await sultan.sees()
        await sultan.press(":", "note ab")
        await sultan.pilot.click("Input", offset=(6, 0))
        await sultan.press("-", "<enter>")
        assert "Note: a-b" in await sultan.sees()


@playing
async def test_the_log_scrolls_and_its_text_can_be_copied(table):
    notes = [f"note Line {number}" for number in range(60)]
    async with player(table("swordplay", *DUEL, *notes)) as sultan:
        await sultan.press(*["<pageup>"] * 12)
        assert "Hassan joins" in await sultan.sees()
        await sultan.pilot.mouse_down("LogView", offset=(1, 0))
        await sultan.pilot.hover("LogView", offset=(7, 0))
        await sultan.pilot.mouse_up("LogView", offset=(7, 0))
        await sultan.press("<ctrl+c>")
        assert sultan.app.clipboard.startswith("Hassan") and sultan.app.is_running
