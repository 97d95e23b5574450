"""There is one past: every reader tells the story as it now stands."""

import re
from random import Random

import pytest

from djinn_rules.games import GAMES
from djinn_saves.story import notes
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.chronicle.writers import WRITERS
from djinn_tui.text.log import narration
from djinn_tui.text.markup.spans import plain
from djinn_tui.text.players.projection import players_view
from tests.kit import DUEL, FIGHTS, Sultan

SLAIN = (*DUEL, "scratch Hassan", "scratch Hassan Rashid dice=1")


def recap(sultan, players):
    return " ".join(" ".join(map(plain, recap_lines(sultan.save, 200, players=players))).split())


def every_telling(sultan):
    save = sultan.save
    log = [
        plain(e.line) for step in notes.from_the_start(save.history) for e in narration.logged(step)
    ]
    chronicles = [
        write(gather(save.table, save.history.told(), "", Scope(dice=True, players=players)))
        for players in (False, True)
        for write in WRITERS.values()
    ]
    return log, recap(sultan, False), recap(sultan, True), chronicles, players_view(save)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_an_amended_story_reads_as_if_it_had_been_played_so(game, seed):
    """One game takes a wrong step and drops it later. Its twin never takes it."""
    rng, (hero, *_) = Random(seed), FIGHTS[game]
    opening = ("flavour off", hero, "add Guard guard count=4", "start")
    straight, amended = Sultan(game, *opening), Sultan(game, *opening)
    down = "out" if game == "djinn" else "slain"
    for number in rng.sample(range(1, 5), 3):
        guard = f'"Guard {number}"'
        wrong = [f"set {guard} status={down}", f"remove {guard}", f"set {guard} side=heroes"]
        amended.play(rng.choice([*wrong, "add Ghul ghul"]))
        later = [f"note Word {number}", f"countdown Bell{number} 9"][: rng.randint(0, 2)]
        amended.play(*later, f"amend {len(later) + 1} drop")
        straight.play(*later)
        assert every_telling(amended) == every_telling(straight)
        for sultan in (straight, amended):
            sultan.play(f"set {guard} status=yielded")


@pytest.mark.parametrize("players", [False, True])
def test_a_dropped_blow_is_not_recalled(players):
    sultan = Sultan("swordplay", *SLAIN)
    assert "Hassan was slain" in recap(sultan, players)
    assert "slain" not in recap(sultan.play("amend 1 drop"), players)


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("between", [(), ("end",), ("end", "bench Hassan")])
@pytest.mark.parametrize("status", ["fighting", "wounded"])
def test_a_later_correction_of_a_fate_is_followed(players, between, status):
    sultan = Sultan("swordplay", *SLAIN, *between, f"set Hassan status={status}")
    said = recap(sultan, players)
    assert "slain" not in said and ("Hassan was wounded" in said) == (status == "wounded")
    correction = "Hassan is wounded." if status == "wounded" else "Hassan is brought back to life."
    assert plain(players_view(sultan.save).story[-1]) == correction
    scope = Scope(players=players)
    text = WRITERS["markdown"](gather(sultan.table, sultan.save.history.told(), "", scope))
    assert re.search(f"Hassan is slain.*{correction}", text, re.DOTALL)
