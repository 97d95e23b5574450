"""The scenes between a saga's quests: what each answer wins, and what it costs."""

import pytest
from attrs import evolve

from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.sagas import chapters, fields, picks, standing
from djinn_rules.sagas.standing import told
from djinn_rules.tales.saga import Answer, Gift, Interlude
from djinn_rules.tales.state import tales_of
from djinn_tui.text.panels.tales import choices
from tests.kit import Sultan
from tests.rules.test_sagas import ERRAND, FAIL, HEROES, SCHEME, begun, saga, take, win

FIG, NUT = Gift("a fig", "mend", "You eat it."), Gift("a nut", "harm", "You throw it.")
WALK_ON = Answer("Walk on", "You do.")


def facing(*answers, game="swordplay", **held):
    """A table at an interlude with those answers, whose hero holds just what is given."""
    table = begun(game, "road" if game == "swordplay" else "rain").table
    book, now = told(table)
    first, *others = book.plot.chapters
    first = evolve(first, interlude=Interlude("A Halt", "You stop.", (*answers, WALK_ON)))
    book = evolve(book, plot=evolve(book.plot, chapters=(first, *others)))
    now = evolve(now, phase="interlude", **held)
    return evolve(table, storyline=evolve(tales_of(table), book=book, saga=now))


def answered(table, dice=""):
    play = Play(table, Dice(0, 0, dice))
    chapters.choose(play, 1)
    return play.table


def offered(table):
    return [pick.answer.text for pick in picks.picks(table)]


@pytest.mark.parametrize("game", HEROES)
def test_an_interlude_follows_a_quest_however_it_went(game):
    won, lost, left = (Sultan(game, HEROES[game], "saga", "choose 1") for _ in range(3))
    win(won.play("choose 1"))
    lost.play("choose 1", "end")
    take(left, picks.TurnAway)
    for sultan in (won, lost, left):
        written = told(sultan.table)[0].plot.chapters[0].interlude
        assert sultan.view["tale"]["scene"] == written.title and saga(sultan).chapter == 1
        assert sultan.view["tale"]["choices"][0].startswith(written.answers[0].text)


@pytest.mark.parametrize(
    ("price", "left"),
    [("gift", {"gifts": (FIG,)}), ("friend", {"friends": ("Ali",)}), ("renown", {"renown": 0})],
)
def test_a_sure_answer_always_costs_its_price_and_a_test_only_if_it_fails(price, left):
    held = {"gifts": (FIG, NUT), "friends": ("Ali", "Hind"), "renown": 1}
    bargain = Answer("Pay", "Paid.", price=price, undoes="olives")
    test = evolve(bargain, way="talk", lose="No.")
    for answer, dice, pays, wins in ((bargain, "", 1, 1), (test, "6", 0, 1), (test, "1", 1, 0)):
        after = told(answered(facing(answer, holds=("olives",), **held), dice))[1]
        assert {key: getattr(after, key) for key in held} == held | (left if pays else {})
        assert after.holds == (() if wins else ("olives",))


def test_an_answer_that_cannot_be_paid_for_or_has_nothing_to_undo_is_not_offered():
    answers = (
        Answer("Pay", "Paid.", price="gift", friend="Ali"),
        Answer("Risk", "Yes.", "talk", "No.", price="gift", friend="Ali"),
        Answer("Undo", "Undone.", undoes="roller"),
    )
    assert offered(facing(*answers)) == ["Risk", "Walk on"]
    assert len(offered(facing(*answers, gifts=(FIG,), holds=("roller",)))) == 4


def test_an_edge_that_is_taken_away_is_not_in_the_finale():
    table = facing(Answer("Undo", "Undone.", undoes="roller"), holds=("roller", "form"))
    assert [errand.key for errand in standing.edges(answered(table))] == ["form"]


def test_a_failed_test_can_scar_and_one_that_names_no_prize_wins_two_renown():
    table = facing(Answer("Dare", "Yes.", "talk", "No.", price="scar", mark="dared"), renown=1)
    failed, passed = answered(table, "1"), answered(table, "6")
    assert len(picks.scars(failed, picks.hero_of(failed))) == 1 and not told(failed)[1].holds
    assert (told(passed)[1].renown, told(passed)[1].holds) == (3, ("dared",))
    assert told(passed)[1].phase == "lesson" and not picks.hero_of(passed).conditions


def test_each_answer_says_its_chance_its_prize_and_its_price():
    """A Djinn with Stone 2 needs a white die under 4."""
    dare = Answer("Dare", "Yes.", "endure", "No.", price="friend", gift=FIG)
    first, second = choices(facing(dare, game="djinn", friends=("The drover",)))
    assert first.sentence == "Dare (Stone 50%. Wins a gift of healing. Failing costs the drover)"
    assert second.sentence == "Walk on (sure. Wins 1 renown)"


def test_a_wish_that_was_spent_in_the_quest_cannot_answer_the_interlude():
    def wishes(sultan):
        return sum(choice.startswith("Wish") for choice in sultan.view["tale"]["choices"])

    kept, spent = (
        Sultan("djinn", HEROES["djinn"], "rule wish-time=any", "saga rain", "choose 1", "choose 1")
        for _ in range(2)
    )
    spent.play("wish Hero blessing dice=6")
    assert (wishes(win(kept)), wishes(win(spent))) == (1, 0)
    kept.play(f"choose 2 {FAIL['djinn']}")
    assert saga(kept).chapter == 2 and kept.table.has_wish(kept["Hero"])


@pytest.mark.parametrize(("lead", "offers"), [(SCHEME, 3), (ERRAND, 2)])
def test_the_plot_offers_a_second_chance_only_at_what_was_lost(lead, offers):
    """The Office of Objections can stop the roller, which is the errand of the first chapter."""
    sultan = Sultan("swordplay", HEROES["swordplay"], "saga road")
    win(sultan.play(f"choose {lead}", "choose 1")).play("choose 1 dice=1")
    take(sultan.play("choose 1"), picks.TurnAway)
    assert len(sultan.view["tale"]["choices"]) == offers


def test_the_newest_friends_come_to_the_finale():
    table = facing(friends=("Ali", "Hind", "Omar"))
    assert fields.gathered(table) == ["Omar", "Hind"]


def test_a_page_can_ask_whether_a_friend_has_fallen():
    answer = Answer("Look", "[unless slain Ali] Ali waves. [else] Nobody waves.")
    for fallen, words in (((), "Ali waves."), (("Ali",), "Nobody waves.")):
        play = Play(facing(answer, fallen=fallen))
        chapters.choose(play, 1)
        assert play.facts[1].text == words
