"""An estimate of how long a person takes over the steps of a tale or a saga."""

from collections.abc import Sequence

from djinn_tui.commands.run import Result
from djinn_tui.session.waits import dilemma
from djinn_tui.text.log import narration
from djinn_tui.text.panels.courses import stunts_in_words
from djinn_tui.text.panels.tales import choices

WORDS_A_MINUTE = 260  # docs/speed.md gives the source.
UNHURRIED = 200
SECONDS_TO_DECIDE = 10
SECONDS_A_LINE = 1.5  # Of dice and blows, which are glanced at.
PROSE = ("tale-text", "reason")


def entries(done: Result) -> list[narration.Entry]:
    return [entry for entry in narration.logged(done.step) if entry.fact.event != "round"]


def is_decision(step: Result) -> bool:
    return bool(step.before.defeated or dilemma(step.before))


def minutes(opening: str, steps: Sequence[Result], pace: int = WORDS_A_MINUTE) -> float:
    """The story and the choices' terms are read, dice glanced at, and decisions weighed."""
    chosen = [step.before for step in steps if step.order.verb == "choose"]
    told = (fact.text for step in steps for fact in step.facts if fact.event in PROSE)
    offered = (choice.sentence for table in chosen for choice in choices(table))
    weighed = [step.before for step in steps if is_decision(step)]
    texts = (opening, *told, *offered, *(t for table in weighed for t in stunts_in_words(table)))
    lines = sum(entry.fact.event not in PROSE for step in steps for entry in entries(step))
    decisions = len(chosen) + len(weighed)
    seconds = lines * SECONDS_A_LINE + decisions * SECONDS_TO_DECIDE
    return sum(len(text.split()) for text in texts) / pace + seconds / 60
