"""A tale, played by its keys."""

import shutil

import pytest

from djinn_rules.tales.state import tales_of
from djinn_tui.session import sidecar
from djinn_tui.session.game import OpenGame
from tests.keyboard import player, playing
from tests.kit import FIXTURES, Sultan

ZAHRA = "add Zahra djinn fire=4 sand=1 stone=1 glass=3 wish=3"


def wells(home):
    return Sultan("djinn", ZAHRA, "tale wells").on_disk(home / "t.json")


def prose(step):
    return [fact.text for fact in step.facts if fact.event == "tale-text"]


async def read_on(solo):
    """Every page up to the choices, as one line."""
    pages = [await solo.sees()]
    while "read on" in pages[-1]:
        assert "Goal:" not in pages[-1] and len(pages) < 40
        await solo.press(" ")
        await solo.settle()
        pages.append(await solo.sees())
    return " ".join(row[:-1] for page in pages for row in page.splitlines()).split()


def holds(words, paragraph):
    return " ".join(paragraph.split()) in " ".join(words)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@playing
async def test_no_paragraph_goes_by_unseen(home, size):
    async with player(wells(home), size) as solo:
        for keys in ([], ["1", "3"], ["4"]):
            await solo.press(*keys)
            await solo.settle()
            words = await read_on(solo)
            assert all(holds(words, each) for each in prose(solo.session.recent(1)[0]))
            assert "Goal:" in words


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@playing
async def test_end_typed_ahead_shows_the_last_page_with_the_choices(size):
    async with player(size=size) as solo:
        await solo.press("s", "<enter>", "<end>")
        await solo.settle()
        last_words = prose(solo.session.recent(1)[0])[-1].split()[-2:]
        assert " ".join(last_words) in await solo.sees()


@playing
async def test_a_paragraph_taller_than_the_screen_is_paged(home):
    (home / "tales").mkdir()
    long = " ".join(f"w{number}" for number in range(500))
    gate = (FIXTURES / "gate.toml").read_text("utf-8")
    gate = gate.replace("A scout is on the road.", f"{'* ' * 900}\\n\\n{long}")
    (home / "tales" / "gate.toml").write_text(gate, "utf-8")
    async with player(Sultan("djinn", ZAHRA, "tale the gate").on_disk(home / "t.json")) as solo:
        await solo.settle()
        assert {*long.split()} <= {*await read_on(solo)}


@playing
async def test_nothing_is_chosen_blind_or_by_one_space_too_many(home):
    async with player(wells(home)) as solo:
        await solo.settle()
        await solo.press("1")
        assert "more to read" in await solo.sees() and not solo.session.waiting
        await solo.press("<end>", " ", " ", " ", " ")
        assert solo.table.scene == "The Cistern Steps" and not solo.session.waiting
        await solo.press("<enter>", "3")
        assert "under Glass 4 (3 + 1 as this is an easier test)" in await solo.sees()
        await solo.press("<end>")
        assert "You have: Maryam" in await solo.sees()
        await solo.press("u", "U")
        assert "You choose: Work out" in await solo.sees()
        await solo.press("<end>", "2", "6")
        assert "Press on" in await solo.sees() and solo["Dawud"].auto


@playing
async def test_the_place_is_kept_through_the_oracle_and_a_resize(home):
    async with player(wells(home)) as solo:
        await solo.settle()
        await solo.press("o", "Is he asleep?", "<enter>")
        await solo.settle()
        seen = await solo.sees()
        assert "The oracle" in seen and "The tale begins" in seen and "Goal:" not in seen
        await solo.press("u")
        assert "The tale begins" in await solo.sees()
        await solo.press("U", " ")
        await solo.pilot.resize_terminal(100, 28)
        await solo.settle()
        words = [*seen.split(), *await read_on(solo)]
        assert all(holds(words, each) for each in prose(solo.session.recent(2)[1])[-3:])


@playing
async def test_the_place_is_kept_through_a_restart(home):
    async with player(wells(home)) as solo:
        await solo.settle()
        await solo.press(" ", " ")
        seen = await solo.sees()
    sidecar.of.cache_clear()
    async with player(OpenGame.open(home / "t.json")) as solo:
        await solo.settle()
        assert await solo.sees() == seen and "The tale begins" not in seen


@playing
async def test_a_conflict_waits_on_the_players_own_turn(home):
    lines = (ZAHRA, "tale wells", "choose 1 dice=6", "set Zahra glass=1")
    async with player(Sultan("djinn", *lines).on_disk(home / "t.json")) as solo:
        await solo.settle()
        await solo.press("<end>")
        for keys in ("11", "66", "66"):  # The fight and a poor initiative, and then two misses.
            await solo.press(*keys)
            await solo.settle()
            assert solo.table.actor.name == "Zahra" and "or type" in await solo.sees()
        assert solo.table.round >= 3


@playing
async def test_real_dice_go_on_from_round_to_round(home):
    lines = ("add H hero skill=4 strength=4", "tale voice", "choose 1", "choose 2")
    game = Sultan("swordplay", *lines, "set H skill=7", "set Layth strength=6 skill=1")
    async with player(game.on_disk(home / "t.json")) as solo:
        await solo.press("61" * 3)  # H wins each contest of Skill, and loses that of Strength.
        exchanges = [f for s in solo.session.recent(9) for f in s.facts if f.event == "exchange"]
        own = [roll.die for fact in exchanges for roll in fact.rolls if roll.who == "H"]
        assert own == [6, 1] * 3 and solo.table.round == 4


@playing
async def test_one_space_too_many_at_the_end_only_offers_another_tale(home):
    game = Sultan("djinn", ZAHRA, "tale wells", "choose 1 dice=6", "choose 1 dice=1")
    game.play("end")
    while game.table.in_tale:
        game.play("end" if game.table.running else "choose 1")
    async with player(game.on_disk(home / "t.json")) as solo:
        await solo.settle()
        await solo.press("<end>", "e", "<right>", "<down>", "<right>", "<enter>")
        assert "1 point to spend, not 2" in await solo.sees()
        await solo.press("<escape>", " ", " ")
        assert "A new tale" in await solo.sees() and not solo.table.in_tale


def at_the_gate(home, *lines):
    (home / "tales").mkdir()
    shutil.copy(FIXTURES / "gate.toml", home / "tales")
    game = Sultan("swordplay", "add H hero skill=4 strength=4 grace=4", "tale the gate", *lines)
    return game.on_disk(home / "t.json")


@playing
async def test_the_keys_act_for_the_hero_between_the_apps_own_moves(home):
    lines = ("choose 1", "choose 1", "set Harun skill=4 strength=4", "attack H Harun dice=33")
    async with player(at_the_gate(home, *lines)) as solo:
        assert solo.session.next.who.name == "Nur"
        await solo.press("y ")
        assert (solo["H"].status, solo["Nur"].status) == ("yielded", "fighting")


@playing
async def test_a_runner_is_let_go_by_space_and_chased_by_a_key_of_its_own(home):
    lines = ("choose 3", "scratch Sami", "flee Sami dice=61", "set Sami grace=1")
    async with player(at_the_gate(home, *lines)) as solo:
        await solo.settle()
        await solo.press("<end>", "6")
        shown = await solo.sees()
        assert "you may meet again" in shown and "100%" in shown and "G Give chase" in shown
        assert solo["Sami"].status == "away"
        await solo.press("G")
        await solo.settle()
        assert solo.table.round > 1
        await solo.press("u", "<end>", " ")
        assert not solo.table.running


@playing
async def test_ending_a_fight_that_the_hero_has_fled_asks_first(home):
    async with player(at_the_gate(home, "choose 3", "set H status=away")) as solo:
        await solo.press("E")
        assert "will count as lost" in await solo.sees()


@playing
async def test_a_click_takes_a_choice(home):
    async with player(at_the_gate(home)) as solo:
        await solo.settle()
        await solo.pilot.click("#prompt", offset=(10, 2))
        await solo.settle()
        assert tales_of(solo.table).tale.holds == ("warned",)


@playing
async def test_a_wish_in_a_tale_needs_no_sultan(home):
    async with player(wells(home)) as solo:
        await solo.press("w", "<enter>", "1")
        assert (
            solo.app.screen is solo.table_screen
            and solo["Zahra"].conditions[0].name == "a blessing"
        )
        assert "The tale begins" in await solo.sees()


@playing
async def test_the_search_opens_the_log_at_what_it_found(home):
    game = wells(home)
    game.do_line("choose 1 dice=6")
    async with player(game) as solo:
        await solo.press("/", "tale begins", "<enter>")
        await solo.settle()
        assert "▶ The tale begins" in await solo.sees()


@playing
async def test_a_veteran_brings_their_prize_and_gets_a_tale_that_they_have_not_had(home):
    veteran = Sultan("djinn", ZAHRA, "condition Zahra Knot stone=1 until=lifted")
    for title in ("wells", "ash", "bell"):
        veteran.play(f"tale {title}", "end-story")
    veteran.play("set Zahra experience=3", "raise Zahra sand").on_disk(home / "t.json")
    async with player() as solo:
        await solo.press("s", "<down>", "<down>", "<left>", "<enter>")
        await solo.settle()
        assert solo.table.title == "The Tale of Zahra" and solo["Zahra"].experience == 2
        assert solo["Zahra"].stats == veteran["Zahra"].stats
        assert solo["Zahra"].conditions[0].shifts == {"stone": 1}
        assert tales_of(solo.table).script.title == "The Egg in the Granary"


@playing
async def test_a_tale_is_chosen_by_its_title(home):
    async with player(Sultan("djinn", ZAHRA).on_disk(home / "t.json")) as solo:
        await solo.press("N", "<right>", "<enter>")
        await solo.settle()
        assert tales_of(solo.table).script.title == "The Ash Road"
