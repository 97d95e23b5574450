"""What the players have lately seen happen, and how the fight stands as far as they can tell."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from djinn_rules.core import match
from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import reason_of, verdict, winner_of
from djinn_saves.format.save import Save
from djinn_tui.commands.verbs.flavour import is_hushed
from djinn_tui.text.log import decrees, narration
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.players import witnessed

FACTS = 12
SHOWN_APART = ("cast-list", "read-aloud")
FALLS = ("out", "fate", "yield", "flee")


def _facts(save: Save) -> Iterator[Fact]:
    """Newest first."""
    with suppress(Refusal):  # A damaged step ends the story early.
        for step, witness in witnessed.steps_back(save.table, save.history.told_back()):
            ended = False  # Onlookers who come back at an ending are no news.
            told: list[Fact] = []
            for fact in (seen for each in step.facts for seen in witness.facts(each)):
                ended |= fact.event == "end"
                if fact.event == "set" and fact.edited("status"):
                    told += decrees.events(fact, dice=False)
                elif is_hushed(fact) and fact.event != "start":  # The news goes back to that.
                    continue
                elif fact.event not in SHOWN_APART and not (ended and fact.event == "add"):
                    told.append(fact)
            yield from reversed(told)


def news(save: Save) -> list[Fact]:
    """Newest first, back to the start. A result stays up until the next foe comes on stage."""
    found: list[Fact] = []
    for fact in _facts(save):
        new_foe = any(f.event == "add" and f.text != HEROES for f in found)
        if fact.event == "end" and (save.table.running or new_foe):
            break
        found.append(fact)
        if fact.event in ("start", "end") or len(found) == FACTS:
            break
    return found


def of_this_fight(facts: Iterable[Fact]) -> Iterator[Fact]:
    """The news since the heroes last pressed on."""
    return takewhile(lambda fact: fact.event != "press-on", facts)


def _result(end: Fact) -> str:
    """An ending in the words of a heading."""
    contest = "" if end.manner == "battle" else f" the {end.manner}"
    if end.who:
        return f"{end.who} has won{contest}"
    if end.outcome != "won":
        return f"Nobody has won{contest}"
    return f"The {end.text} {'has' if end.text == 'other side' else 'have'} won{contest}"


def sentence(fact: Fact) -> Line:
    if fact.event == "set":
        return decrees.words(fact)
    if fact.event == "press-on":
        return [("The heroes have won, and they press on with no rest.", "brass")]
    if fact.event == "start" and fact.manner != "battle":
        return [(f"A {fact.manner} begins.", "brass")]
    if fact.event == "end" and fact.manner != "battle":
        return [(f"{_result(fact)}.", "brass")]
    return narration.sentence(fact)


def looks_over(public: Table, facts: Sequence[Fact]) -> bool:
    """Whether nobody in sight is left to fight, and nobody unseen has struck since."""
    winner = winner_of(public)
    if not winner or public.defeated:
        return False
    if reason_of(public) in ("too late", "escaped"):
        return True
    winners = {who.id for who in public.characters if who.side == winner}
    for fact in of_this_fight(facts):
        if fact.secret or (fact.meaning.consequence and fact.who_id in winners):
            return False
        if fact.event in FALLS and fact.who_id not in winners:
            return True
    return len(winners) < len(public.characters)


def _victory(public: Table) -> str:
    """Only an ending says that a side has won by force. Sooner, to say so would be false with a
    foe in hiding, and not to say so would give that foe away.
    """
    winner, reason = verdict(public) or (None, None)
    if champion := match.champion(public):
        return f"{champion.name} has won the {public.manner}"
    if reason in ("too late", "escaped"):
        return f"Time is up, and the {winner} have won"
    if reason == "leader beaten":
        return "The foes' leader is beaten"
    return f"The {winner} have {'routed' if reason == 'routed' else 'beaten'} all in sight"


def heading(public: Table, facts: Sequence[Fact]) -> str:
    if not public.running:
        ended = facts and facts[-1].event == "end" and not any(f.rolls for f in facts)
        fresh = ended and all(fact.event != "end-story" for fact in facts)
        return _result(facts[-1]) if fresh else "Between encounters"
    if looks_over(public, facts):
        return _victory(public)
    when = f"Round {public.round}"
    return when if public.battle else f"{public.manner.capitalize()} · {when}"
