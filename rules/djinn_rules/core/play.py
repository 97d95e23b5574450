"""One action being resolved: the table so far, its dice, and the facts so far."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Literal, NewType, Protocol, cast

from attrs import define, evolve, field, frozen

from djinn_rules.core.combatant import C, C_co, Combatant
from djinn_rules.core.dice import Dice
from djinn_rules.core.events import Event
from djinn_rules.core.facts import Edit, Fact, Outcome, Roll
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.stunt import Stunt
from djinn_rules.core.table import T_co, replaced

# fmt: off
# What the app may choose for a character.
AppVerb = Literal["attack", "harry", "chase", "flee", "return", "yield", "cast", "fate"]
MoveVerb = Literal[
    AppVerb, "next",
    # Those that only a player would choose
    "shoot", "stunt", "pass", "wish", "sneak", "study", "hide", "lie", "mount", "dismount",
]
# fmt: on


@frozen
class Move(Generic[C_co]):
    """One thing that a character could do next."""

    verb: MoveVerb
    who: C_co | None = None
    whom: C_co | None = None
    detail: str = ""  # A spell, a fate, a sort of wish, a stunt's title, or "later" for a flight.
    why: str = ""  # With {whom} for that name.
    in_character: bool = False  # The reason is a temperament, and no mere choice of target.
    live: bool = True  # False if it cannot bring the end any nearer.
    stunt: Stunt | None = None

    @property
    def by_app(self) -> bool:
        return self.who is not None and self.who.auto

    def impossible(self) -> Refusal:
        return Refusal(f"That is no move in this game, or {self.verb} needs someone to do it to.")


Total = NewType("Total", str)  # The outcome of free dice.
Outcomes = Mapping[str, Outcome]  # Of a side's test, by name.


class Effect(Protocol):
    """A change to something outside the save. A trial run only returns it."""

    def carry_out(self) -> None: ...


@define
class Outside:
    """All that passes between a step and the world, which the rules only carry."""

    taken: dict[str, object] = field(factory=dict)  # What was read, by its source.
    effects: list[Effect] = field(factory=list)
    # In a step that is played again, the id that a character or a note had the first time.
    former_id: Callable[[Combatant | str], int | None] = lambda _: None


class Play(Generic[T_co]):
    """One step while it is being worked out: the table so far, the dice and the facts.

    Tables are frozen, so dropping a Play that was refused halfway changes nothing. Changes go
    through `attrs.evolve`, whose field names and values mypy checks.
    """

    def __init__(
        self, table: T_co, dice: Dice | None = None, outside: Outside | None = None
    ) -> None:
        self.outside = outside or Outside()
        self.table = table
        self.dice = dice or Dice(table.seed, table.rolled)
        self.facts: list[Fact] = []
        self.outcome: Outcome | Total | Outcomes | None = None

    def result(self) -> T_co:
        return evolve(self.table, rolled=self.dice.rolled)

    def new_id(self, newcomer: Combatant | str) -> int:
        """For a character, or the text of a note. No two in a save's history share one."""
        if (former := self.outside.former_id(newcomer)) is not None:
            return former
        number = max([self.table.last_id, *(who.id for who in self.table.everyone)]) + 1
        self.table = evolve(self.table, last_id=number)
        return number

    def write_note(self, text: str) -> None:
        self.say("note", text=text, number=self.new_id(text))

    def now(self, who: C) -> C:
        return cast(C, self.table.by_id[who.id])

    def put(self, who: C) -> C:
        """Set `who` in the place of their former self, at the table or on the bench."""
        old = self.now(who)
        if who.benched != old.benched:
            who = evolve(who, benched=old.benched)
        if old == who:
            return old
        self.table = evolve(self.table, everyone=replaced(self.table.everyone, old, who))
        return who

    def set_drawn(self, key: str, number: int) -> None:
        self.table = evolve(self.table, drawn=self.table.drawn | {key: number})

    def count_drawn(self, key: str) -> int:
        """Add one to a count in `drawn`, and return what it was before."""
        before = self.table.drawn.get(key, 0)
        self.set_drawn(key, before + 1)
        return before

    def say(
        self,
        event: Event,
        who: Combatant | None = None,
        whom: Combatant | None = None,
        *,
        text: str = "",
        number: int = 0,
        outcome: Outcome = "",
        detail: str = "",
        edits: Iterable[Edit] = (),
        rolls: Iterable[Roll] = (),
        secret: bool = False,
    ) -> None:
        fact = Fact(
            event,
            who=who.name if who else "",
            who_id=who.id if who else 0,
            whom=whom.name if whom else "",
            whom_id=whom.id if whom else 0,
            text=text,
            number=number,
            outcome=outcome,
            detail=detail,
            edits=tuple(edits),
            rolls=tuple(rolls),
            secret=secret or any(named and named.hidden for named in (who, whom)),
            manner=self.table.manner,
        )
        self.facts.append(fact)

    def need_encounter(self) -> None:
        if not self.table.running:
            raise Refusal("No encounter is running.", remedy=Remedy("start", "Begin one with {}."))
