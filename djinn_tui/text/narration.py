"""Facts into sentences, with quiet stretches folded away."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import QUIET, Fact
from djinn_rules.core.refusal import plural
from djinn_rules.core.values import BREAK
from djinn_saves import notes
from djinn_saves.history import Step
from djinn_tui.text.rolls import OpenNames, rolls_of
from djinn_tui.text.spans import Line, tinted
from djinn_tui.text.templates import ROLE_OF, saying_for

FOLDABLE = QUIET - {"why", "idle"}
PART = 200  # Facts.
ASIDES = {"note", "oracle", "draw", "roll", "thread", "person"}  # The journal's.
BOOKKEEPING = ("prepare", "discard", "kept")  # Said once, when done, and no part of the log.


def sentence(fact: Fact, open_names: OpenNames = None, dice: bool = True) -> Line:
    saying = saying_for(fact)
    if not dice:
        saying = re.sub(r"[:.]? (Defeat table: )?\{rolls\}", "", saying)
    until = (
        f" until {fact.whom}'s next turn" if fact.whom else f" to the end of round {fact.number}"
    )
    fields: dict[str, Line] = {
        "who": [(fact.who, "bold")],
        "who:": [(f"{fact.who}: " if fact.who else "", "bold")],
        "whom": [(fact.whom, "bold")],
        "text": [(fact.text, "")],
        "text:": [(f"“{fact.text}” " if fact.text else "", "italic")],
        "(text)": [(f" ({fact.text})" if fact.text else "", "dim")],
        "number": [(str(fact.number), "")],
        "characters": [(plural(fact.number, "character"), "")],
        "count": [(plural(fact.number, "round"), "")],
        "until": [(until * bool(fact.whom or fact.number), "")],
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
    fact: Fact
    folded: Sequence[tuple[int, Fact]] = ()  # A stretch in which nothing happened.


def entries(facts: Sequence[tuple[int, Fact]]) -> list[Entry]:
    found: list[Entry] = []
    for number, fact in facts:
        line = sentence(fact)
        if fact.event in ("restart", "flavour") and found:
            found[-1] = found[-1]._replace(line=[*found[-1].line, (" ", ""), *line])
        elif fact.event == "note" and BREAK in fact.text:
            first, *rest = notes.lines_of(fact.text)
            found.append(Entry(number, sentence(evolve(fact, text=first)), fact))
            found += [Entry(number, [(f"  {text}", "italic")], fact) for text in rest if text]
        elif line:
            found.append(Entry(number, line, fact))
    return found


def dated(step: Step) -> list[tuple[int, Fact]]:
    """Each fact with the round in which it happened."""
    number, found = step.round, []
    for fact in step.facts[:]:
        number = {"round": fact.number, "start": 1}.get(fact.event, number)
        found.append((number, fact))
    return found


def narrate(step: Step, fold: bool = True) -> list[Entry]:
    facts = dated(step)
    if not fold or step.command.lower().partition(" ")[0] not in (
        "auto",
        "until",
        "rest",
        "fight-on",
    ):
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
    deed = "attack" if facts[0][1].manner == "battle" else "attempt"
    counts = [plural(n, word) for n, word in ((attacks, deed), (rounds, "round")) if n]
    text = (
        f"Nothing comes of {' in '.join(counts) or 'it'}."
        if attacks
        else f"{plural(rounds, 'quiet round')}."
    )
    return Entry(facts[0][0], [(text, "dim")], Fact("pass"), facts)


def logged(step: Step, fold: bool = True) -> list[Entry]:
    return [entry for entry in narrate(step, fold) if entry.fact.event not in BOOKKEEPING]


def parts(step: Step, backward: bool = False) -> Iterator[Step]:
    """A long run in pieces, so that reading one end of it costs nothing of the rest."""
    facts = step.facts
    if len(facts) <= PART:
        yield step
        return
    starts = range(0, len(facts), PART)
    for start in reversed(starts) if backward else starts:
        earlier = (facts[at] for at in reversed(range(start)))
        number = next((fact.number for fact in earlier if fact.event == "round"), step.round)
        yield evolve(step, round=number, facts=facts[start : start + PART])
