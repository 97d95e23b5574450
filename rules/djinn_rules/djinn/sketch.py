"""A conflict as the odds see it. Each step follows one of `tactics`, and tests hold it there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import define, evolve

from djinn_rules.djinn import chances, tactics
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.odds.sketch import DOWN, NOBODY, AsShare, Luck, Share, Sketch, State


@define(eq=False, slots=False)
class ConflictState(State):
    """A conflict between two rounds."""

    order: tuple[int, ...]  # By initiative. It is empty if the next round rolls its own.
    holders: tuple[int, ...]  # Those who still have a bonus.


class Moment(NamedTuple):
    """All that an action's chances rest on."""

    actor: int
    phase: int
    holders: tuple[int, ...]
    turns_come: tuple[int, ...]  # The ids of those whose turn has ended a condition this round.


class Prospects(NamedTuple):
    """What one character could do with an action."""

    odds: dict[int, Share]  # The chance of a Hit on each of the others.
    last_die: dict[int, Share]  # For each whose bonus would go on the last die, its chance.
    ranked: list[int]  # The foes, from best target to worst.


class ConflictSketch(Sketch[Character]):
    """Plays a conflict a round at a time. Characters go by their places in the cast."""

    longest_away = tactics.BREATHER + 1
    first: ConflictState

    def __init__(self, table: DjinnTable, number: AsShare, pair: Sequence[Character] = ()) -> None:
        stalled = any(who.acted_in > table.round for who in pair or table.characters)
        unsettled = 2 if stalled else 1
        super().__init__(table, number, pair, unsettled if table.running else 0)
        self.table: DjinnTable = table
        self.each_round = table.rules.initiative == "each-round"
        # By the clock. They differ only in this round and, for the stalled, in the next.
        self.actions = [
            [range(self._actions_left(who, clock)) for who in self.cast]
            for clock in range(self.horizon + 1)
        ]
        self.added = {who.id: place for place, who in enumerate(table.characters)}
        self.ties = {
            phase: [self._tie(at, phase) for at in self.everyone] for phase in self.changes
        }
        self.sources = {h.turn_of for who in self.cast for h in who.conditions if h.turn_of}
        self.prospects: dict[tuple[int, int, tuple[int, ...], tuple[int, ...]], Prospects] = {}
        self.first = ConflictState(
            left=self.first_blows(),
            away=[self._time_away(who) for who in self.cast],
            retreated=[bool(who.retreated_in) for who in self.cast],
            targets=self.first_targets(),
            clock=0,
            pursuing=False,
            order=(),
            holders=tuple(at for at in self.everyone if self.cast[at].bonus),
        )

    def _time_away(self, who: Character) -> int:
        """One who waits for a person's word is taken to come straight back."""
        if who.status != "away" or self.duel or not (who.auto or self.table.self_played):
            return 0
        return min(self.longest_away, max(0, self.now - who.retreated_in) + 1)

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

    # The order

    def _tie(self, place: int, phase: int) -> tuple[int, int, int]:
        who = self.at(place, phase)
        added = self.added[who.id] if place < self.present else len(self.added) + place
        return who.element("glass"), who.element("sand"), -added

    def _roll_order(self, luck: Luck, phase: int, placed: int = 0) -> tuple[int, ...]:
        """The first `placed` of the cast keep the initiative they have."""
        ties = self.ties[phase]
        if len(ties) == 2 and not placed:
            first = chances.goes_first(ties[0][0] - ties[1][0], ties[0] > ties[1])
            return (0, 1) if luck.chance(self.number(first)) else (1, 0)
        kept = zip(self.cast[:placed], ties, strict=False)
        rolls = [(who.initiative, (*who.tiebreak, tie[2])) for who, tie in kept]
        rolls += [(luck.die() + tie[0], tie) for tie in ties[placed:]]
        return tuple(sorted(self.everyone, key=rolls.__getitem__, reverse=True))

    def _turns_come(self, actor: int, order: Sequence[int]) -> tuple[int, ...]:
        """Whose place has come by the actor's turn, of those on whom a condition waits (B1)."""
        come = {self.cast[place].id for place in order[: order.index(actor) + 1]}
        # Those who were out before the sketch began keep the place that they have at the table.
        playing = {who.id for who in self.cast}
        at_table = [who.id for who in self.table.order]
        if (mine := self.cast[actor].id) in at_table:
            come |= set(at_table[: at_table.index(mine)]) - playing
        return tuple(sorted(come & self.sources))

    # The chances

    def _seen(self, place: int, moment: Moment) -> Character:
        who, number = self.at(place, moment.phase), self.now + moment.phase
        if moment.turns_come:
            ending = (held for held in who.conditions if held.ends_after_round == number)
            over = [held for held in ending if held.turn_of in moment.turns_come]
            who = evolve(who, conditions=tuple(h for h in who.conditions if h not in over))
        return who if place in moment.holders else who.without_bonus()

    def _work_out(self, moment: Moment) -> Prospects:
        table, me, (_, dodge, toughness) = self.table, moment.actor, self.table.elements
        who, places = self._seen(me, moment), {*self.foes[me], self.first.targets[me]} - {NOBODY}
        others = {place: self._seen(place, moment) for place in places}
        odds = {at: self.number(chances.attack(table, who, foe)) for at, foe in others.items()}
        last_die = {
            at: self.number(chances.red(foe, toughness))
            for at, foe in others.items()
            if foe.bonus and foe.after_rolling(dodge).bonus_on(toughness)
        }
        ranked = sorted(self.foes[me], key=lambda at: tactics.appeal(table, who, others[at]))
        return Prospects(odds, last_die, ranked)

    def _prospects(self, me: int, state: ConflictState, come: tuple[int, ...]) -> Prospects:
        key = (me, self.phases[state.clock], state.holders, come)
        found = self.prospects.get(key)
        if found is None:
            found = self.prospects[key] = self._work_out(Moment(*key))
        return found

    def warm_up(self) -> Iterator[None]:
        for me in self.everyone:
            self._prospects(me, self.first, ())
            yield

    # A round

    def opening(self, luck: Luck) -> ConflictState:
        state = self.first.copy()
        if self.table.running or not self.each_round:
            state.order = self._roll_order(luck, 0, self.present if self.table.running else 0)
        return state

    def _play(self, state: State, luck: Luck) -> bool:
        assert isinstance(state, ConflictState)
        order = turns = state.order or self._roll_order(luck, self.phases[state.clock])
        if self.each_round:
            state.order = ()
        if not state.clock and self.table.running:
            turns = tuple(sorted(order, key=lambda at: self.cast[at].id != self.table.turn))
        left, away, actions, live = state.left, state.away, self.actions[state.clock], False
        if any(away) and not any(map(state.is_fighting, self.everyone)):
            self._call_back(state)
        for me in turns:
            for _ in actions[me]:
                if left[me] <= 0 or away[me]:
                    break
                if any(away):
                    self._call_back(state)
                come = self._turns_come(me, order) if self.sources else ()
                live |= self._act(me, state, self._prospects(me, state, come), luck)
        return live

    def _has_ally(self, me: int, state: ConflictState) -> bool:
        friends = (at for at in self.everyone if at != me and self.sides[at] == self.sides[me])
        return any(map(state.is_fighting, friends))

    def _call_back(self, state: ConflictState) -> None:
        for me, gone in enumerate(state.away):
            if gone and (gone > tactics.BREATHER or not self._has_ally(me, state)):
                self.come_back(state, me)

    def _act(self, me: int, state: ConflictState, prospects: Prospects, luck: Luck) -> bool:
        """Take one action. False if it could change nothing."""
        foe, temper = state.targets[me], self.tempers[me]
        if foe == NOBODY:
            foe = next(filter(state.is_fighting, prospects.ranked), NOBODY)
            if foe == NOBODY:
                return False
        if temper == "impious":
            foe = self._weakest(me, state, prospects, otherwise=foe)
        elif state.left[me] == 1 < self.limits[me] and self._backs_out(me, state):
            return True
        state.targets[me] = foe
        spent = bool(state.holders) and self._spend_bonuses(me, foe, state)
        if not prospects.odds[foe]:
            return spent
        chance = prospects.odds[foe]
        if foe in prospects.last_die:
            chance = self._past_the_first_dice(foe, state, prospects, luck)
        if luck.chance(chance):
            state.left[foe] -= 1
            if not state.left[foe]:
                self.fall(state, foe, DOWN)
        return True

    def _weakest(self, me: int, state: ConflictState, prospects: Prospects, otherwise: int) -> int:
        here = filter(state.is_fighting, self.foes[me])
        hurt = (at for at in here if state.left[at] < self.limits[at] and prospects.odds[at])
        return min(hurt, key=state.left.__getitem__, default=otherwise)

    def _backs_out(self, me: int, state: ConflictState) -> bool:
        """Whether one who is a Hit from defeat yields or runs."""
        if self.tempers[me] == "craven":
            self.fall(state, me, DOWN)
        elif self.tempers[me] == "wary" and not state.retreated[me] and self._has_ally(me, state):
            state.retreated[me] = True
            self.go_away(state, me)
        return not state.is_fighting(me)

    def _spend_bonuses(self, me: int, foe: int, state: ConflictState) -> bool:
        """Take away the bonuses that an attack's first two dice read. True if there were any."""
        power, dodge, _ = self.table.elements
        reads = ((me, power), (foe, dodge))
        spent = {at for at, element in reads if self.cast[at].bonus_on(element)} & {*state.holders}
        state.holders = tuple(at for at in state.holders if at not in spent)
        return bool(spent)

    def _past_the_first_dice(
        self, foe: int, state: ConflictState, prospects: Prospects, luck: Luck
    ) -> Share:
        """Roll them, since a bonus on the last die is spent only if they hit. Gives its chance."""
        if not luck.chance(prospects.odds[foe] / prospects.last_die[foe]):
            return 0
        state.holders = tuple(at for at in state.holders if at != foe)
        return prospects.last_die[foe]
