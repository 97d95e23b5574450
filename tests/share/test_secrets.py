"""Nothing secret leaves the laptop."""

from random import Random

import pytest
from attrs import evolve

from djinn_rules.core.table import HEROES
from djinn_rules.games import GAMES
from djinn_saves.save import Draft, Save
from djinn_tui.commands.words import quote
from djinn_tui.text.projection import players_view
from tests.kit import CONFLICT, DUEL, Sultan, random_command, try_command
from tests.share.kit import opened, seen, table_at, words


def told(sultan):
    return [words(line) for line in players_view(sultan.save).story]


def names(sultan):
    return [who.name for who in players_view(sultan.save).cast]


def secret_command(rng, table):
    game = GAMES[table.game]
    # A higher limit would put one who is out back on their feet, for all to see.
    foes = [who for who in table.characters if who.side != HEROES and who.status != "out"]
    hidden = [quote(who.name) for who in foes if who.hidden] or ["Nobody"]
    foe = quote(rng.choice(foes).name) if foes else "Nobody"
    stat = rng.choice(game.stats)
    return rng.choice(
        [
            "note The vizier did it",
            "ask likely Is it a trap?",
            "draw scene",
            "scene The Ambush",
            "countdown Doom 90 hidden=yes",
            f"prepare Trap{rng.randint(1, 9)} add Ghul ghul",
            f"set {foe} {stat}={rng.randint(2, 5)}",
            f"set {foe} limit={rng.randint(20, 30)}",
            f"test {foe} {stat}" + " 5" * (table.game == "swordplay"),
            f"add {foe} guard hidden=yes",
            f"add Lurker ghul hidden=yes side=rivals count={rng.randint(1, 3)}",
            f"set {rng.choice(hidden)} name=Shade{rng.randint(1, 99)}",
            f"condition {rng.choice(hidden)} Hex {stat}=-1",
            f"bench {rng.choice(hidden)}",
        ]
    )


def without_asks(views):
    """Whose die is wanted follows the true order of play, which a secret may change."""
    return {secret: view.partition(b',"ask":')[0] for secret, view in views.items()}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES)
def test_changing_a_secret_changes_no_byte_sent(home, game, seed):
    rng = Random(seed)
    sultan = Sultan(game, *(CONFLICT if game == "djinn" else DUEL), seed=seed)
    shared, changed = opened(sultan.on_disk(home / "a.json")), 0

    def sent():
        shared.session.game.save = sultan.save
        shared.obey(shared.orders)
        return shared.views

    for _ in range(60):
        try_command(sultan, random_command(rng, sultan.table))
        before = sent()
        sultan.save.table = evolve(sultan.table, seed=rng.getrandbits(32))
        assert sent() == before
        command, revived = secret_command(rng, sultan.table), not sultan.table.actor
        if command.startswith("add") and game == "djinn" and revived:
            continue  # With nobody fighting, any arrival begins a round.
        if try_command(sultan, command):
            changed += 1
            if command.startswith(("set", "add", "bench")):
                assert without_asks(sent()) == without_asks(before), command
            else:
                assert sent() == before, command
    assert changed > 15


def test_no_number_of_notes_pushes_the_story_out():
    sultan = Sultan("swordplay", *DUEL, "attack Hassan dice=6161")
    before = told(sultan)
    assert before and told(sultan.play(*["note hush"] * 250)) == before


def test_a_hidden_last_turn_does_not_foretell_the_next_order():
    lurking = (*CONFLICT, "add Ghul guard glass=1 sand=1 hidden=yes dice=1", "next", "next")
    table = Sultan("djinn", *lurking, initiative="each-round").table
    assert table.actor.name == "Ghul"
    views = [players_view(Save(evolve(table, seed=seed))) for seed in range(20)]
    assert views == [views[0]] * 20


def test_the_last_victory_is_gone_once_the_next_fight_is_laid_out():
    sultan = Sultan("djinn", *CONFLICT, *["hit Drake"] * 3, "end")
    assert told(sultan) == ["The encounter ends in victory for the heroes."]
    assert told(sultan.play("add Ghul guard")) == ["Ghul joins the foes."]
    assert told(sultan.play("start dice=61"))[0] == "The encounter begins."


def test_beaten_foes_are_not_told_as_unseen_after_pressing_on():
    fight = ("prepare Two add Ghul ghul", "attack Hassan dice=6161", "yield Rashid", "press-on Two")
    assert told(Sultan("swordplay", *DUEL, *fight)) == ["Ghul joins the foes."]


def test_a_heros_own_dice_show_against_a_hidden_foe():
    sultan = Sultan("swordplay", *DUEL, "set Rashid hidden=yes", "attack Rashid Hassan dice=1342")
    assert told(sultan)[-1] == (
        "Hassan against someone unseen: [3] + Skill 4 = 7, [2] + Strength 3 = 5."
    )
    assert [die.face for die in players_view(sultan.save).dice] == [3, 2]
    sultan = Sultan("djinn", *CONFLICT, "set Drake hidden=yes", "attack Zahra Drake dice=165")
    assert told(sultan)[-1] == "Zahra against someone unseen: [1] under Fire 4, [6], [5]."
    assert "Drake" not in repr(players_view(sultan.save))


def test_a_number_does_not_betray_hidden_twins():
    imps = ("add Imp guard count=3 hidden=yes", 'set "Imp 3" hidden=no')
    sultan = Sultan("swordplay", *DUEL, *imps, 'attack Hassan "Imp 3" dice=11+')
    assert names(sultan) == ["Hassan", "Rashid", "Imp"]
    assert "Imp 3" not in repr(players_view(sultan.save))
    assert names(sultan.play('set "Imp 1" hidden=no'))[2:] == ["Imp 1", "Imp 2"]
    assert names(sultan.play('add "Agent 47" hero'))[-1] == "Agent 47"


def test_a_seat_is_told_neither_of_a_lie_nor_of_the_easiest_target(home):
    game = table_at(home / "a.json", "swordplay", *DUEL, "add Weakling foe skill=1 strength=1")
    shared = opened(game)
    assert seen(shared, "Hassan")["seat"]["ask"]["purpose"] == "Hassan attacks"
    game.set_draft(Draft("lie Rashid Hassan", "4"))
    ask = seen(shared, "Hassan")["seat"]["ask"]
    assert (ask["purpose"], ask["die"]) == ("The Sultan calls for a roll", "lower die for Wisdom")
    game.do_line("set Rashid hidden=yes")
    game.set_draft(Draft("attack Rashid Hassan", "4"))
    assert seen(shared, "Hassan")["seat"]["ask"]["purpose"] == "Someone unseen attacks Hassan"
