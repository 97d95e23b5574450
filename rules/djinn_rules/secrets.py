"""What the players may know: who is there, by what name, and which facts."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from djinn_rules.core.backstage import in_sight
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Edit, Fact, Roll
from djinn_rules.core.public_names import introduced, known_as
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.games import game_of


@frozen
class SeenRoll(Roll):
    """A roll as the players saw it. One that is `veiled` has lost the number of its stat."""

    veiled: bool = False
    margin: int = 0  # 1 if it won or hit, -1 if it lost or missed, and 0 for a tie.

    @property
    def hit(self) -> bool:
        return self.margin > 0


def _in_sight(table: Table) -> dict[int, Combatant]:
    """Those whom the players can see, by id and under the names that they know."""
    seen = (who for who in introduced(table).characters if in_sight(table, who))
    return {who.id: evolve(who, name=known_as(who), alias="", seen_as="", about="") for who in seen}


def in_public(table: Table) -> Table:
    """The table without whatever is hidden, backstage, on the bench or planned.

    It still holds the foes' numbers. It is for working things out, and never for sending.
    """
    table = game_of(table).encounters.in_public(table)
    seen = _in_sight(table)
    cast = (who if who.target in seen else evolve(who, target=None) for who in seen.values())
    countdowns = tuple(timer for timer in table.countdowns if not timer.hidden)
    return evolve(
        table,
        everyone=tuple(cast),
        countdowns=countdowns,
        prepared=(),
        adventures=(),
        present="",
        threads=(),
        people=(),
    )


def party_of(table: Table) -> Table:
    """The heroes alone, on the bench or off it, as the players know them."""
    together = evolve(table, everyone=tuple(evolve(who, benched=False) for who in table.everyone))
    public = in_public(together)
    party = (evolve(who, benched=table.benched(who)) for who in public.characters if who.is_hero)
    return evolve(public, everyone=tuple(party))


def _margins(rolls: Sequence[Roll]) -> list[int]:
    """How each roll came out. Those that are added to a stat come in opposed pairs, or alone."""
    if any(roll.how not in ("low", "sum") for roll in rolls):
        return [1 if roll.hit else -1 for roll in rolls]
    margins = [0] * len(rolls)
    for at in range(0, len(rolls) - 1, 2):
        margins[at] = max(-1, min(1, rolls[at].total - rolls[at + 1].total))
        margins[at + 1] = -margins[at]
    return margins


class Witness:
    """Tells one step as the players saw it then, so that no later step can rewrite it."""

    def __init__(self, before: Table, after: Table) -> None:
        self.before, self.after = _in_sight(before), _in_sight(after)
        self.seen = self.after | self.before
        self.party = {c.id: known_as(c) for c in after.everyone if c.is_hero and not c.hidden}
        # Making a hero is setting the scene too, though the page lists them at once.
        self.on_stage = {c.id for c in self.after.values() if after.running or c.on_stage}

    def facts(self, fact: Fact) -> Iterator[Fact]:
        """One that comes back `secret` holds only a hero's own dice against the unseen."""
        if fact.event == "set":
            yield from self._changes(fact)
            yield from self._new_status(fact)
        elif fact.event in ("add", "enter", "reveal"):
            if not fact.secret and fact.who_id in self.on_stage:
                yield self._openly(evolve(fact, event="add"))
        elif fact.meaning.furtive and not self._is_hero(fact.who_id):
            return
        elif fact.meaning.public:
            named = [(fact.who, fact.who_id), (fact.whom, fact.whom_id)]
            named += [(roll.who, roll.who_id) for roll in fact.rolls]
            if not fact.secret and all(number in self.seen for name, number in named if name):
                yield self._openly(fact)
            elif fact.whom and (own := self._own_dice(fact)):
                yield own

    def _is_hero(self, number: int) -> bool:
        return number in self.seen and self.seen[number].is_hero

    def _name(self, number: int) -> str:
        return self.seen[number].name if number in self.seen else ""

    def _changes(self, fact: Fact) -> Iterator[Fact]:
        """What the players notice of a correction: an arrival, a new name or a change of side."""
        was, now = self.before.get(fact.who_id), self.after.get(fact.who_id)
        if now is None or now.id not in self.on_stage:
            return
        if was and was.name != now.name:
            renamed = Edit("name", was.name, now.name)
            yield Fact("set", was.name, who_id=now.id, edits=(renamed,))
        if was is None:
            yield Fact("add", now.name, who_id=now.id, text=now.side)
        elif was.side != now.side:
            yield Fact("set", now.name, who_id=now.id, edits=(Edit("side", was.side, now.side),))

    def _new_status(self, fact: Fact) -> Iterator[Fact]:
        """Of one who was in sight already, or of a hero even on the bench."""
        who, status = fact.who_id, fact.edited("status")
        name = self.after[who].name if who in self.before and who in self.after else ""
        if status and status.old != status.new and (name := name or self.party.get(who, "")):
            yield Fact("set", name, who_id=who, edits=(status,), manner=fact.manner)

    def _seen_rolls(self, fact: Fact) -> list[SeenRoll]:
        seen = []
        for roll, margin in zip(fact.rolls, _margins(fact.rolls), strict=True):
            own = self._is_hero(roll.who_id)
            base, modifiers = (roll.base, roll.modifiers) if own else (0, ())
            name = self._name(roll.who_id)
            parts = name, roll.stat, roll.faces, roll.how, base, modifiers, roll.who_id
            seen.append(SeenRoll(*parts, veiled=not own, margin=margin))
        return seen

    def _openly(self, fact: Fact) -> Fact:
        text = fact.text
        if fact.meaning.names_scene:
            text = ""  # A scene's name is the Sultan's own.
        elif fact.event == "end" and text not in ("", HEROES, FOES):
            text = "other side"  # They have been cleared away, and may never have been seen.
        elif fact.event == "harry":  # That no scratch was possible would tell of the numbers.
            fact = evolve(fact, outcome="held")
        who, whom = self._name(fact.who_id), self._name(fact.whom_id)
        return evolve(fact, who=who, whom=whom, text=text, rolls=tuple(self._seen_rolls(fact)))

    def _own_dice(self, fact: Fact) -> Fact | None:
        def thrower(roll: Roll) -> int:
            return (
                fact.who_id if roll.how == "above" else roll.who_id
            )  # A red die names its target.

        rolls = self._seen_rolls(fact)
        hero = next((thrower(roll) for roll in rolls if self._is_hero(thrower(roll))), None)
        if hero is None:
            return None
        own = tuple(roll for roll in rolls if thrower(roll) == hero)
        return Fact("contest", self._name(hero), who_id=hero, rolls=own, secret=True)
