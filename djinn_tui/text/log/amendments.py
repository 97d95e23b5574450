"""The sentences in which an amendment says what it changes."""

from collections.abc import Mapping

from djinn_rules.core.facts import Fact, Outcome
from djinn_tui.commands.verbs.contest_wording import WORDINGS

SUMMARY: Mapping[Outcome, str] = {
    "": "Amended, and nothing else comes out differently.",
    "differs": "Different {for who}: {edits}.",
    "timer": "{who} now has {count} left to recover.",
    "turn": "It is now {who}'s turn, not {whom}'s.",
    "round": "It is now round {number}.",
    "chosen": "A fate is now owed, so this is put in: {text}. It can be amended in turn.",
    "skipped": "Left out, as it can no longer stand: {text}",
    "rolled": "More dice were rolled for: {text}",
}

# A turning point that an amendment adds, and the same taken away.
POINTS = {
    "hit": ("takes a Hit", "is spared a Hit"),
    "out": ("is out", "is not put out"),
    "scratch": ("is scratched", "is spared a scratch"),
    "armour-damaged": ("has armour damaged", "keeps sound armour"),
    "unhorsed": ("is unhorsed", "is not unhorsed"),
    "spectacular": ("is spectacularly defeated", "is not spectacularly defeated"),
    "fate": ("is {text}", "is not {text}"),
    "recover": ("recovers", "does not recover"),
    "flee": ("gets away", "does not get away"),
    "caught": ("is caught", "is not caught"),
    "yield": ("yields", "does not yield"),
    "wish": ("has a wish {text}", "has no wish {text}"),
    "test": ("has a {text} in a test", "has no {text} in a test"),
    "contest": ("has a {text} in a contest", "has no {text} in a contest"),
    "stunt": ("has a {text} in a stunt", "has no {text} in a stunt"),
    "add": ("joins", "does not join"),
    "remove": ("leaves", "does not leave"),
    "note": ("A note is added: {text}", "A note is left out: {text}"),
}


ENDED = "The encounter has now ended."


def turning_point(fact: Fact) -> str:
    """The words for a turning point that now happens, or to someone else, or no longer."""
    now, no_longer = POINTS.get(fact.detail, ("fares otherwise", "fares otherwise"))
    if fact.detail in ("hit", "scratch") and (words := WORDINGS.get(fact.manner)):
        now, no_longer = words.loses, f"is spared a {words.unit}"
    happens = no_longer if fact.outcome == "no longer" else now
    if fact.detail == "note":
        return happens
    if fact.outcome == "instead":
        return f"{{who}} {happens}, not {{whom}}."
    return f"{{who}} {happens}."
