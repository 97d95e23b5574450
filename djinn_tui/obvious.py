"""The obvious next thing, which Space does and the prompt names."""

from typing import Any, NamedTuple

from djinn_rules import auto
from djinn_rules.djinn.model import DjinnTable
from djinn_rules.games import game_of
from djinn_rules.play import Move
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import blows, tactics
from djinn_rules.swordplay.model import SwordTable
from djinn_rules.table import HEROES, Table
from djinn_tui.ink import Line, short
from djinn_tui.language.words import Words, quote

ENCOUNTERS_A_STORY = 3
WAITING = {
    "add": "{1} arrives",
    "ask": "Ask the oracle",
    "attack": "{1} attacks",
    "bring": "{1} comes to the table",
    "cast": "{1} casts {2}",
    "contest": "{1}'s {2} against {3}'s {4}",
    "copy": "Another like {1} arrives",
    "flee": "{1} flees",
    "hide": "{1} hides",
    "lie": "{1} lies to {2}",
    "next": "A new round",
    "scratch": "{1} is defeated",
    "sneak": "{1} sneaks up on {2}",
    "start": "Roll initiative",
    "study": "{1} studies {2}",
    "test": "{1} tests {2}",
    "wish": "{1} wishes for a {2}",
}


class Obvious(NamedTuple):
    command: str  # Empty if it needs a choice: see `ask`.
    label: Line
    who: Any = None
    whom: Any = None
    rolls_like: str = ""  # The command whose dice and chances the prompt shows.
    ask: str = ""  # "add" or "fate".


def _say(text: str) -> Line:
    return [(text, "bold")]


def in_words(command: str) -> str:
    """A command that waits for its dice, as the prompt names it."""
    words, parts = Words(command), list[str]()
    try:
        while words and len(parts) < 5 and parts[:1] not in (["ask"], ["note"]):
            parts.append(short(words.take()))
        return WAITING[parts[0].lower()].format(*parts)
    except (LookupError, Refusal):
        return short(command, 50)


def obvious(table: Table[Any], selected: Any = None) -> Obvious:
    if not table.running:
        return _between_encounters(table)
    move = game_of(table).upcoming(table, False)
    if len(table.standing_sides) < 2 and move.verb in ("next", "return", "yield", "flee"):
        if not any(timer.brings for timer in table.countdowns):
            won = f"Victory for the {table.winner}! " if table.winner else "Nobody is left. "
            return Obvious("end", [(won, "good bold"), *_say("End the encounter")])
        move = Move("next")
    elif not move.live and move.verb == "next" and (runner := _awaited(table)):
        label = [*_say(f"{short(runner.name)} returns"), (" (or E ends the encounter)", "dim")]
        return Obvious(f"return {quote(runner.name)}", label, runner)
    if (
        isinstance(table, SwordTable)
        and selected
        and move.verb != "fate"
        and selected is not move.who
    ):
        move = (not selected.auto and tactics.attack_by(table, selected)) or move
    return _for_move(table, move)


def _awaited(table: Table[Any]) -> Any:
    """A player's character who is ready to come back, and without whom a side cannot fight."""
    present = {who.side for who in table.characters if who.status == "fighting"}
    away = (who for who in table.characters if who.status == "away" and who.side not in present)
    return next((c for c in away if not c.auto and not getattr(c, "scratches", 0)), None)


def _for_move(table: Any, move: Move) -> Obvious:
    who, whom = move.who, move.whom
    if move.verb == "fate" and not auto.belongs_to_app(move):
        label = _say(f"Choose {short(whom.name)}'s fate")
        return Obvious("", label, who, whom, ask="fate")
    names = [quote(named.name) for named in (who, whom) if named]
    command = {
        "cast": " ".join(("cast", *names[:1], quote(move.detail), *names[1:])),
        "fate": f"fate {move.detail}",
        "next": "next",
    }.get(move.verb) or " ".join((move.verb, *names))
    label = _label(table, move)
    if not auto.belongs_to_app(move):
        return Obvious(command, label, who, whom, command)
    played = "auto foes" if isinstance(table, DjinnTable) else "auto turn"
    return Obvious(played, [*label, (" (app)", "dim")], who, whom, command)


def _label(table: Any, move: Move) -> Line:
    who, whom = (short(named.name, 32) if named else "" for named in (move.who, move.whom))
    if move.verb == "attack" and isinstance(table, DjinnTable):
        power, dodge, tough = table.elements
        under = "under" if table.rules.under == "strict" else "at or under"
        needs = (
            f": white {under} {move.who.element(power)}, red above {move.whom.element(dodge)}, "
            f"then red above {move.whom.element(tough)}"
        )
        return [*_say(f"{who} → {whom}"), (needs, "")]
    if move.verb == "attack":
        if table.shoots(move.who):
            return _say(f"{who} shoots at {whom}")
        sided = "" if blows.is_mutual(table, move.who, move.whom) else " (one-sided)"
        return [*_say(f"{who} v {whom}"), (sided, "dim")]
    return _say(
        {
            "cast": f"{who} casts {move.detail} on {whom}",
            "fate": f"{who} decides {whom}'s fate",
            "next": f"{who} passes" if who else f"Begin round {table.round + 1}",
        }.get(move.verb, f"{who} {move.verb}s")
    )


def _between_encounters(table: Table[Any]) -> Obvious:
    if len(table.standing_sides) >= 2:
        label = "Roll initiative" if table.game == "djinn" else "Start the encounter"
        return Obvious("start", _say(label), rolls_like="start")
    heroes = [who for who in table.characters if who.side == HEROES and who.status != "slain"]
    if (
        not table.difficulty
        or not heroes
        or len(table.standing_sides) > any(who.status == "fighting" for who in heroes)
    ):
        wanted = "someone to fight" if table.standing_sides else "a character"
        if table.difficulty and not heroes:
            wanted = "a new hero, to carry on the tale"
        return Obvious("", _say(f"Add {wanted}"), ask="add")
    if table.encounters >= ENCOUNTERS_A_STORY:
        return Obvious("end-story", _say("End the story"))
    for who in heroes:
        if who.status == "wounded":
            return Obvious(f"heal {quote(who.name)}", _say(f"Heal {short(who.name)}"), who)
        if getattr(who, "armour", "") == "damaged":
            return Obvious(f"repair {quote(who.name)}", _say("Repair the armour"), who)
    after = "Begin a new story" if not table.encounters else "Travel on to the next encounter"
    return Obvious("quest", [*_say(after), (f" ({table.difficulty})", "dim")])
