"""Facts into sentences, with quiet stretches folded away."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Edit, Fact
from djinn_rules.core.refusal import plural
from djinn_rules.core.values import BREAK
from djinn_saves.format.history import Step
from djinn_saves.story import notes
from djinn_tui.commands.verbs.flavour import is_hushed
from djinn_tui.text.log.rolls import rolls_of
from djinn_tui.text.log.templates import SOURCES, STUNTS, TEMPLATES, words_for
from djinn_tui.text.markup.spans import Line, tinted

PART = 200  # Facts.
RUNS = ("auto", "until", "rest", "fight-on")  # The commands whose quiet stretches are folded.


def edits_in_words(edits: Sequence[Edit]) -> str:
    return ", ".join(f"{edit.field.replace('_', ' ')} {edit.old} → {edit.new}" for edit in edits)


def _with_names(fact: Fact) -> str:
    """A reason or a line of flavour, whose people are named only when it is told."""
    names = {"{who}": fact.who or "someone", "{whom}": fact.whom}
    return re.sub(r"\{whom?\}", lambda found: names[found[0]], fact.text)


def _until(fact: Fact) -> str:
    if fact.whom:
        return f" until {fact.whom}'s next turn"
    return f" to the end of round {fact.number}" if fact.number else ""


def _filled(blank: str, fact: Fact, dice: bool) -> Line:
    """What stands for one pair of braces in a template."""
    match blank:
        case "who":
            return [(fact.who, "bold")]
        case "who:":
            return [(f"{fact.who}: " if fact.who else "", "bold")]
        case "for who":
            return [("for ", ""), (fact.who, "bold")] if fact.who else [("at the table", "")]
        case "whom":
            return [(fact.whom, "bold")]
        case "text":
            return [(fact.text, "")]
        case "text with names":
            return [(_with_names(fact), "")]
        case "text:":
            return [(f"“{fact.text}” " if fact.text else "", "italic")]
        case "(text)":
            return [(f" ({fact.text})" if fact.text else "", "dim")]
        case "number":
            return [(str(fact.number), "")]
        case "signed":
            return [(f"{fact.number:+}".replace("-", "−"), "bold")]
        case "stat ":
            return [(f"{fact.text.title()} " if fact.text else "", "")]
        case "stunt":
            return [(STUNTS.get(fact.text, "tries a stunt on"), "")]
        case "characters":
            return [(plural(fact.number, "character"), "")]
        case "scenes":
            return [(plural(fact.number, "scene"), "")]
        case "count":
            return [(plural(fact.number, "round"), "")]
        case "until":
            return [(_until(fact), "")]
        case "outcome":
            return [(fact.outcome, "bold")]
        case "detail":
            return [(fact.detail, "bold")]
        case "(detail)":
            return [(f" ({fact.detail})" if fact.detail else "", "")]
        case "source":
            total = f", at {fact.number}" if fact.number else ""
            return [(SOURCES.get(fact.detail, f"From the {fact.detail} table{total}:"), "")]
        case "edits":
            return [(edits_in_words(fact.edits), "")]
        case ": rolls":
            return [(": ", ""), *rolls_of(fact)] if dice else []
        case " rolls":
            return [(" ", ""), *rolls_of(fact)] if dice else []
        case "defeat table":
            return [(" Defeat table: ", ""), *rolls_of(fact), (".", "")] if dice else []
        case ": text":
            return [(f": {fact.text}" if fact.text else "", "")]
    raise KeyError(blank)


def sentence(fact: Fact, dice: bool = True) -> Line:
    """One fact in words."""
    words = words_for(fact)
    line: Line = []
    for literal, blank in _parts_of(words):
        line.append((literal, ""))
        if blank:
            line += _filled(blank, fact, dice)
    line = [(text, style) for text, style in line if text]
    style = TEMPLATES[fact.event].style
    return tinted(line, style) if style else line


@cache
def _parts_of(words: str) -> list[tuple[str, str]]:
    """Each stretch of plain words in a template, with the blank that follows it."""
    return re.findall(r"([^{]*)(?:\{(.*?)\}|$)", words)


class Entry(NamedTuple):
    """One line of the log."""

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
    for fact in step.facts:
        if fact.event == "round":
            number = fact.number
        elif fact.event == "start":
            number = 1
        found.append((number, fact))
    return found


def narrate(step: Step, fold: bool = True) -> list[Entry]:
    facts = [(number, fact) for number, fact in dated(step) if not is_hushed(fact)]
    if not fold or step.verb not in RUNS:
        return entries(facts)
    found: list[Entry] = []
    told = quiet = 0
    for at, (_, fact) in enumerate(facts):
        last = at + 1 == len(facts)
        causes = not last and fact.rolls and not facts[at + 1][1].meaning.quiet
        foldable = fact.meaning.quiet and fact.event not in ("why", "idle")
        if not foldable or causes or (last and fact.event == "round"):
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
    made_in = [number for number, fact in facts if fact.rolls and fact.event != "initiative"]
    attacks, rounds = len(made_in), sum(fact.event == "round" for _, fact in facts)
    if attacks and rounds:  # The first may belong to a round that had already begun.
        rounds = made_in[-1] - made_in[0] + 1
    deed = "attack" if facts[0][1].manner == "battle" else "attempt"
    counts = [plural(n, word) for n, word in ((attacks, deed), (rounds, "round")) if n]
    text = (
        f"Nothing comes of {' in '.join(counts) or 'it'}."
        if attacks
        else f"{plural(rounds, 'quiet round')}."
    )
    return Entry(facts[0][0], [(text, "dim")], Fact("pass"), facts)


def logged(step: Step, fold: bool = True) -> list[Entry]:
    return [entry for entry in narrate(step, fold) if not entry.fact.meaning.bookkeeping]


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
