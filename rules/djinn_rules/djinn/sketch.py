"""A conflict as the odds see it. Tests hold it to the real rules."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from djinn_rules.djinn import chances, tactics
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.odds.sketch import NOBODY, AsShare, Luck, Share, Sketch, State

# The chance of a Hit on each of the others, and the foes from best target to worst.
Prospects = tuple[dict[int, Share], list[int]]


class ConflictSketch(Sketch[Character]):
    """Plays a conflict a round at a time, on small integers.

    The state's rows are Hits left, targets, initiative order and the clock.
    """

    def __init__(self, table: DjinnTable, number: AsShare, pair: Sequence[Character] = ()) -> None:
        super().__init__(table, number, pair, unsettled=1 if table.running else 0)
        self.table = table
        self.each_round = table.rules.initiative == "each-round"
        self.everyone = range(len(self.cast))
        self.actions = [range(who.actions) for who in self.cast]
        self.actions_now = [range(self._actions_left(who)) for who in self.cast]
        self.added = {who.id: place for place, who in enumerate(table.characters)}
        self.left, self.targets = self.first_blows(), self.first_targets()
        self.rows: dict[int, list[Prospects | None]] = {
            c: [None] * len(self.cast) for c in self.changes
        }
        self.ties = {phase: [self._tie(i, phase) for i in self.everyone] for phase in self.changes}

    def _actions_left(self, who: Character) -> int:
        table = self.table
        if not table.running or who.id not in table.by_id:
            return who.actions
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
        begun = order[: order.index(mine) + 1] if mine in order else order
        held = (
            h
            for h in who.conditions
            if h.turn_of not in begun or h.ends_after_round != self.now + phase
        )
        return evolve(who, conditions=tuple(held))

    def _row(self, index: int, phase: int) -> Prospects:
        who, foes = self._on_turn(index, index, phase), self.foes_of(index)
        seen = {
            j: self._on_turn(index, j, phase) for j in (*foes, self.targets[index]) if j != NOBODY
        }
        odds = {j: self.number(chances.attack(self.table, who, foe)) for j, foe in seen.items()}
        foes.sort(key=lambda j: tactics.appeal(self.table, who, seen[j]))
        self.rows[phase][index] = odds, foes
        return odds, foes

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
        return [self.left[:], self.targets[:], order, [0]]

    def play_round(self, state: State, luck: Luck) -> bool:
        left, targets, order, (clock,) = state
        phase, actions, chance, live = self.phases[clock], self.actions, luck.chance, False
        rows = self.rows[phase]
        if self.each_round:
            order, state[2] = order or self._roll_order(luck, phase), []
        if not clock and self.table.running:
            order = sorted(order, key=lambda i: self.cast[i].id != self.table.turn)
            actions = self.actions_now
        for i in order:
            if left[i] <= 0:
                continue
            odds, ranked = rows[i] or self._row(i, phase)
            for _ in actions[i]:
                j = targets[i]
                if j == NOBODY or left[j] <= 0 or not odds[j]:
                    for j in ranked:
                        if left[j] > 0:
                            break
                    targets[i] = j
                    if not odds[j]:
                        break
                live = True
                if chance(odds[j]):
                    left[j] -= 1
                    if not left[j] and len(self.standing(left)) < 2:
                        return False
        return (clock < self.horizon and self.tick(state)) or live
