"""Facts into sentences, with every die and sum."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from djinn_rules.facts import QUIET, Event, Fact, Roll
from djinn_rules.refusal import plural
from djinn_saves.history import Step
from djinn_tui.ink import Line, joined, tinted

WISH = "{who} takes the Wish Token for a {text}: {rolls}."
WISH_ENDS = {"granted": "Granted!", "back-handed": "Granted, but back-handed.", "": "It fails."}
BLOW = {
    "tie": " A tie.",
    "parried": " No opening.",
    "held": " No scratch.",
    "spared": " One scratch a round is the most.",
}


def _feat(attempt: str, yes: str, no: str) -> dict[str, str]:
    return {"success": f"{attempt} {{rolls}}. {yes}", "": f"{attempt} {{rolls}}. {no}"}


def _blow(opening: str) -> dict[str, str]:
    return {how: f"{opening} {{rolls}}.{end}" for how, end in (BLOW | {"": ""}).items()}


# By event, and then by outcome if that matters, with "" for any other.
SAYINGS: dict[Event, str | dict[str, str]] = {
    "add": "{who} joins the {text}.",
    "remove": "{who} leaves the table.",
    "set": "The Sultan sets {who}: {text}.",
    "rule": "From now on, {text}.",
    "start": "The encounter begins{(outcome)}.",
    "cast-list": "",
    "round": "Round {number} begins.",
    "end": {"won": "The encounter ends in victory for the {text}."}
    | {"": "The encounter ends undecided."},
    "cleared": "Cleared away: {text}.",
    "end-story": "Story {number} ends.",
    "note": "Note: {text}",
    "warning": "{who:}{text}",
    "unused": "Dice left over and ignored: {text}.",
    "target": "{who} turns to {whom}.",
    "flee": "{who} gets away.",
    "return": "{who} returns to the fight.",
    "yield": "{who} yields.",
    "scene": "The scene: {text}.",
    "reason": {"riddle": "A riddle contest. {text}", "race": "A race. {text}", "": "{text}"},
    "condition": "{who} is under {text}{(outcome)}{until}.",
    "condition-ends": "{text} wears off {who}.",
    "countdown": "Countdown: {text}, when round {number} ends.",
    "countdown-ends": "Time is up: {text}!",
    "cancel": "Countdown stopped: {text}.",
    "prepare": "Prepared: {text}, with {characters}.",
    "bring": "To the table: {text}.",
    "discard": "Discarded: {text}.",
    "hand": "The app plays {who}, who is {text}.",
    "take-back": "{who} is back in a player's hands.",
    "why": "{who} {text}.",
    "stalemate": {"waiting": "Nothing can happen until someone returns or comes out of hiding."}
    | {"nearly": "As good as a stalemate: thousands of rolls have changed nothing."}
    | {"": "A stalemate: as things stand, nobody can harm anybody."},
    "stopped": "Stopped by hand.",
    "oracle": "{text:}The oracle {rolls} says {outcome}.",
    "draw": "From the {outcome} table: {text}",
    "flavour": "{text}",
    "kept": "{who} is in your bestiary.",
    "test": {
        "hit": "{who} tests {text}: {rolls}. Success.",
        "": "{who} tests {text}: {rolls}. Failure.",
    },
    "contest": {
        "hit": "{who} against {whom}: {rolls}. Success.",
        "miss": "{who} against {whom}: {rolls}. Failure.",
        "win": "{who} against {whom}. {rolls}. {who} wins.",
        "lose": "{who} against {whom}. {rolls}. {whom} wins.",
        "": "{who} against {whom}. {rolls}. A tie.",
    },
    "attack": "{who} → {whom}: {rolls}.",
    "initiative": "{who} rolls initiative: {rolls}.",
    "pass": "{who} passes.",
    "hit": "{who} takes a Hit ({number} in all).",
    "out": "{who} is out!",
    "wish": {how: f"{WISH} {end}" for how, end in WISH_ENDS.items()},
    "raise": "{who} raises {text} to {number}.",
    "experience": "{who} gains a point of experience.",
    "healed-hit": "A wish heals one of {who}'s Hits.",
    "exchange": _blow("{who} v {whom}{(text)}."),
    "shot": _blow("{who} shoots at {whom}."),
    "parting-blow": _blow("{who} aims a parting blow at {whom}."),
    "scratch": "{who} is scratched ({number} in all).",
    "armour-damaged": "{who}'s armour gives way, and takes the blow.",
    "unhorsed": "{who} is unhorsed.",
    "defeat": "{who} defeats {whom}. Defeat table: {rolls}.",
    "spectacular": "{who} is spectacularly defeated! The victor chooses the fate.",
    "fate": {"spared": "{who} is {text}, since heroes do not die here.", "": "{who} is {text}."},
    "recover": "{who} recovers, and the scratches fade.",
    "restart": "{who}'s count restarts.",
    "idle": "The round ended with no attack from {text}.",
    "will-flee": "{who} will flee when next able.",
    "no-mercy": "{who} shows no mercy, and {whom} is back in the fight.",
    "equip": "{who} now has {text}.",
    "repair": "{who}'s armour is repaired.",
    "heal": "{who} is healed.",
    "mount": "{who} takes to horseback.",
    "dismount": "{who} dismounts.",
    "study": _feat("{who} studies {whom}.", "A weak spot!", "No weak spot shows."),
    "hide": _feat("{who} slips from {whom}'s sight.", "Hidden.", "Spotted."),
    "sneak": _feat("{who} sneaks up on {whom}.", "The next attack goes unanswered.", "Spotted."),
    "lie": _feat("{who} spins {whom} a tale.", "It is believed.", "It is not believed."),
    "spell": _feat("{who} casts {text} on {whom}.", "It works.", "It fails."),
    "backlash": "The spell lashes back at {who}.",
    "bound": "{who} loses the attack of round {number}.",
    "mended": "One of {who}'s scratches closes.",
}

ROLES = {
    "bad": "hit out scratch armour-damaged unhorsed fate spectacular backlash no-mercy",
    "good": "recover heal healed-hit mended repair experience raise condition-ends",
    "brass": "start end end-story scene countdown-ends stalemate warning idle unused",
    "dim": "round pass restart cleared stopped why",
    "italic": "flavour reason note",
}
ROLE_OF = {event: role for role, events in ROLES.items() for event in events.split()}
FOLDABLE = QUIET - {"why", "idle"}


def _dice(roll: Roll) -> Line:
    colour = "red" if roll.how == "above" else "white"
    if roll.how == "low":
        return [(f"[{roll.die}]", colour), *((f"({n})", "faint") for n in sorted(roll.faces)[1:])]
    return joined(([(f"[{face}]", colour)] for face in roll.faces), "+")


def _roll(roll: Roll, open_: bool) -> Line:
    if roll.how in ("low", "sum"):
        changes = "".join(f"{n:+} {cause}".replace("-", "−", n < 0) for cause, n in roll.modifiers)
        total = [(f"+{roll.base}{changes}=", "dim"), (str(roll.total), "bold")]
        return [*_dice(roll), *(total if open_ else [])]
    if not open_:
        return [*_dice(roll), (" hits" if roll.hit else " misses", "" if roll.hit else "dim")]
    word = {"above": "above", "under": "under", "up-to": "at or under"}[roll.how]
    against = f"{word} {roll.stat.title()} {roll.base}"
    return [*_dice(roll), (f" {against}", "") if roll.hit else (f" not {against}", "dim")]


def rolls_of(fact: Fact, open_names: Collection[str] | None = None) -> Line:
    """With `open_names`, the numbers of anyone else stay secret and only their dice show."""
    if fact.event == "oracle":
        return joined(map(_dice, fact.rolls), " ")
    shown = [_roll(roll, open_names is None or roll.who in open_names) for roll in fact.rolls]
    if len(shown) % 2 or not shown or fact.rolls[0].how not in ("low", "sum"):
        return joined(shown, ", ")
    contests = []
    for at in range(0, len(shown), 2):
        mine, theirs = (roll.stat.title() for roll in fact.rolls[at : at + 2])
        versus = " v " if mine == theirs else f" v {theirs} "
        contests.append([(f"{mine} ", ""), *shown[at], (versus, ""), *shown[at + 1]])
    return joined(contests, ". ")


def sentence(fact: Fact, open_names: Collection[str] | None = None, dice: bool = True) -> Line:
    saying = SAYINGS[fact.event]
    if isinstance(saying, dict):
        saying = saying.get(fact.outcome, saying[""])
    if not dice:
        saying = re.sub(r"[:.]? (Defeat table: )?\{rolls\}", "", saying)
    fields = {
        "who": [(fact.who, "bold")],
        "who:": [(f"{fact.who}: " if fact.who else "", "bold")],
        "whom": [(fact.whom, "bold")],
        "text": [(fact.text, "")],
        "text:": [(f"“{fact.text}” " if fact.text else "", "italic")],
        "(text)": [(f" ({fact.text})" if fact.text else "", "dim")],
        "number": [(str(fact.number), "")],
        "characters": [(plural(fact.number, "character"), "")],
        "until": [(f" to the end of round {fact.number}" if fact.number else "", "")],
        "outcome": [(fact.outcome, "bold")],
        "(outcome)": [(f" ({fact.outcome})" if fact.outcome else "", "")],
        "rolls": rolls_of(fact, open_names) if fact.rolls else [],
    }
    line: Line = []
    for at, part in enumerate(re.split(r"\{(.*?)\}", saying)):
        line += fields[part] if at % 2 else [(part, "")]
    line = [span for span in line if span[0]]
    return tinted(line, ROLE_OF[fact.event]) if fact.event in ROLE_OF else line


class Entry(NamedTuple):
    round: int
    line: Line
    event: str
    folded: Sequence[tuple[int, Fact]] = ()  # A stretch in which nothing happened.


def entries(facts: Sequence[tuple[int, Fact]]) -> list[Entry]:
    found: list[Entry] = []
    for number, fact in facts:
        line = sentence(fact)
        if fact.event in ("restart", "flavour") and found:
            found[-1] = found[-1]._replace(line=[*found[-1].line, (" ", ""), *line])
        elif line:
            found.append(Entry(number, line, fact.event))
    return found


def dated(step: Step) -> list[tuple[int, Fact]]:
    """Each fact with the round in which it happened."""
    number, found = step.round, []
    for fact in step.facts:
        number = {"round": fact.number, "start": 1}.get(fact.event, number)
        found.append((number, fact))
    return found


def narrate(step: Step, fold: bool = True) -> list[Entry]:
    facts = dated(step)
    if not fold or step.command.lower().partition(" ")[0] not in ("auto", "until", "rest"):
        return entries(facts)
    found: list[Entry] = []
    told = quiet = 0
    for at, (_, fact) in enumerate(facts):
        last = at + 1 == len(facts)
        causes = not last and fact.rolls and facts[at + 1][1].event not in QUIET
        if fact.event not in FOLDABLE or causes or (last and fact.event == "round"):
            end = at
        elif last:
            end = at + 1
        else:
            continue
        while quiet < end and facts[quiet][1].event == "restart":
            quiet += 1
        if sum(f.event != "restart" for _, f in facts[quiet:end]) >= 3:
            found += [*entries(facts[told:quiet]), _fold(facts[quiet:end])]
            told = end
        quiet = at + 1
    return found + entries(facts[told:])


def _fold(facts: Sequence[tuple[int, Fact]]) -> Entry:
    attacks = sum(bool(fact.rolls) and fact.event != "initiative" for _, fact in facts)
    rounds = sum(fact.event == "round" for _, fact in facts)
    counts = [plural(n, word) for n, word in ((attacks, "attack"), (rounds, "round")) if n]
    text = (
        f"Nothing comes of {' in '.join(counts) or 'it'}."
        if attacks
        else f"{plural(rounds, 'quiet round')}."
    )
    return Entry(facts[0][0], [(text, "dim")], "fold", facts)
