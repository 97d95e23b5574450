"""An estimate of how long a person takes over the steps of a tale or a saga."""

from collections.abc import Sequence

from djinn_rules.core.table import Table
from djinn_rules.sagas import picks
from djinn_rules.tales import offers
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.run import Result
from djinn_tui.session.waits import dilemma
from djinn_tui.text.log import narration

WORDS_A_MINUTE = 260  # docs/speed.md gives the source.
SECONDS_TO_DECIDE = 10
SECONDS_A_LINE = 1.5  # Of dice and blows, which are glanced at.
PROSE = ("tale-text", "reason")


def entries(done: Result) -> list[narration.Entry]:
    return [entry for entry in narration.logged(done.step) if entry.fact.event != "round"]


def is_decision(step: Result) -> bool:
    return bool(step.before.defeated or dilemma(step.before))


def _offered(table: Table) -> list[str]:
    if tales_of(table).in_saga:
        return [picks.text_of(table, pick) for pick in picks.picks(table)]
    return [offer.choice.text for offer in offers.offers(table)]


def minutes(opening: str, steps: Sequence[Result]) -> float:
    """The story and the choices are read, the dice glanced at, and each decision weighed."""
    chosen = [step.before for step in steps if step.order.verb == "choose"]
    told = (fact.text for step in steps for fact in step.facts if fact.event in PROSE)
    texts = (opening, *told, *(text for table in chosen for text in _offered(table)))
    lines = sum(entry.fact.event not in PROSE for step in steps for entry in entries(step))
    decisions = len(chosen) + sum(map(is_decision, steps))
    seconds = lines * SECONDS_A_LINE + decisions * SECONDS_TO_DECIDE
    return sum(len(text.split()) for text in texts) / WORDS_A_MINUTE + seconds / 60
