"""The footer, the palette and the help, which all follow from the actions."""

import pytest
from textual import events
from textual.command import CommandList, CommandPalette

from djinn_tui.ui.palette import Palette
from djinn_tui.ui.screens.duel import OWN
from djinn_tui.ui.screens.table.action import Action, bindings
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, FIGHTS, Sultan

# What the rules refuse in the stock fight.
NO_SCENE = {"Read the next passage to the players", "Scene's notes: show or hide them"}
NO_SAGA = "Retire the hero of a saga"
NOT_NOW = {
    "djinn": {*NO_SCENE, NO_SAGA, "Give chase when every foe has run"},
    "swordplay": {
        *NO_SCENE,
        NO_SAGA,
        "Heal the wounded",
        "Repair armour",
        "Give chase to one who got away",
    },
}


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
async def test_the_palette_can_be_paged_the_moment_that_it_opens(table):
    async with player(table("djinn")) as sultan:
        for _ in range(5):
            await sultan.press("<enter>", *["<pageup>", "<pagedown>"] * 5, "<escape>")
        assert not sultan.app.return_code and sultan.app.screen is sultan.table_screen


@pytest.mark.parametrize(("game", "fight"), [("djinn", CONFLICT), ("swordplay", DUEL)])
@playing
async def test_how_to_play_fits_one_screen(table, game, fight):
    async with player(table(game, *fight)) as sultan:
        await sultan.press("?")
        assert "In the app" in await sultan.sees() and not sultan.app.screen.page.max_scroll_y


@pytest.mark.parametrize("word", ["attack", "sword", "bonus", "stunt", "pass"])
@playing
async def test_the_palette_finds_the_words_that_a_sultan_tries(tmp_path, word):
    async with player(Sultan("swordplay", *DUEL).on_disk(tmp_path / "a.json")) as sultan:
        assert any(word in entry.title.lower() for entry in sultan.table_screen.offers())


@pytest.mark.parametrize("keys", [{"key": "n"}, {"key": "Q", "also": "r"}, {"key": "3"}])
def test_two_actions_cannot_share_a_key(keys):
    with pytest.raises(ValueError, match="More than one action"):
        bindings([*OWN, Action("trial", group="Fighting", title="Trial", act=print, **keys)])


@playing
async def test_the_palette_has_its_list_when_it_first_comes_to_the_top(fight, monkeypatch):
    listed = []

    def count(palette):
        listed.append(palette.query_one(CommandList).option_count)

    monkeypatch.setattr(Palette, "on_screen_resume", count)
    async with player(fight("djinn")) as sultan:
        await sultan.press("<ctrl+p>")
        await sultan.settle()
        assert listed[0] > len(list(sultan.table_screen.offers()))  # The app adds its own.


@pytest.mark.parametrize("game", FIGHTS)
@playing
async def test_everything_in_the_palette_does_something_and_has_a_way_back(fight, game):
    opened = fight(game, "hit Zahra" if game == "djinn" else "scratch Hassan", "next", "undo")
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
            while app.screen is not table_screen:  # It tells of the save that went backwards.
                await sultan.press("<escape>")
            before = state()
            await sultan.press("<ctrl+p>")
            app.gate.admit(events.Paste(title))
            await sultan.press("<enter>")
            assert not isinstance(app.screen, CommandPalette), title
            refused |= {title} if state() == before else set()
            while any(state()[0][1:3]) or app.screen is not table_screen or session.waiting:
                await sultan.press("<escape>")
    assert refused == NOT_NOW[game]
