"""A solo fight's clock and stunts, the courses that it offers, and how it is told."""

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_rules.tales import offers
from djinn_rules.tales.state import tales_of
from djinn_saves.format import codec
from djinn_tui.session.waits import dilemma
from tests.keyboard import player, playing
from tests.kit import FIXTURES, Sultan, djinn

HEROES = {
    "djinn": "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hero hero skill=4 strength=4 grace=4 bearing=3",
}
NUMBERS = {
    "djinn": "set Harun fire=3 sand=3 stone=3 glass=3",
    "swordplay": "set Harun skill=4 strength=4 grace=2 bearing=3 armour=none",
}
WINS, FAILS = {"djinn": "16", "swordplay": "61"}, {"djinn": "61", "swordplay": "16"}
GATE = (FIXTURES / "gate.toml").read_text(encoding="utf-8")
LOST = r"[if beaten] Beaten.\n\n[if ran] Ran.\n\n[if too late] Late."
WON = r"[if by stunt] Talked round.\n\n[else] Knocked down."
WATCH = 'watch = { name = "Watchman", about = "on his round", like = "guard" }'


@pytest.fixture
def fight(home):
    """The fight with Harun, one to one, with a clock and a stunt."""
    (home / "tales").mkdir()

    def begin(game="swordplay", rounds=9, threat="", prize="harm", cost="stall"):
        stakes = f"""lose = {{ text = "{LOST}", to = "ruin" }}
clock = {{ name = "Curfew", rounds = {rounds}, text = "The horn blows."{threat} }}
[[scenes.gate.choices.stunts]]
text = "Call his mother"
way = "talk"
prize = "{prize}"
cost = "{cost}"
win = "She comes."
lose = "She sleeps."
"""
        tale = GATE.replace('lose = { text = "It does not open.", to = "ruin" }', stakes)
        tale = tale.replace("It opens.", WON).replace("[things]", f"{WATCH}\n[things]")
        (home / "tales" / "gate.toml").write_text(tale, "utf-8")
        road = ("choose 3", "yield Sami", "end")
        first = "choose 1 dice=61" if game == "djinn" else "choose 1"
        return Sultan(game, HEROES[game], "tale the gate", *road, first, NUMBERS[game])

    return begin


def after_rounds(sultan, rounds):
    while sultan.table.round <= rounds and sultan.table.clock:
        sultan.play("next")
    return sultan


def prospects(sultan):
    return {o.course.way: o.course.prospect for o in dilemma(sultan.table).options if o.course}


def courses(sultan):
    return {way: prospect.win for way, prospect in prospects(sultan).items()}


@pytest.mark.parametrize("game", GAMES)
def test_the_clock_is_a_countdown_and_the_fight_is_lost_when_it_runs_out(fight, game):
    sultan = fight(game, rounds=3)
    assert sultan.view["countdowns"] == [
        {"name": "Curfew", "ends_after_round": 3, "rounds_left": 3}
    ]
    assert not after_rounds(sultan, 2).view["winner"]
    assert "The horn blows." in after_rounds(sultan, 3).said
    assert "Late." in sultan.play("end").said and "Beaten." not in sultan.said
    assert sultan.view["tale"]["ending"] == "ruin"


@pytest.mark.parametrize("game", GAMES)
def test_a_clock_may_bring_help(fight, game):
    sultan = after_rounds(fight(game, rounds=2, threat=', brings = "watch"'), 2)
    assert sultan["Watchman"].side == "foes" and not sultan.view["winner"]


def test_a_clock_may_bring_a_setback_though_the_fight_is_won(fight):
    sultan = after_rounds(fight(rounds=2, threat=', gain = "warned"'), 2)
    assert "Harun heard you." in sultan.play("yield Harun", "end").said
    in_time = fight(rounds=2, threat=', gain = "warned"').play("yield Harun", "end")
    assert "Harun heard you." not in in_time.said


@pytest.mark.parametrize(
    ("how", "told"), [("set Hero status=away", "Ran."), ("set Hero status=disarmed", "Beaten.")]
)
def test_an_outcome_knows_how_the_fight_was_lost(fight, how, told):
    said = fight().play(how, "end").said
    assert [word for word in ("Ran.", "Beaten.", "Late.") if word in said] == [told]


def test_a_stunt_shows_its_chance_by_the_rules(fight):
    # Bearings are equal. The lower dice tie in 286 throws of 1,296, and half the rest win.
    assert fight().view["tale"]["stunts"] == [
        "Call his mother (Bearing 39% to give a scratch. Failing costs your next attack too)"
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_stunt_works_once_and_undo_gives_it_back(fight, game):
    sultan = fight(game).play(f"try 1 dice={WINS[game]}")
    assert "She comes." in sultan.said and sultan["Harun"].harm == 1
    assert sultan.view["tale"]["stunts"] == [] and sultan.view["tale"]["choices"] == []
    assert codec.decode(b" " + sultan.raw).table == sultan.table
    with pytest.raises(Refusal, match="no stunt"):
        sultan.play("try 1")
    assert len(sultan.play("undo").view["tale"]["stunts"]) == 1


@pytest.mark.parametrize("game", GAMES)
def test_each_prize_and_each_cost(fight, game):
    def tried(dice, **stunt):
        return fight(game, **stunt).play(f"try 1 dice={dice[game]}")

    assert tried(WINS, prize="time").table.clock.ends_after_round == 12  # A third of 9 more.
    assert tried(FAILS, cost="time").table.clock.ends_after_round == 6
    assert tried(WINS, prize="yield").view["winner"] == "heroes"
    assert tried(FAILS, cost="defeat").view["winner"] == "foes"
    assert tried(FAILS, cost="harm")["Hero"].harm == 1
    assert set(tried(WINS, prize="weaken")["Harun"].conditions[0].shifts.values()) == {-1}
    assert set(tried(FAILS, cost="hearten")["Harun"].conditions[0].shifts.values()) == {1}


@pytest.mark.parametrize("game", GAMES)
def test_an_outcome_knows_whether_a_stunt_won_the_fight(fight, game):
    def ending(prize, dice, *more):
        return fight(game, prize=prize).play(f"try 1 dice={dice[game]}", *more, "end").said

    assert "Talked round." in ending("yield", WINS)
    assert "Knocked down." in ending("yield", FAILS, "set Harun status=yielded")
    assert "Knocked down." in ending("time", WINS, "set Harun status=yielded")
    fallen = "out" if game == "djinn" else "slain"
    assert "Knocked down." in ending("yield", WINS, f"set Harun status={fallen}")


def test_a_stunt_that_settles_the_fight_either_way_is_worth_its_own_chance(fight):
    assert courses(fight(prize="yield", cost="defeat"))["stunt"] == pytest.approx(505 / 1296)


def test_a_stunt_that_would_come_too_late_is_worth_nothing(fight):
    assert courses(fight(rounds=1, prize="yield").play("pass Hero"))["stunt"] == 0


def test_running_to_recover_pays_only_while_the_clock_allows(fight):
    short = courses(fight(rounds=6).play("scratch Hero"))
    long = courses(fight(rounds=60).play("scratch Hero"))
    assert long["flee"] > long["press on"] and short["flee"] < 0.05 < short["press on"]


def test_the_chance_of_running_allows_for_a_chase(fight):
    running = [
        courses(fight(rounds=60).play("scratch Hero", f"set Harun temperament=bold grace={n}"))
        for n in (1, 7)
    ]
    assert running[0]["flee"] > running[1]["flee"] + 0.05


def test_a_hero_who_presses_on_is_not_asked_again_in_the_same_peril(fight):
    sultan = fight(rounds=60).play("scratch Hero", f"try 1 dice={FAILS['swordplay']}")
    # He wins every contest of Skill, and no blow of his can scratch.
    sultan.play("set Hero skill=7 strength=1", "set Harun skill=1 strength=7")
    assert sultan.play("fight-on").table.round > 5


def test_running_takes_as_long_in_a_late_round_as_in_the_first(fight):
    def running(quiet):
        sultan = after_rounds(fight(rounds=12 + quiet), quiet)
        return courses(sultan.play("scratch Hero", "target Harun Hero"))["flee"]

    assert running(5) == pytest.approx(running(0))


@pytest.mark.parametrize("crowd", [[], ["add Thug guard"]])
def test_every_win_is_in_time_where_the_clock_loses_the_fight(fight, crowd):
    for prospect in prospects(fight(rounds=20).play(*crowd, "scratch Hero")).values():
        assert prospect.in_time == pytest.approx(prospect.win)


def test_a_hero_who_is_caught_loses_the_attack_of_that_round(fight):
    sultan = fight(rounds=20).play("flee Hero", "next")
    sultan.play("set Harun grace=7", "set Hero grace=1", "chase Harun Hero")
    assert sultan["Hero"].status == "fighting" and sultan.table.spent(sultan["Hero"])


def test_a_foe_who_hides_is_out_of_a_stunts_reach(fight):
    sultan = fight().play("set Harun hidden=yes")
    with pytest.raises(Refusal):
        sultan.play("try 1")


def test_djinn_offers_no_flight_since_hits_do_not_fade(fight):
    sultan = fight("djinn").play("hit Hero", "hit Hero")
    assert set(courses(sultan)) == {"press on", "wish", "stunt"}


@pytest.mark.parametrize("spread", ["3 1 1 2 5", "2 2 2 2 4", "4 1 3 1 3"])
@pytest.mark.parametrize("title", ["bell", "wells", "ash", "egg"])
def test_a_blessing_never_lowers_a_chance(title, spread):
    stats = zip(GAMES["djinn"].stats, spread.split(), strict=True)
    sultan = Sultan("djinn", "add Z djinn " + " ".join(map("=".join, stats)), f"tale {title}")
    for _ in range(3):
        plain = [offers.chance(sultan.table, each) for each in offers.offers(sultan.table)]
        table = sultan.play("wish Z blessing dice=1").table
        blessed = {each.place: offers.chance(table, each) for each in offers.offers(table)}
        before = offers.offers(sultan.play("undo").table)
        for offer, chance in zip(before, plain, strict=True):
            assert blessed.get(offer.place, 1) >= chance
        sultan.play(f"choose {next(n for n, o in enumerate(before, 1) if o.choice.way != 'wish')}")
        if sultan.table.running:
            sultan.play("end")


def test_a_fight_with_a_stunt_is_a_few_true_sentences_of_the_chronicle(fight, home):
    fight().play("try 1 dice=61", "yield Harun", "end").on_disk(home / "t.json")
    story = djinn("export", "t").stdout
    assert "call his mother" in story.partition("Fight Harun.")[2].lower()
    assert not [word for word in ("bench", "joins the", "Cleared", "app:") if word in story]


@playing
async def test_a_stunt_is_one_key_and_takes_real_dice(fight, home):
    async with player(fight().on_disk(home / "t.json")) as solo:
        await solo.settle()
        await solo.press("<end>")
        assert "In 9 rounds, the fight is lost" in await solo.sees()
        await solo.press("7")
        assert solo.session.die.owed.who.name == "Hero"
        await solo.press("6")
        assert tales_of(solo.table).stakes.tried == (1,)
