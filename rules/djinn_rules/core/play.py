"""One action being resolved: the table so far, its dice, and the facts so far."""

from collections.abc import Iterable
from typing import Generic, Literal, cast

from attrs import evolve, frozen

from djinn_rules.core.dice import Dice
from djinn_rules.core.facts import Event, Fact, Roll
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import C, C_co, Combatant, T_co, replaced


@frozen
class Move(Generic[C_co]):
    """What a character would do next, left to themselves."""

    verb: Literal["attack", "harry", "chase", "flee", "return", "yield", "cast", "fate", "next"]
    who: C_co | None = None
    whom: C_co | None = None
    detail: str = ""  # A spell's name, or a fate.
    why: str = ""
    live: bool = True  # False if it cannot bring the end any nearer.

    @property
    def by_app(self) -> bool:
        return self.who is not None and self.who.auto


class Play(Generic[T_co]):
    """Tables are frozen, so dropping a Play that was refused halfway changes nothing.

    Changes go through `attrs.evolve`, whose field names and values mypy checks.
    """

    def __init__(self, table: T_co, dice: Dice | None = None) -> None:
        self.table = table
        self.dice = dice or Dice(table.seed, table.rolled)
        self.facts: list[Fact] = []
        self.outcome: str | None = None

    def result(self) -> T_co:
        return evolve(self.table, rolled=self.dice.rolled)

    def now(self, who: C) -> C:
        return cast(C, self.table.by_id[who.id])

    def put(self, who: C) -> C:
        """Set `who` in the place of their former self."""
        old = self.now(who)
        if old == who:
            return old
        if self.table.benched(who):
            self.table = evolve(self.table, bench=replaced(self.table.bench, old, who))
        else:
            self.table = evolve(self.table, characters=replaced(self.table.characters, old, who))
        return who

    def say(
        self,
        event: Event,
        who: Combatant | None = None,
        whom: Combatant | None = None,
        *,
        text: str = "",
        number: int = 0,
        outcome: str = "",
        rolls: Iterable[Roll] = (),
        secret: bool = False,
    ) -> None:
        secret = secret or any(named and named.hidden for named in (who, whom))
        names = (who.name if who else "", whom.name if whom else "")
        self.facts.append(
            Fact(event, *names, text, number, outcome, tuple(rolls), secret, self.table.manner)
        )

    def need_encounter(self) -> None:
        if not self.table.running:
            raise Refusal("No encounter is running. Begin one with start.")
