"""One action being resolved: the table so far, its dice, and the facts so far."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from djinn_rules.dice import Dice
from djinn_rules.facts import Event, Fact, Roll
from djinn_rules.refusal import Refusal
from djinn_rules.table import C, Member, Table, changed

T = TypeVar("T", bound=Table[Any])


class Move(NamedTuple):
    """What a character would do next, left to themselves."""

    verb: Literal["attack", "flee", "return", "yield", "cast", "fate", "next"]
    who: Any = None
    whom: Any = None
    detail: str = ""  # A spell's name, or a fate.
    why: str = ""
    live: bool = True  # False if it cannot bring the end any nearer.


class Play(Generic[T]):
    """Tables are frozen, so dropping a Play that was refused halfway changes nothing."""

    def __init__(self, table: T, dice: Dice | None = None) -> None:
        self.table = table
        self.dice = dice or Dice(table.seed, table.rolled)
        self.facts: list[Fact] = []
        self.outcome: str | None = None

    def result(self) -> T:
        return changed(self.table, rolled=self.dice.rolled)

    def update(self, **fields: Any) -> None:
        self.table = changed(self.table, **fields)

    def now(self, who: C) -> C:
        current: C = self.table.by_id[who.id]
        return current

    def change(self, who: C, **fields: Any) -> C:
        old = self.now(who)
        if all(getattr(old, key) == value for key, value in fields.items()):
            return old
        new = changed(old, **fields)
        self.update(characters=tuple([new if c is old else c for c in self.table.characters]))
        return new

    def say(
        self,
        event: Event,
        who: Member | None = None,
        whom: Member | None = None,
        *,
        text: str = "",
        number: int = 0,
        outcome: str = "",
        rolls: Iterable[Roll] = (),
        secret: bool = False,
    ) -> None:
        secret = secret or any(named and named.hidden for named in (who, whom))
        names = (who.name if who else "", whom.name if whom else "")
        self.facts.append(Fact(event, *names, text, number, outcome, tuple(rolls), secret))

    def need_encounter(self) -> None:
        if not self.table.running:
            raise Refusal("No encounter is running. Begin one with start.")
