import pytest

from djinn_tui.session.game import OpenGame
from djinn_tui.text.markup import spans
from djinn_tui.text.players import terminal
from djinn_tui.text.players.projection import players_view
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan


async def watched(sultan, path):
    game = OpenGame.open(sultan.on_disk(path).file.path)
    async with player(game, (100, 30), watching=True) as watcher:
        await watcher.press(" nu")
        assert OpenGame.open(path).table == sultan.table
        return await watcher.sees()


@playing
async def test_a_hidden_characters_turn_looks_like_no_such_character(home):
    cast = (*CONFLICT[:2], "start dice=62")
    without = Sultan("djinn", *cast, "next")
    lurking = Sultan("djinn", *cast, "add Ghul guard hidden=yes dice=4", "next")
    assert lurking.table.actor.name == "Ghul"
    expected = await watched(without, home / "a.json")
    assert await watched(lurking, home / "b.json") == expected
    assert await watched(lurking.play("attack Ghul Zahra dice=66"), home / "c.json") == expected


@pytest.mark.parametrize(
    ("game", "fight", "stronger"),
    [
        (
            "djinn",
            (*CONFLICT, "attack Zahra dice=166", "attack Drake dice=11"),
            "sand=4 fire=5 limit=9",
        ),
        ("swordplay", (*DUEL, "attack Hassan dice=6161"), "skill=5 strength=4 armour=sound"),
    ],
)
@playing
async def test_a_foes_numbers_make_no_difference_to_what_is_shown(home, game, fight, stronger):
    foe = fight[1].split()[1]
    plain = await watched(Sultan(game, *fight), home / "a.json")
    other = Sultan(game, *fight[:2], f"set {foe} {stronger}", *fight[2:], "note secret")
    other.play(
        "countdown Secret 3 hidden=yes", f"test {foe} fire" if game == "djinn" else "lie R H"
    )
    assert await watched(other, home / "b.json") == plain
    assert "●" in plain and foe in plain


@playing
async def test_a_foes_intentions_are_not_shown(home):
    sultan = Sultan("swordplay", *DUEL, "sneak Rashid Hassan dice=61", "flee Rashid later")
    screen = await watched(sultan.play("flee Hassan later"), home / "a.json")
    assert "opening" not in screen and screen.count("will flee") == 1


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (120, 40)])
@playing
async def test_the_cast_shows_from_the_start_and_through_a_later_layout(home, size):
    game = OpenGame.open(Sultan("swordplay", *DUEL).on_disk(home / "a.json").file.path)
    async with player(game, size, watching=True) as watcher:
        watcher.app.screen.log_view.refresh(layout=True)
        cast = (await watcher.sees()).partition("The dice")[0]
    assert "Hassan" in cast and "Rashid" in cast


@playing
async def test_those_who_have_attacked_are_ticked_off(home):
    sultan = Sultan("swordplay", *DUEL, "add Omar hero", "attack Hassan Rashid dice=6161")
    screen = await watched(sultan, home / "a.json")
    assert "✓ Hassan" in screen and "✓ Rashid" in screen and "  Omar" in screen


@pytest.mark.parametrize("rows", [4, 5, 6, 7])  # One sentence here takes four.
def test_the_story_never_begins_in_the_middle_of_a_sentence(home, rows):
    rounds = ("attack Hassan Rashid dice=1166", "next") * 4
    view = players_view(Sultan("swordplay", *DUEL, *rounds).on_disk(home / "a.json").save)
    told = terminal.story(view, 56, rows)
    assert 0 < len(told) <= rows and not spans.plain(told[0]).startswith(" ")


@pytest.mark.parametrize(("cells", "caption"), [(76, "Captain Rashid"), (36, "Captai…")])
def test_a_large_die_has_its_rollers_whole_name_if_there_is_room(home, cells, caption):
    lines = (DUEL[0], 'add "Captain Rashid" foe', "start", "attack Hassan Captain dice=6161")
    view = players_view(Sultan("swordplay", *lines).on_disk(home / "a.json").save)
    assert spans.plain(terminal.story(view, cells, 12)[3]).count(caption) == 2
