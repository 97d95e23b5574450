"""What the page says of a fight is true, and leaves nothing out."""

import pytest

from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.players.projection import players_view
from tests.kit import DUEL, Sultan
from tests.share.kit import PARTY, told, words

NO_FOE = "No foe is left in sight"


def heading(sultan):
    said = players_view(sultan.save).heading
    assert words(recap_lines(sultan.save, 80, players=True)[0]).rstrip().endswith(said)
    return said


def test_no_victory_is_claimed_over_a_hidden_foe_and_none_gives_it_away():
    lurking = Sultan("swordplay", *PARTY, "add Assassin foe hidden=yes", "yield Rashid")
    alone = Sultan("swordplay", *PARTY, "yield Rashid")
    assert heading(lurking) == heading(alone) == NO_FOE
    assert heading(alone.play("end")) == "The heroes have won"
    lurking.play("scratch Layla")
    assert heading(lurking) == "Round 1"
    lurking.play("scratch Layla Assassin dice=1")
    assert told(lurking)[-1] == "Layla is slain." and heading(lurking) == "Round 1"


def test_pressing_on_is_told_under_the_victory():
    fight = ("prepare Xq add Ghul ghul", "yield Rashid", "press-on Xq")
    assert told(Sultan("swordplay", *DUEL, *fight))[-3:] == [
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
