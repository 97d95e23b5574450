"""The characters and the table of Man, Djinn & Dragon."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from djinn_rules.core.combatant import Combatant, shifted
from djinn_rules.core.plan import Quest
from djinn_rules.core.table import Manner, Table, TableRules
from djinn_rules.core.table_rules import rule
from djinn_rules.core.values import Between, Count, Element, Stat

Kind = Literal["djinn", "man", "dragon"]
ELEMENTS: tuple[Element, ...] = ("fire", "sand", "stone", "glass", "wish")
Elements = tuple[Element, Element, Element]
BATTLE: Elements = ("fire", "sand", "stone")
QUESTS: dict[Quest, Elements] = {
    "battle": BATTLE,
    "riddle": ("glass", "glass", "sand"),
    "race": ("sand", "sand", "stone"),
}
MANNERS: dict[Element, Manner] = {"sand": "race", "glass": "debate"}  # By the white die.
TOP = 5
BUDGETS = {"djinn": 12, "man": 9}
HITS: dict[Kind, int] = {"djinn": 3, "man": 2, "dragon": 3}

Score = Annotated[int, Between(1, TOP)]


def elements_of(kind: str) -> tuple[Element, ...]:
    return ELEMENTS if kind == "djinn" else ELEMENTS[:4]


@frozen
class Rules(TableRules):
    """The table rules of Man, Djinn & Dragon, each at what the text says."""

    under: Literal["strict", "inclusive"] = rule(
        "An equal die",
        {"strict": "misses", "inclusive": "hits"},
        "A white die must come under your element. If an equal one misses, as in the game's text, "
        "Fire 1 can never hit.",
        upfront=True,
    )
    initiative: Literal["once", "each-round"] = rule(
        "Turn order",
        {"once": "rolled once", "each-round": "rolled each round"},
        "Once is quicker. Each round keeps everyone guessing.",
    )
    wishes: Literal["each", "table"] = rule(
        "Wishes a story",
        {"each": "one for each Djinn", "table": "one for the whole table"},
        "With one for the table, the players must agree on who spends it.",
    )
    wish_time: Literal["turn", "any"] = rule(
        "A wish is made",
        {"turn": "on the Djinn's turn", "any": "at any moment"},
        "On their turn it takes the place of an attack. At any moment, it is free.",
    )


@frozen(kw_only=True)
class Character(Combatant):
    """A Djinn, a man or a dragon."""

    kind: Kind
    fire: Score
    sand: Score
    stone: Score
    glass: Score
    wish: Annotated[int, Between(0, TOP)] = 0  # 0 for all but a Djinn.
    actions: Annotated[int, Between(1, 3)] = 1
    status: Literal["fighting", "away", "yielded", "out"] = "fighting"
    hits: Annotated[int, Between(0, 999)] = 0
    wish_spent: bool = False
    experience: Annotated[int, Between(0, 999)] = 0
    initiative: Annotated[int, Between(0, 99)] = 0
    tiebreak: tuple[int, int] = (0, 0)  # Glass and Sand as they were when initiative was rolled.
    acted_in: Count = 0  # The last round whose turn is spent. A stall can make it the next one.

    @property
    def harm(self) -> int:
        return self.hits

    @property
    def stats(self) -> dict[Stat, int]:
        return {element: getattr(self, element) for element in elements_of(self.kind)}

    def element(self, name: Stat) -> int:
        """The element as it counts now, conditions included."""
        base: int = getattr(self, name)
        return shifted(base, name, self.conditions, TOP) if base and self.conditions else base

    def for_test(self, name: Stat, wear: int = 0) -> int:
        """The element as the next test would read it, with any bonus (B7) and less `wear` (B9)."""
        score, shift = self.element(name), self.bonus_on(name) - wear
        return max(1, min(TOP, score + shift)) if shift and score else score


@frozen(kw_only=True)
class DjinnTable(Table[Character]):
    """A game of Man, Djinn & Dragon: who acts next, and who has wished."""

    game: ClassVar[str] = "djinn"

    rules: Rules = Rules()
    elements: Elements = BATTLE
    turn: Count | None = None
    actions_left: Annotated[int, Between(0, 3)] = 0
    wish_token: Count | None = None
    wish_made: bool = False  # Outlives the wisher, for the rule wishes=table.

    @cached_property
    def order(self) -> list[Character]:
        """Everyone by initiative. The sort is stable, so a full tie goes to the first added."""
        if not self.running:
            return []
        return sorted(self.characters, key=lambda c: (c.initiative, c.tiebreak), reverse=True)

    @property
    def in_order(self) -> Sequence[Character]:
        return self.order or super().in_order

    @property
    def manner(self) -> Manner:
        return "battle" if self.elements == BATTLE else MANNERS.get(self.elements[0], "contest")

    @property
    def actor(self) -> Character | None:
        return self.by_id.get(self.turn)

    def has_acted(self, who: Combatant) -> bool:
        return self.running and isinstance(who, Character) and who.acted_in >= self.round

    @property
    def mid_round(self) -> bool:
        between_actions = self.actor is not None and self.actions_left < self.actor.actions
        return between_actions or any(map(self.has_acted, self.everyone))

    def place_has_gone_by(self, who: Character) -> bool:
        places = [c.id for c in self.order]
        if self.actor is None or who.id not in places:
            return False
        return places.index(who.id) < places.index(self.actor.id)

    def has_wish(self, who: Character) -> bool:
        shared = self.rules.wishes == "table" and self.wish_made
        return who.kind == "djinn" and not who.wish_spent and not shared
