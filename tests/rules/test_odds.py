import csv
import json
from fractions import Fraction
from math import sqrt
from statistics import fmean

import pytest
from attrs import evolve

from djinn_rules.core.stunt import Stunt
from djinn_rules.core.verdict import winner_of
from djinn_rules.djinn import chances as chances_of_djinn
from djinn_rules.djinn.characters import legal_spreads
from djinn_rules.games import GAMES, game_of
from djinn_rules.odds.duel import duel as solve_duel
from djinn_rules.odds.forecast import simulate
from djinn_rules.odds.sketch import Chance, finish
from djinn_rules.swordplay import chances as chances_of_swordplay
from djinn_rules.swordplay import scratches, stunts
from djinn_rules.swordplay.advice import win_by_running
from djinn_tui.background import jobs
from scripts import icepool_duels
from scripts.quests import played
from tests.kit import CONFLICT, DUEL, ROOT, Sultan, chances, djinn
from tests.rules.every_die import chance_of, heroes_win

with (ROOT / "tests/scenarios/odds.csv").open() as file:
    KNOWN = list(csv.DictReader(file))


def duel(sultan):
    return finish(jobs.exact_duel(sultan.table, *sultan.table.characters[:2]))


def forecast(sultan):
    return finish(jobs.full_forecast(sultan.table))


@pytest.mark.parametrize("row", KNOWN, ids=range(len(KNOWN)))
def test_known_odds_match_as_fractions(row):
    djinn("new", "t", "--game", row["game"], *(["--rule", row["rule"]] if row["rule"] else []))
    djinn("do", "t", f"add A {row['a']}", f"add B {row['b']}")
    expected = {key: row[key] or None for key in ("attack", "win", "lose", "stalemate", "rounds")}
    assert json.loads(djinn("odds", "t", "A", "B", "--json").stdout) == expected
    whole = json.loads(djinn("odds", "t", "--json").stdout)
    assert whole["exact"] and whole["win"]["heroes"] == pytest.approx(Fraction(row["win"]))


def test_random_duels_agree_with_icepool():
    for pairing in icepool_duels.pairings(40, seed=1):
        sultan = Sultan(pairing.game, *pairing.commands, **pairing.rules)
        assert duel(sultan).win == icepool_duels.chance_that_a_wins(pairing), pairing


def scratched(name):
    return lambda play: any(f.event == "scratch" and f.who == name for f in play.facts)


def escapes(play):
    return play.table.characters[0].status == "away"


def outcome(word):
    return lambda play: play.outcome == word


@pytest.mark.parametrize("under", ["strict", "inclusive"])
@pytest.mark.parametrize(
    ("command", "events"),
    [
        ("attack Zahra Drake", [lambda play: play.table.characters[1].hits]),
        ("test Zahra wish", [outcome("hit")]),
        ("contest Zahra fire Drake stone", [outcome("hit")]),
        ("wish Zahra blessing", [outcome("granted"), outcome("failed")]),
        ("wish Zahra curse", [outcome("granted"), outcome("back-handed"), outcome("failed")]),
    ],
)
def test_the_prompts_chances_agree_with_every_die_in_djinn(under, command, events):
    table = Sultan("djinn", *CONFLICT, "condition Drake Slow sand=-1", under=under).table
    assert chances(table, command) == [chance_of(table, command, e) for e in events]


@pytest.mark.parametrize(
    ("roll", "before", "command", "events"),
    [
        (
            "low",
            "set Hassan mounted=yes",
            "attack Hassan",
            [scratched("Rashid"), scratched("Hassan")],
        ),
        ("d6", "equip Hassan weapon=bow", "attack Hassan", [scratched("Rashid")]),
        ("low", "target Rashid Hassan", "flee Hassan", [lambda p: not scratched("Hassan")(p)]),
        ("sum", "set Hassan armour=sound", "test Hassan grace 11", [outcome("hit")]),
        ("sum", "next", "contest Hassan skill Rashid grace", [outcome("win"), outcome("lose")]),
        ("low", "next", "cast Hassan bolt", [scratched("Rashid"), scratched("Hassan")]),
        ("low", "next", "hide Hassan", [outcome("win")]),
        (
            "sum",
            "set Rashid scratches=1",
            "scratch Rashid Rashid2",
            [
                lambda p, s=s: p.table.characters[1].status == s
                for s in ("slain", "wounded", "defeated")
            ],
        ),
    ],
)
def test_the_prompts_chances_agree_with_every_die_in_swordplay(roll, before, command, events):
    table = Sultan("swordplay", *DUEL, "add Rashid2 hero skill=3", before, roll=roll).table
    assert chances(table, command) == [chance_of(table, command, e) for e in events]


BRINK = ("set Hassan scratches=1", "set Rashid scratches=1")
PLAYED_OUT = {
    "actions, mid-turn": (
        "djinn",
        {},
        "set Drake actions=2 hits=1",
        "next",
        "attack Drake dice=66",
    ),
    "a timed condition": ("djinn", {"under": "inclusive"}, "condition Zahra Weak fire=-2 rounds=1"),
    "armour": ("swordplay", {"damaged_armour": "falls-off"}, *BRINK, "set Rashid armour=sound"),
    "a bow": ("swordplay", {"roll": "d6"}, *BRINK, "equip Rashid weapon=bow"),
    "a horse": ("swordplay", {}, "set Rashid scratches=1", "set Hassan mounted=yes"),
    "an attack spent": ("swordplay", {}, *BRINK, "cast Hassan bind Rashid dice=11"),
    "scratched this round": ("swordplay", {}, "scratch Rashid", "set Hassan scratches=1"),
    "a caster named second": ("swordplay", {}, *BRINK, "set Rashid spells=bolt sorcery=3"),
    "a caster": ("swordplay", {}, *BRINK, "set Hassan spells=bolt sorcery=3"),
}


@pytest.mark.parametrize("name", PLAYED_OUT)
@pytest.mark.slow
def test_a_duels_odds_agree_with_every_die(name):
    game, rules, *commands = PLAYED_OUT[name]
    sultan = Sultan(game, *(CONFLICT if game == "djinn" else DUEL), *commands, **rules)
    odds = duel(sultan)
    assert (odds.win, odds.rounds) == heroes_win(sultan.table)


@pytest.mark.parametrize("weapon", ["sword", "bow"])
@pytest.mark.parametrize("bonus", ["Hassan 2", "Hassan 2 strength"])
@pytest.mark.slow
def test_a_forecast_spends_a_bonus_as_every_die_does(bonus, weapon):
    sultan = Sultan("swordplay", *DUEL, *BRINK, f"equip Rashid weapon={weapon}", roll="d6")
    result = forecast(sultan.play(f"bonus {bonus}"))
    assert (result.win["heroes"], result.rounds) == pytest.approx(heroes_win(sultan.table))


@pytest.mark.parametrize("feat", ["hide Rashid dice=61", "sneak Hassan Rashid dice=61"])
@pytest.mark.slow
def test_a_forecast_counts_stealth_as_every_die_does(feat):
    sultan = Sultan("swordplay", *DUEL, *BRINK, feat)
    result = forecast(sultan)
    assert (result.win["heroes"], result.rounds) == pytest.approx(heroes_win(sultan.table))


@pytest.mark.parametrize(("temperament", "ways"), [("bold", 11), ("impious", 11 + 9)])
def test_only_the_impious_turn_a_spectacular_defeat_into_a_death(temperament, ways):
    # With Skill 3, a lower die of 1 slays (11 of 36), and one of 4 or more is spectacular (9).
    result = forecast(Sultan("swordplay", *DUEL, f"set Rashid temperament={temperament}"))
    assert result.slain["Hassan"] == pytest.approx(result.win["foes"] * ways / 36)


@pytest.mark.parametrize("foe", ["sorcerer auto=yes", "bandit auto=yes", "bandit", "archer"])
def test_a_pair_alone_have_the_odds_of_their_forecast(foe):
    sultan = Sultan("swordplay", "add Layla hero strength=4 skill=4 grace=3", f"add Foe {foe}")
    layla, other = sultan.play("start").table.characters
    win = pytest.approx(forecast(sultan).win["heroes"])
    assert finish(jobs.matchup(sultan.table, layla, other)).duel.win == win
    assert finish(jobs.matchup(sultan.table, other, layla)).duel.lose == win
    # Only the app's own foes yield or run, and in `djinn odds A B` not even they.
    assert (duel(sultan).win == win) != other.auto


def test_initiative_rolled_each_round():
    sultan = Sultan(
        "djinn", *CONFLICT[:2], "set Zahra hits=2", "set Drake hits=2", initiative="each-round"
    )
    hit, first = Fraction(3 * 4 * 4, 216), Fraction(21, 36)  # Zahra wins a tie.
    assert duel(sultan).win == (first * hit + (1 - first) * (1 - hit) * hit) / (1 - (1 - hit) ** 2)


def test_an_exact_forecast_of_three_agrees_with_every_die():
    sultan = Sultan("djinn", *CONFLICT, "add Omar guard side=heroes dice=3", "set Drake hits=1")
    sultan.play("set Zahra hits=2")
    result = forecast(sultan)
    assert not result.margin
    assert (result.win["heroes"], result.rounds) == pytest.approx(heroes_win(sultan.table))


CROWDS = {
    "djinn": (
        *CONFLICT[:2],
        "add Omar guard side=heroes",
        "add B bandit auto=yes",
        "countdown Help 2 brings=scorpion",
    ),
    "swordplay": (
        *("add Hassan hero skill=5 strength=4 armour=sound", "add Layla rider side=heroes"),
        *(
            "add Mage sorcerer auto=yes",
            "add Archer archer",
            "countdown Help 2 brings=thug",
        ),
    ),
}


@pytest.mark.parametrize("game", CROWDS)
@pytest.mark.slow
def test_a_forecast_agrees_with_fights_played_by_the_real_rules(game):
    sultan = Sultan(game, *CROWDS[game], "hand foes", "hand heroes")  # As `auto fight` does.
    result = forecast(sultan)
    ends = [played(evolve(sultan.table, seed=n), "start", "auto fight") for n in range(500)]
    hero, slack = ends[0].characters[0].name, 3 * sqrt(0.25 / len(ends)) + result.margin
    assert fmean(winner_of(end) == "heroes" for end in ends) == pytest.approx(
        result.win["heroes"], abs=slack
    )
    statuses = [end.characters[0].status for end in ends]
    assert fmean(s != "fighting" for s in statuses) == pytest.approx(result.down[hero], abs=slack)
    assert fmean(s == "slain" for s in statuses) == pytest.approx(result.slain[hero], abs=slack)
    assert fmean(end.round for end in ends) == pytest.approx(result.rounds, rel=0.1)


@pytest.mark.parametrize(("game", "cast"), [("djinn", CONFLICT[:2]), ("swordplay", DUEL)])
def test_a_simulation_lands_within_its_margin_of_the_exact_value(game, cast):
    sultan = Sultan(game, *cast, "add Thug guard")
    exact, rough = (
        forecast(sultan),
        finish(simulate(game_of(sultan.table).sketch(sultan.table, float))),
    )
    assert (exact.margin, rough.margin) == (0, 0.01)
    assert rough.win == pytest.approx(exact.win, abs=rough.margin)
    assert rough.lengths[:10] == pytest.approx(exact.lengths[:10], abs=rough.margin)


def test_a_duel_that_may_get_stuck_has_no_expected_length():
    sultan = Sultan("djinn", *CONFLICT, "set Drake fire=1 hits=2", "set Zahra fire=1")
    sultan.play("condition Zahra Blazing fire=+3 rounds=0")
    # One attack: white under 4, red above 2, red above 2.
    assert duel(sultan) == (Fraction(2, 9), 0, Fraction(7, 9), None)


def test_running_resets_an_even_duel():
    sultan = Sultan("swordplay", *DUEL, "set Hassan skill=3 scratches=1", "target Rashid Hassan")
    sultan.play("set Rashid temperament=wary")
    assert duel(sultan).win == Fraction(1, 4)
    assert finish(win_by_running(sultan.table, *sultan.table.characters)) == pytest.approx(0.5)


def test_running_from_one_who_gives_chase_is_no_sure_cure():
    sultan = Sultan("swordplay", *DUEL, "set Hassan skill=3 scratches=1", "target Rashid Hassan")
    running = []
    for grace in (1, 4, 7):
        sultan.play(f"set Rashid grace={grace} auto=yes")
        running.append(finish(win_by_running(sultan.table, *sultan.table.characters)))
    assert 1 / 2 > running[0] > running[1] > running[2]


def test_running_risks_the_armour():
    sultan = Sultan("swordplay", *DUEL, "set Hassan armour=sound scratches=1", "target Ras Has")
    sultan.play("set Rashid temperament=wary")
    torn = chance_of(sultan.table, "flee Hassan", scratched("Hassan"))
    # Even rolls. Three scratches to take against two wins 11/16, and two against two wins 1/2.
    expected = (1 - torn) * Fraction(11, 16) + torn / 2
    assert finish(win_by_running(sultan.table, *sultan.table.characters)) == pytest.approx(expected)


def test_armour_is_safe_from_a_parting_blow_that_is_not_the_last():
    ghul = "add Ghul monster side=heroes skill=4 strength=3 armour=sound limit=3"
    sultan = Sultan("swordplay", ghul, *DUEL[1:], "set Ghul scratches=1", "target Rashid Ghul")
    sultan.play("set Rashid temperament=wary")
    # Even rolls. With the armour, four scratches to take against two wins 13/16.
    running = finish(win_by_running(sultan.table, *sultan.table.characters))
    assert running == pytest.approx(13 / 16)


def test_running_is_a_gamble_where_a_parting_blow_defeats():
    sultan = Sultan("swordplay", *DUEL, "set Hassan skill=3 scratches=1", parting_blow="defeats")
    sultan.play("target Rashid Hassan", "set Rashid temperament=wary")
    clean = chance_of(sultan.table, "flee Hassan", escapes)
    running = finish(win_by_running(sultan.table, *sultan.table.characters))
    assert 0 < clean < 1 and running == pytest.approx(clean / 2)


def test_a_simulation_charts_its_longest_fight():
    sultan = Sultan("swordplay", *DUEL, "set Hassan skill=7 strength=7", "set Rashid skill=1")
    sultan.play("set Rashid strength=1")
    rough = finish(simulate(game_of(sultan.table).sketch(sultan.table, float)))
    assert sum(rough.lengths) == pytest.approx(1)


def test_a_stunt_for_harm_has_no_chance_against_one_scratched_in_this_round():
    sultan = Sultan("swordplay", *DUEL, "scratch Rashid")
    hassan, rashid = sultan.table.characters
    harm, stall = (Stunt("grace", "skill", prize) for prize in ("harm", "stall"))
    assert stunts.chance(sultan.table, hassan, rashid, harm) == 0
    assert stunts.chance(sultan.table, hassan, rashid, stall) > 0


def test_a_bonus_on_strength_is_spent_by_whichever_parting_blow_lands_first():
    sultan = Sultan("swordplay", *DUEL, "add Thug foe skill=4 strength=3", roll="d6")
    sultan.play("target Rashid Hassan", "target Thug Hassan", "bonus Hassan 3 strength")
    # Of 36 pairs of dice, 15 win an even contest, 10 from one behind, and 3 from three behind.
    even, behind, far_behind = (Fraction(ways, 36) for ways in (15, 10, 3))
    kept = (1 - behind) * (1 - even * far_behind)
    spent = behind * (1 - far_behind) * (1 - even * even)
    assert chances_of_swordplay.clean_escape(sultan.table, sultan["Hassan"]) == kept + spent


def test_a_forecast_starts_the_count_of_six_quiet_rounds_with_a_scratch():
    table = Sultan("swordplay", *DUEL, "set Hassan skill=7 strength=7").table
    table = played(table, "set Rashid skill=1 strength=1")
    sketch, luck = game_of(table).sketch(table, float), Chance(0)
    sketch.play_round(state := sketch.opening(luck), luck)
    assert (state.left[1], state.recovery[1]) == (1, 6)


@pytest.mark.parametrize("target", [1, 2])
def test_in_a_forecast_one_who_can_hurt_nobody_keeps_their_target(target):
    cast = ("add Hassan hero skill=7 strength=1", "add Ox foe skill=1 strength=7 count=2", "start")
    table = Sultan("swordplay", *cast, f'target Hassan "Ox {target}"').table
    sketch, luck = game_of(table).sketch(table, float), Chance(0)
    sketch.play_round(state := sketch.opening(luck), luck)
    assert state.targets[0] == target


@pytest.mark.parametrize("roll", ["low", "d6"])
def test_a_first_contest_between_equals_is_as_often_lost_as_won(roll):
    table = Sultan("swordplay", *DUEL, "set Hassan skill=3", roll=roll).table
    won, lost = chances_of_swordplay.first_contest(table, *table.characters)
    assert won == lost


@pytest.mark.parametrize("victor", ["set Hassan skill=2", "equip Hassan weapon=unarmed"])
def test_the_defeat_tables_chances_count_the_victors_skill(victor):
    table = Sultan("swordplay", *DUEL, "set Hassan skill=1", victor).table
    # Skill 2 slays on a lower die of 1 or 2. Bare hands add 2, so Skill 1 slays on a 1 alone.
    slain = Fraction(11 if "unarmed" in victor else 11 + 9, 36)
    assert scratches.defeat_table(table, *table.characters)["slain"] == slain


@pytest.mark.parametrize("initiative", ["once", "each-round"])
def test_the_builders_closed_form_agrees_with_255_duels(initiative):
    sultan = Sultan(
        "djinn",
        "add D dragon fire=3 sand=2 stone=1 glass=3 limit=2 actions=2",
        initiative=initiative,
    )
    who = sultan["D"]
    rivals = [evolve(who, id=2, limit=3, actions=1, **spread) for spread in legal_spreads("djinn")]
    tables = [evolve(sultan.table, everyone=(who, rival)) for rival in rivals]
    advice = GAMES["djinn"].advice.advise(sultan.table, who)
    assert len(rivals) == 255
    assert advice.wins == pytest.approx(
        fmean(finish(solve_duel(game_of(t).sketch(t, float, t.characters))).win for t in tables)
    )
    blows = (chances_of_djinn.attack_ways(sultan.table, rival, who) / 216 for rival in rivals)
    assert advice.takes == pytest.approx(fmean(blows))
    better = GAMES["djinn"].advice.advise(sultan.table, evolve(who, sand=3))
    assert advice.gains["sand"] == pytest.approx(better.wins - advice.wins)


def test_more_skill_is_no_help_to_an_archer():
    sultan = Sultan("swordplay", "add A archer")
    gains = GAMES["swordplay"].advice.advise(sultan.table, sultan["A"]).gains
    assert gains["skill"] == 0 and next(iter(gains)) == "strength"


def test_a_crowd_of_equals_is_an_even_match():
    sultan = Sultan("swordplay", "add H captain side=heroes count=6", "add F captain count=6")
    result = finish(simulate(GAMES["swordplay"].sketch(sultan.table, float), 1000))
    assert result.win["heroes"] == pytest.approx(0.5, abs=2 * result.margin)
