"""What the page says of a fight is true, and leaves nothing out."""

import pytest

from djinn_rules.tales import offers
from djinn_tui.commands.language.words import quote
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.players.projection import players_view
from tests.kit import DUEL, Sultan
from tests.share.kit import PARTY, told, words


def heading(sultan):
    said = players_view(sultan.save).heading
    assert words(recap_lines(sultan.save, 80, players=True)[0]).rstrip().endswith(said)
    return said


def test_no_victory_is_claimed_over_a_hidden_foe_and_none_gives_it_away():
    lurking = Sultan("swordplay", *PARTY, "add Assassin foe hidden=yes", "yield Rashid")
    alone = Sultan("swordplay", *PARTY, "yield Rashid")
    assert heading(lurking) == heading(alone) == "The heroes have beaten all in sight"
    assert heading(alone.play("end")) == "The heroes have won"
    lurking.play("scratch Layla")
    assert heading(lurking) == "Round 1"
    lurking.play("scratch Layla Assassin dice=1")
    assert told(lurking)[-1] == "Layla is slain." and heading(lurking) == "Round 1"


def test_a_tales_leader_who_hides_is_not_said_to_be_beaten():
    sultan = Sultan("swordplay", DUEL[0], "tale easy scales")
    while not sultan.table.running:
        ways = offers.offers(sultan.table)
        fights = (number for number, way in enumerate(ways, 1) if way.choice.foe)
        sultan.play(f"choose {next(fights, 1)}")
    leader = quote(sultan.table.by_id[sultan.table.objective.leader].name)
    sultan.play("add Henchman guard", f"set {leader} hidden=yes")
    assert heading(sultan).endswith("Round 1")
    sultan.play(f"set {leader} hidden=no status=wounded")
    assert heading(sultan) == "The foes' leader is beaten"


def test_pressing_on_is_told_under_the_victory():
    fight = ("prepare Xq add Ghul ghul", "attack Hassan dice=6161", "yield Rashid", "press-on Xq")
    sultan = Sultan("swordplay", *DUEL, *fight)
    assert players_view(sultan.save).dice == []
    assert told(sultan)[-3:] == [
        "Rashid yields.",
        "The heroes have won, and they press on with no rest.",
        "Ghul joins the foes.",
    ]


@pytest.mark.parametrize(
    ("manner", "stats"), [("race", "grace,strength"), ("debate", "wisdom,bearing")]
)
def test_a_race_or_a_debate_is_named_and_keeps_its_result(manner, stats):
    sultan = Sultan("swordplay", *PARTY[:-1], f"start Hassan Layla contests={stats}")
    assert (heading(sultan), told(sultan)) == (
        f"{manner.title()} · Round 1",
        [f"A {manner} begins."],
    )
    won = f"Hassan has won the {manner}"
    assert heading(sultan.play("yield Layla")) == won
    sultan.play("end", "add Ghul ghul")  # Rashid, who looked on, is back at the table.
    assert (heading(sultan), told(sultan)) == (won, [f"{won}."])


def test_a_harrying_attack_is_told_without_its_reason():
    sultan = Sultan("swordplay", *DUEL, "harry Rashid Hassan")
    assert told(sultan)[-1] == "Rashid harries Hassan. No scratch."
