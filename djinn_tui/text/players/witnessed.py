"""The history as the players saw it."""

from collections.abc import Iterable, Iterator

from djinn_rules.core.backstage import staged
from djinn_rules.core.table import Table
from djinn_rules.secrets import Witness
from djinn_saves.format.history import Step
from djinn_saves.story import identities


def steps_back(table: Table, newest_first: Iterable[Step]) -> Iterator[tuple[Step, Witness]]:
    """The steps that led to `table`, each with what tells it for the players."""
    witness, plain = None, False
    for step, before, after in identities.with_casts(table, newest_first):
        if not step.round and any(fact.rolls for fact in step.facts):
            after = staged(before, step.facts, after)  # An old save does not say who came on.
        # One witness serves for a whole stretch of steps in which the cast stays as it is.
        if witness is None or not plain or before is not after:
            witness, plain = Witness(before, after), before is after
        yield step, witness
