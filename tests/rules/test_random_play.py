from random import Random

import pytest

from djinn_rules.core.values import choices
from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_tui.commands.run import Run
from djinn_tui.session.next_move import next_move
from tests.kit import DUEL, Sultan, random_command, try_command


def check_soundness(table):
    cast = table.characters
    assert (
        len({who.name.casefold() for who in table.everyone})
        == len(table.by_id)
        == len(table.everyone)
    )
    for who in cast:
        if who.target is not None:
            assert who.status == "fighting"
            assert table.by_id[who.target].status in ("fighting", "yielded")
        assert all(
            c.ends_after_round is None or c.ends_after_round >= table.round - 1
            for c in who.conditions
        )
    if table.game == "djinn":
        able = [who for who in cast if who.status == "fighting"]
        assert (table.actor is not None) == bool(table.running and able)
        assert all((who.status == "out") == (who.hits >= who.limit) for who in cast)
        if table.actor:
            assert table.actor in able and table.actor.acted_in < table.round
            assert 1 <= table.actions_left <= table.actor.actions
            rolled = [who.initiative for who in table.order]
            assert rolled == sorted(rolled, reverse=True) and len(rolled) == len(cast)
    else:
        for who in cast:
            counting = who.scratches > 0 and who.status in ("fighting", "away", "yielded")
            assert (who.recovers_after_round is not None) == counting
            assert not counting or table.round <= who.recovers_after_round <= table.round + 6


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES)
def test_undo_saving_turns_and_timers_hold_through_random_play(game, seed):
    rng, model = Random(seed), type(GAMES[game].table().rules)
    sultan = Sultan(
        game, seed=seed, **{r: rng.choice(choices(model, r)) for r in GAMES[game].rules}
    )
    tables = [sultan.table]
    for turn in range(250):
        before, command = sultan.table, random_command(rng, sultan.table)
        if not try_command(sultan, command):
            assert sultan.table is before
            continue
        check_soundness(sultan.table)
        if command == "undo":
            tables.pop()
            assert sultan.table == tables[-1]
        else:
            tables.append(sultan.table)
        if turn % 25 == 0:
            assert codec.decode(sultan.raw).table == sultan.table
    assert len(tables) > 50
    sultan.save = codec.decode(b" " + sultan.raw)  # The space sends it down the checking path.
    for table in reversed(tables[:-1]):
        assert sultan.play("undo").table == table
    for table in tables[1:]:
        assert sultan.play("redo").table == table


def test_undo_does_not_roll_anew():
    sultan = Sultan("swordplay", *DUEL, "attack Hassan")
    first = sultan.done.step.facts
    assert sultan.play("undo", "attack Hassan").done.step.facts == first


def test_the_seeded_dice_are_fair():
    sultan = Sultan("djinn", "add A guard")
    faces = [sultan.play("test A fire").done.step.facts[0].rolls[0].die for _ in range(1200)]
    chi_squared = sum((faces.count(face) - 200) ** 2 / 200 for face in range(1, 7))
    assert chi_squared < 20.5  # The 0.1% point for five degrees of freedom.


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES)
def test_whatever_the_prompt_offers_works(game, seed):
    rng, sultan = Random(seed), Sultan(game, seed=seed)
    for _ in range(200):
        try_command(sultan, random_command(rng, sultan.table))
        for selected in (None, *rng.sample(sultan.table.everyone, bool(sultan.table.everyone))):
            if command := next_move(sultan.table, selected).command:
                Run(sultan.table, command).finish()  # Raises a refusal.
    assert len(sultan.save.history) > 30


def test_the_prompt_is_not_stuck_on_a_slain_last_hero():
    cast = ("add Ali hero", "add Guard guard", "add Mage sorcerer auto=yes", "start")
    sultan = Sultan("swordplay", *cast, "target Mage Guard", "set Ali status=slain")
    assert try_command(sultan, str(next_move(sultan.table).command))
