"""A conflict as the odds see it. Tests hold it to the real rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from djinn_rules.djinn import chances, tactics
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.odds.sketch import NOBODY, AsShare, Luck, Share, Sketch, State


class Prospects(NamedTuple):
    """What one character could do with an action."""

    odds: dict[int, Share]  # The chance of a Hit on each of the others.
    ranked: list[int]  # The foes, from best target to worst.


class ConflictSketch(Sketch[Character]):
    """Plays a conflict a round at a time, on small integers.

    The state's rows are Hits left, targets, initiative order, who holds a bonus, and the clock.
    """

    def __init__(self, table: DjinnTable, number: AsShare, pair: Sequence[Character] = ()) -> None:
        stalled = any(who.acted_in > table.round for who in pair or table.characters)
        unsettled = 2 if stalled else 1
        super().__init__(table, number, pair, unsettled if table.running else 0)
        self.table = table
        self.each_round = table.rules.initiative == "each-round"
        self.everyone = range(len(self.cast))
        # By the clock. They differ only in this round and, for the stalled, in the next.
        self.actions = [
            [range(self._actions_left(who, clock)) for who in self.cast]
            for clock in range(self.horizon + 1)
        ]
        self.added = {who.id: place for place, who in enumerate(table.characters)}
        self.left, self.targets = self.first_blows(), self.first_targets()
        self.holders = [index for index in self.everyone if self.cast[index].bonus]
        self.rows: dict[int, list[Prospects | None]] = {
            c: [None] * len(self.cast) for c in self.changes
        }
        self.bonus_rows: dict[tuple[int, ...], Prospects] = {}
        self.ties = {phase: [self._tie(i, phase) for i in self.everyone] for phase in self.changes}

    def _actions_left(self, who: Character, clock: int) -> int:
        table = self.table
        if not table.running or who.id not in table.by_id:
            return who.actions
        if clock:
            return 0 if clock == 1 and who.acted_in > table.round else who.actions
        if who.id == table.turn:
            return table.actions_left
        missed = who.status != "fighting" and table.place_has_gone_by(who)
        return 0 if missed or who.acted_in >= table.round else who.actions

    def _tie(self, index: int, phase: int) -> tuple[int, int, int]:
        who = self.at(index, phase)
        place = self.added[who.id] if index < self.present else len(self.added) + index
        return who.element("glass"), who.element("sand"), -place

    def _on_turn(self, actor: int, index: int, phase: int) -> Character:
        """Without the conditions that a turn of this round, up to the actor's, has ended."""
        who = self.at(index, phase)
        if not any(held.turn_of for held in who.conditions):
            return who
        order = [other.id for other in self.table.order]
        mine = self.cast[actor].id
        reached = order[: order.index(mine) + 1] if mine in order else order
        begun = [each for each in reached if self.table.by_id[each].acted_in < self.now + phase]
        held = (
            h
            for h in who.conditions
            if h.turn_of not in begun or h.ends_after_round != self.now + phase
        )
        return evolve(who, conditions=tuple(held))

    def _prospects(self, index: int, phase: int, holders: Sequence[int]) -> Prospects:
        def seen(other: int) -> Character:
            who = self._on_turn(index, other, phase)
            return who if other in holders else who.without_bonus()

        who, foes = seen(index), self.foes_of(index)
        others = {j: seen(j) for j in (*foes, self.targets[index]) if j != NOBODY}
        odds = {j: self.number(chances.attack(self.table, who, foe)) for j, foe in others.items()}
        foes.sort(key=lambda j: tactics.appeal(self.table, who, others[j]))
        return Prospects(odds, foes)

    def _row(self, index: int, phase: int) -> Prospects:
        """One character's prospects once no bonus is left, which is most of the time."""
        row = self.rows[phase][index] = self._prospects(index, phase, ())
        return row

    def _bonus_row(self, index: int, phase: int, holders: list[int]) -> Prospects:
        key = (index, phase, *holders)
        if key not in self.bonus_rows:
            self.bonus_rows[key] = self._prospects(index, phase, holders)
        return self.bonus_rows[key]

    def _spend_bonuses(self, i: int, j: int, holders: list[int]) -> bool:
        """Take away the bonuses that `i`'s conflict test against `j` reads. True if any."""
        power, dodge, _ = self.table.elements
        reads = ((i, power), (j, dodge))
        spent = [at for at, element in reads if at in holders and self.cast[at].bonus_on(element)]
        for at in spent:
            holders.remove(at)
        return bool(spent)

    def _lands_on_a_holder(
        self, i: int, j: int, phase: int, holders: list[int], odds: Share, luck: Luck
    ) -> bool:
        """Whether an attack lands on one whose bonus may go on the last die, if that is rolled."""
        toughness = self.table.elements[-1]
        if not self.cast[j].bonus_on(toughness):
            return luck.chance(odds)
        last_die = self.number(chances.red(self._on_turn(i, j, phase), toughness))
        if not luck.chance(odds / last_die):
            return False
        holders.remove(j)
        return luck.chance(last_die)

    def warm_up(self) -> Iterator[None]:
        for index in self.everyone:
            self._row(index, 0)
            yield

    def _roll_order(self, luck: Luck, phase: int, placed: int = 0) -> list[int]:
        """The first `placed` of the cast keep the initiative they have."""
        ties = self.ties[phase]
        if len(ties) == 2 and not placed:
            first = chances.goes_first(ties[0][0] - ties[1][0], ties[0] > ties[1])
            return [0, 1] if luck.chance(self.number(first)) else [1, 0]
        kept = zip(self.cast[:placed], ties, strict=False)
        rolls = [(who.initiative, (*who.tiebreak, tie[2])) for who, tie in kept]
        rolls += [(luck.die() + tie[0], tie) for tie in ties[placed:]]
        return sorted(self.everyone, key=rolls.__getitem__, reverse=True)

    def opening(self, luck: Luck) -> State:
        order: list[int] = []
        if self.table.running or not self.each_round:
            order = self._roll_order(luck, 0, self.present if self.table.running else 0)
        return [self.left[:], self.targets[:], order, self.holders[:], [0]]

    def play_round(self, state: State, luck: Luck) -> bool:
        left, targets, order, holders, (clock,) = state
        phase, actions, chance, live = self.phases[clock], self.actions[clock], luck.chance, False
        rows = self.rows[phase]
        if self.each_round:
            kept, order = order, order[:] or self._roll_order(luck, phase)
            kept.clear()
        if not clock and self.table.running:
            order = sorted(order, key=lambda i: self.cast[i].id != self.table.turn)
        for i in order:
            if left[i] <= 0:
                continue
            for _ in actions[i]:
                if holders:
                    odds, ranked = self._bonus_row(i, phase, holders)
                else:
                    odds, ranked = rows[i] or self._row(i, phase)
                j = targets[i]
                if j == NOBODY or left[j] <= 0 or not odds[j]:
                    for j in ranked:
                        if left[j] > 0:
                            break
                    targets[i] = j
                if holders and self._spend_bonuses(i, j, holders):
                    live = True
                if not odds[j]:
                    continue
                live = True
                if j in holders:
                    landed = self._lands_on_a_holder(i, j, phase, holders, odds[j], luck)
                else:
                    landed = chance(odds[j])
                if landed:
                    left[j] -= 1
                    if not left[j] and len(self.standing(left)) < 2:
                        return False
        return (clock < self.horizon and self.tick(state)) or live
