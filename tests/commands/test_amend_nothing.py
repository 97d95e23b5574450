"""An amendment that changes nothing is never refused, and leaves the table as it was."""

from random import Random

import pytest
from attrs import evolve

from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_tui.commands.amending.past import in_reach, rewound
from djinn_tui.commands.language.words import quote
from djinn_tui.session.next_move import next_move
from tests.kit import CONFLICT, DUEL, Sultan, random_command, try_command

ENDS = ("end", "end-story", "undo", "redo")


def obvious(rng, table):
    """What Space would do, which for the app's characters is a `move`."""
    up = next_move(table)
    if up.needs == "choice":
        return f"choose {rng.randint(1, 3)}"
    return str(rng.choice([up.by_hand, up.by_hand, up.command]) or up.command or "fate wound")


def fight(game, setting, seed):
    rng = Random(seed)
    hero, foe, _ = CONFLICT if game == "djinn" else DUEL
    opening = {
        "table": (foe, "add Guard guard count=2", "hand foes wary", "start"),
        "race": (foe, "add Guard guard", "hand foes", "quest fair race", "start"),
        "tale": ("tale",),
        "quest": ("quest deadly battle", "start"),
    }
    sultan = Sultan(game, hero, seed=seed)
    for line in (*opening[setting], "prepare Next add Ghul ghul"):
        try_command(sultan, line)
    for _ in range(30):
        if sultan.table.running:
            break
        try_command(sultan, obvious(rng, sultan.table))
    for _ in range(20 if sultan.table.running else 0):
        table = sultan.table
        who = quote(rng.choice(table.everyone).name)
        asides = ["try 1", "note Dust", "press-on Next", f"set {who} name=N{rng.randrange(99)}"]
        lines = [obvious(rng, table)] * 4 + [rng.choice(asides), random_command(rng, table)]
        line = rng.choice(lines)
        if line.split()[0] not in ENDS and try_command(sultan, line) and not sultan.table.running:
            sultan.play("undo")
    return sultan


def same_dice(past):
    """The digits that a person typed, or would have typed, for a step."""
    by_app = {who.id for who in (*past.before.everyone, *past.after.everyone) if who.auto}
    digits, thrower = [], 0
    for roll in past.rolls:
        thrower = thrower if roll.how == "above" else roll.who_id
        if thrower not in by_app:
            digits += roll.faces if roll.how == "sum" else [roll.die]
    return "".join(map(str, digits))


def idle_amendments(past):
    yield "insert note Nothing"
    if not past.before.defeated:
        yield "insert thread add Nothing"  # No later step can then be kept without playing it.
    if dice := same_dice(past):
        yield f"dice={dice}"
    if not past.rolls:
        yield past.step.command


def comparable(table):
    threads = tuple(thread for thread in table.threads if thread != "Nothing")
    return evolve(table, last_id=0, threads=threads)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("setting", ["table", "race", "tale", "quest"])
@pytest.mark.parametrize("game", GAMES)
def test_an_amendment_that_changes_nothing_is_never_refused(game, setting, seed):
    sultan = fight(game, setting, seed)
    table, raw = sultan.table, sultan.raw
    for back in range(1, len(list(in_reach(sultan.save))) + 1):
        past = rewound(sultan.save, back)[0]
        for way in idle_amendments(past):
            sultan.play(f"amend {back} {way}")
            assert comparable(sultan.table) == comparable(table), (back, way, sultan.said)
            sultan.save = codec.decode(raw)
