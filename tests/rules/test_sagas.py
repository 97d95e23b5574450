"""A saga: its leads, what lasts, the two stakes of a fight, the finale and the endings."""

import json
import re
from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest
from attrs import evolve

from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import GAMES
from djinn_rules.sagas import closing, picks, ploys, standing
from djinn_rules.sagas.standing import told
from djinn_rules.tales import stunts
from djinn_rules.tales.model import WrittenStunt
from djinn_rules.tales.state import tales_of
from djinn_saves.format import codec
from djinn_tui.library.sagas import plots
from djinn_tui.text.panels import courses
from djinn_tui.text.players.projection import players_view
from tests.kit import Sultan, djinn, random_command, try_command

HEROES = {
    "djinn": "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hero hero strength=4 skill=4 grace=4 wisdom=3 bearing=3 sorcery=3",
}
SCHEME, ERRAND, AMENDS = 1, 2, 3
PASS = {"djinn": "dice=1", "swordplay": "dice=6"}
FAIL = {"djinn": "dice=6", "swordplay": "dice=1"}


def begun(game="swordplay", name="", seed=1):
    """With no interludes, so that all that the hero holds has come of the quests."""
    sultan = Sultan(game, HEROES[game], seed=seed)
    with patch("djinn_tui.library.sagas.plots", quests_only):
        return sultan.play(f"saga fair {name}")


def quests_only(game):
    return [
        evolve(plot, chapters=tuple(evolve(each, interlude=None) for each in plot.chapters))
        for plot in plots(game)
    ]


def saga(sultan):
    return told(sultan.table)[1]


def foes(sultan):
    return [who for who in sultan.table.characters if who.side == "foes"]


def take(sultan, sort):
    """The first choice of that class."""
    open_now = picks.picks(sultan.table)
    number = next(n for n, pick in enumerate(open_now, 1) if isinstance(pick, sort))
    return sultan.play(f"choose {number}")


def win(sultan):
    return sultan.play(f'set "{foes(sultan)[0].name}" status=yielded', "end")


def onward(sultan):
    """Past any mercy, which is shown, and any lesson."""
    while saga(sultan).phase in ("mercy", "lesson"):
        sultan.play("choose 1")
    return sultan


def quests(sultan, *leads):
    """Win each of those leads in turn."""
    for lead in leads:
        onward(win(sultan.play(f"choose {lead}", "choose 1")))
    return sultan


def test_the_lead_that_is_left_comes_to_pass_and_the_one_that_is_won_does_not():
    sultan = begun(name="road")
    scheme, errand = sultan.view["tale"]["choices"]
    assert "Wins a gift" in scheme and "If left: a setback, “The olives are felled”" in scheme
    assert "Wins a friend. If left: 3 rounds less in the finale" in errand
    view = quests(sultan, ERRAND).view["saga"]
    assert (view["chapter"], view["setbacks"], view["gifts"]) == (2, ["The olives are felled"], [])
    assert len(view["friends"]) == 1 and not standing.edges(sultan.table)
    view = quests(sultan, SCHEME).view["saga"]
    assert len(view["gifts"]) == len(view["setbacks"]) == len(standing.edges(sultan.table)) == 1
    assert len(sultan.view["tale"]["choices"]) == 3
    assert "The olives are felled" not in quests(sultan, AMENDS).view["saga"]["setbacks"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_foes_rise_with_the_chapter_and_never_with_the_hero(game):
    stats = GAMES[game].stats
    strong = Sultan(game, HEROES[game], f"set Hero {' '.join(f'{s}=5' for s in stats)}", "saga")
    fresh = begun(game)
    for sultan in (fresh, strong):
        sultan.play("choose 1", "choose 1")
    assert foes(fresh) == [evolve(foes(strong)[0], **_turn(foes(fresh)[0]))]

    def figures(chapter):
        tables = (begun(game, seed=seed).table for seed in range(6))
        moved = (
            evolve(t, storyline=evolve(tales_of(t), saga=evolve(told(t)[1], chapter=chapter)))
            for t in tables
        )
        return sum(picks.chance(t, pick) for t in moved for pick in picks.picks(t)) / 12

    assert figures(1) > figures(9) + 0.15


def _turn(who):
    return {key: getattr(who, key) for key in ("initiative", "tiebreak") if hasattr(who, key)}


@pytest.mark.parametrize("game", GAMES)
def test_three_quests_earn_a_lesson_that_lasts(game):
    sultan = quests(begun(game), SCHEME, SCHEME)
    win(sultan.play("choose 1", "choose 1"))
    before = sultan["Hero"].stats
    assert sultan.view["tale"]["choices"][0].startswith("Raise")
    sultan.play("choose 1", "end-story")
    first = GAMES[game].stats[0]
    assert sultan["Hero"].stats == before | {first: before[first] + 1}


def test_a_beating_leaves_a_scar_and_a_yielding_does_not():
    for status, scars in (("wounded", 1), ("yielded", 0)):
        sultan = begun()
        lead = next(n for n, p in enumerate(picks.picks(sultan.table), 1) if is_battle(p))
        sultan.play(f"choose {lead}", "choose 1", f"set Hero status={status}", "end")
        onward(sultan)
        assert len(sultan["Hero"].conditions) == scars and sultan["Hero"].status == "fighting"
        assert len(sultan.play("choose 1", "choose 1", "end")["Hero"].conditions) == scars


def is_battle(pick):
    return pick.lead.venue.sort == "battle"


@pytest.mark.parametrize("game", GAMES)
def test_the_second_stake_takes_half_the_clock_and_is_kept_though_the_fight_is_lost(game):
    sultan = begun(game).play("set Hero " + " ".join(f"{s}=2" for s in GAMES[game].stats))
    sultan.play("choose 1", "choose 1")
    rounds, before = sultan.table.clock.ends_after_round, saga(sultan)
    sultan.play(f"try 3 {FAIL[game]}")
    assert sultan.table.clock.ends_after_round == rounds - rounds // 2 and sultan["Hero"].harm == 1
    assert evolve(saga(sultan), bout=before.bout) == before
    with pytest.raises(Refusal, match="not open"):
        sultan.play("try 3")
    after = saga(sultan.play("undo", f"try 3 {PASS[game]}", "end"))
    assert after.gifts or after.friends or after.renown == 3


@pytest.mark.parametrize("game", GAMES)
def test_a_gift_is_spent_once_takes_no_turn_and_raises_the_figure(game):
    sultan = quests(begun(game), SCHEME).play("choose 1", "choose 1")
    (gift,) = saga(sultan).gifts
    if gift.does == "mend":
        sultan.play(f"set Hero {GAMES[game].harm}=1")
    number = {"harm": 4, "boost": 5, "mend": 6}[gift.does]
    figures = {each["command"]: each["win"] for each in sultan.view["tale"]["courses"]}
    assert figures[f"try {number}"] > figures["fight-on"]
    acted = sultan.table.has_acted(sultan["Hero"])
    sultan.play(f"try {number}")
    assert not saga(sultan).gifts and sultan.table.has_acted(sultan["Hero"]) == acted
    assert sultan.view["tale"]["courses"][0]["win"] == figures[f"try {number}"]


def staged(sultan, *bargains):
    """The first quest's fight, with those stunts of talk in place of its own."""
    table = sultan.play("choose 1", "choose 1").table
    written = tuple(WrittenStunt("Talk", "talk", *each, "Yes.", "No.") for each in bargains)
    tales = tales_of(table)
    return evolve(table, storyline=evolve(tales, stakes=evolve(tales.stakes, stunts=written)))


def evenly_matched(table, stat, value):
    return evolve(table, everyone=tuple(evolve(who, **{stat: value}) for who in table.everyone))


def test_a_stunt_that_risks_more_than_it_wins_finds_the_foe_off_guard():
    """White under 4 and red above 3, or white under 5 and red above 1."""
    table = evenly_matched(staged(begun("djinn"), ("harm", "harm"), ("time", "harm")), "glass", 3)
    fair, poor = (opening.chance for opening in stunts.openings(table))
    assert (fair, poor) == (Fraction(3, 6) * Fraction(3, 6), Fraction(4, 6) * Fraction(5, 6))


@pytest.mark.parametrize(("stunt", "renown"), [(("harm", "harm"), 1), (("time", "harm"), 0)])
def test_only_a_long_shot_earns_renown(stunt, renown):
    table = evenly_matched(staged(begun("djinn"), stunt), "glass", 3)
    play = Play(evolve(table, turn=table.characters[0].id, actions_left=1), Dice(0, 0, "16"))
    ploys.attempt(play, 1)
    assert told(play.table)[1].renown == renown


def test_a_friend_fights_once():
    sultan = quests(begun(), ERRAND).play("choose 1")
    (friend,) = saga(sultan).friends
    assert sultan.play("choose 3")[friend].side == "heroes"
    win(sultan)
    assert [who.name for who in sultan.table.everyone] == ["Hero"] and not saga(sultan).friends


def test_the_finale_is_built_from_what_happened():
    left = quests(begun(name="road"), *[SCHEME] * 9).play("choose 1")
    names = [who.name for who in foes(left)]
    assert names == ["Amir Qutayba", "Sergeant Mansur", "The bodyguard", "The miner", "The sentry"]
    assert left.table.clock.ends_after_round == 24 - 4 * 3 and foes(left)[0].conditions
    assert win(left).view["saga"]["ending"] == "triumph" and "The road goes round" in left.said

    stopped = quests(begun(name="road"), *[ERRAND] * 9).play("choose 1")
    assert len(foes(stopped)) == 1 and stopped.table.clock.ends_after_round == 24
    assert stopped["Sergeant Mansur"].side == "heroes" and len(stopped.table.characters) == 4
    assert win(stopped).view["saga"]["ending"] == "bittersweet"
    assert "Bayt Nuba has planted new olives" in stopped.said and "Sergeant Mansur" in stopped.said


def test_the_finales_second_stake_can_save_a_triumph():
    sultan = quests(begun(name="road"), *[ERRAND] * 5, *[SCHEME] * 4).play("choose 1")
    assert win(sultan).view["saga"]["ending"] == "bittersweet"
    assert win(sultan.play("undo", "undo", "try 3 dice=6")).view["saga"]["ending"] == "triumph"


def test_a_death_gets_an_epitaph_and_the_next_saga_remembers_it():
    sultan = begun().play("choose 1", "choose 1", "set Hero status=slain", "end")
    assert "Here lies Hero" in sultan.said and sultan.view["saga"]["ending"] == "ruin"
    sultan.play("add Heir hero", "saga")
    assert "the grave of Hero" in sultan.said and sultan.view["saga"]["gifts"]
    assert closing.handed_down([sultan.table])[1].legends[0].who.name == "Hero"


def test_a_retired_hero_fights_once_with_their_own_numbers():
    sultan = win(quests(begun(), *[SCHEME] * 9).play("choose 1"))
    grown = sultan["Hero"].stats
    sultan.play("retire", "add Heir hero", "saga", "choose 1", "choose 3")
    assert sultan["Hero"].stats == grown and sultan["Hero"].auto


@pytest.mark.parametrize("game", GAMES)
def test_no_set_piece_comes_twice_in_a_saga_or_is_dealt_after_being_played_in_the_last(game):
    sultan, played, titles = Sultan(game, HEROES[game]), set(), []
    for _ in range(3):
        book = told(sultan.play("saga").table)[0]
        dealt = [venue.title for venues in book.venues for venue in venues.values()]
        assert len(set(dealt)) == len(dealt) and not played & set(dealt)
        played = {venues["scheme"].title for venues in book.venues}
        titles.append(book.plot.title)
        while saga(sultan).phase != "finale":
            take(sultan.play("choose 1"), picks.TurnAway)
            while saga(sultan).phase in ("interlude", "lesson"):
                sultan.play("choose 1")
        sultan.play("choose 1", "end")
    assert len(set(titles)) == 3


def test_an_amended_fight_leaves_the_saga_as_if_it_had_always_been_so():
    direct, amended = (begun().play("choose 1", "choose 1") for _ in range(2))
    direct.play("try 3 dice=6")
    amended.play("try 3 dice=1", "amend 1 dice=6")
    assert saga(amended) == saga(direct) != saga(begun().play("choose 1", "choose 1"))


def test_the_players_see_the_goal_and_the_leads():
    sultan = begun(name="road")
    prose = players_view(sultan.save).prose
    assert prose.title == "The Straight Road" and "Tayma" in prose.goal
    assert [text.split()[0] for text in prose.choices] == ["Find", "Stop"]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("book", None, "book is missing"),
        ("wings", [], "needs one called"),
        ("saga", {"chapter": 11}, "finale"),
    ],
)
def test_a_saga_that_is_damaged_by_hand_is_refused_with_its_cause(key, value, cause):
    data = json.loads(begun().raw)
    data["table"][key] = value
    with pytest.raises(Refusal, match=cause):
        codec.decode(json.dumps(data).encode())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_any_play_ends_leaves_no_blank_and_can_be_reopened_and_undone(game, seed):
    sultan, rng = Sultan(game, HEROES[game], "saga", seed=seed), Random(seed)
    first, steps = sultan.table, 0
    while sultan.table.in_tale:
        tries = [f"try {rng.randint(1, 6)}", "fight-on", "fight-on", "fate disarm"]
        if not sultan.table.running:
            tries = [f"choose {rng.randint(1, 4)}"]
        elif winner_of(sultan.table):
            tries = ["fate disarm", "end"]
        try:
            sultan.play(rng.choice(tries))
        except Refusal:
            continue
        steps += 1
        assert steps < 400 and not re.search(r"[{}]|\[(if|unless|else)", sultan.said)
        if steps % 9 == 0:
            assert codec.decode(b" " + sultan.raw).table == sultan.table
    assert sultan.view["saga"]["ending"] == sultan.view["tale"]["ending"] is not None
    assert sultan.play(*["undo"] * steps).table == first


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_saga_survives_whatever_else_is_done_at_the_table(game):
    sultan, rng = Sultan(game, HEROES[game], "saga"), Random(1)
    own = [
        "choose 1",
        "choose 2",
        "choose 3",
        "fight-on",
        "end",
        "try 3",
        "try 5",
        "saga",
        "retire",
    ]
    for _ in range(100):
        line = rng.choice(own) if rng.random() < 0.6 else random_command(rng, sultan.table)
        if try_command(sultan, line) and not sultan.table.running:
            assert sultan.view and players_view(sultan.save)
    assert codec.decode(b" " + sultan.raw).table == sultan.table


def test_a_wish_that_has_come_back_is_not_shown_as_spent():
    sultan = begun("djinn").play("choose 1", "choose 1", "rule wish-time=any")
    onward(win(sultan.play("wish Hero blessing dice=6")))
    assert sultan.table.has_wish(sultan["Hero"]) and sultan.table.wish_token is None


def test_a_gift_of_vigour_promises_nothing_past_the_top():
    table = begun("djinn").play("set Hero fire=5").table
    assert ploys.vigour(table, table.characters[0]) == {"stone": 1}


def test_a_finale_that_is_not_lost_to_the_nemesis_is_not_told_as_a_beating():
    sultan = quests(begun(name="astrologer"), *[SCHEME] * 9).play("choose 1")
    assert "drop your guard" not in sultan.play("end").said
    sultan.play("undo", *(f'set "{who.name}" status=wounded' for who in heroes(sultan)), "end")
    assert "drop your guard" in sultan.said


def heroes(sultan):
    return [who for who in sultan.table.characters if who.side == "heroes"]


@pytest.mark.parametrize("game", GAMES)
def test_the_chronicle_says_how_a_chance_came_out(home, game):
    for name, dice, words in (("won", PASS, "which pays off"), ("lost", FAIL, "which fails")):
        sultan = begun(game).play("set Hero " + " ".join(f"{s}=2" for s in GAMES[game].stats))
        sultan.play("choose 1", "choose 1", f"try 3 {dice[game]}", "end")
        sultan.on_disk(home / f"{name}.json")
        assert f"Hero takes a chance, {words}:" in djinn("export", name).stdout


@pytest.mark.parametrize(("wish", "offered"), [(1, 0), (3, 1)])
def test_a_finale_offers_a_wish_at_once_if_it_could_be_granted(wish, offered):
    def wishes(sultan):
        return sum(each["command"].startswith("wish") for each in sultan.view["tale"]["courses"])

    sultan = begun("djinn")
    assert not wishes(sultan.play("choose 1", "choose 1"))
    quests(onward(win(sultan)), *[SCHEME] * 8).play(f"set Hero wish={wish}", "choose 1")
    assert wishes(sultan) == offered


def test_a_cure_is_offered_only_where_the_stat_cannot_be_raised():
    sultan = begun().play("set Hero bearing=5")
    for name, stat in (("a stiff knee", "grace"), ("a split lip", "bearing")):
        sultan.play(f'condition Hero "{name}" {stat}=-1')
    cures = [pick.scar.name for pick in picks.lessons(sultan.table) if isinstance(pick, picks.Tend)]
    assert cures == ["a split lip"]


def test_the_brink_says_why_one_cannot_yield_to_an_impious_foe():
    sultan = begun()
    lead = next(n for n, p in enumerate(picks.picks(sultan.table), 1) if is_battle(p))
    sultan.play(f"choose {lead}", "choose 1", f"set Hero scratches={sultan['Hero'].limit - 1}")
    for temperament, yields in (("bold", True), ("impious", False)):
        sultan.play(f'set "{foes(sultan)[0].name}" temperament={temperament}')
        said = " ".join(courses.in_sentences(sultan.table))
        assert ("Yield, and live" in said, "No quarter" not in said) == (yields, yields)


def test_a_friend_may_have_the_heros_own_name():
    sultan = quests(begun(), ERRAND).play("choose 1")
    (friend,) = saga(sultan).friends
    win(sultan.play(f'set Hero name="{friend}"', "choose 3"))
    assert [who.name for who in sultan.table.everyone] == [friend] and not saga(sultan).friends
