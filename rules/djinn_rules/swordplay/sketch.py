"""A sword fight as the odds see it. Tests hold it to the real rules."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.table import HEROES
from djinn_rules.odds.sketch import DOWN, NOBODY, SLAIN, AsShare, Luck, Share, Sketch, State
from djinn_rules.swordplay import chances, scratches, tactics
from djinn_rules.swordplay.chances import NEVER
from djinn_rules.swordplay.model import RECOVERY, STATS, Fighter, SwordTable

# What a fighter can lose during the fight, as bits.
ARMOUR, HORSE, COVER, BONUS = 1, 2, 4, 8

# Above this many fighters, who is the best target is not weighed again at each loss of gear.
CROWD = 10


class BonusUse(NamedTuple):
    """Which bonuses an attack would spend, each as a flag for the attacker and one for the foe."""

    in_first: tuple[bool, bool]
    in_second: tuple[bool, bool]  # If the second contest is rolled.
    wins_first: Share
    loses_first: Share
    plain: chances.Blow  # The attack as it would be with no bonus.


class Pairing(NamedTuple):
    """The chances of one fighter's attack on another."""

    gives: Share
    takes: Share  # Given that it gave no scratch.
    takes_alone: Share
    spell: bool
    slays: Share
    bonuses: BonusUse | None  # None unless one of the two holds a bonus.


class Pairings(dict[int, Pairing]):
    """One fighter's pairings by opponent, each worked out when first needed."""

    def __init__(self, work_out: Callable[[int], Pairing]) -> None:
        self.work_out = work_out

    def __missing__(self, foe: int) -> Pairing:
        self[foe] = self.work_out(foe)
        return self[foe]


class RoundPlan(NamedTuple):
    """What one fighter could do in a round."""

    pairings: Pairings
    tiers: list[list[int]]  # Foes, best first: those in sight, the hidden, the hopeless.


def _likeness(cast: Sequence[Fighter]) -> list[int]:
    """The same number for fighters who roll alike, so that 80 guards cost as little as one."""
    if len(cast) <= CROWD or any(who.weak_spots for who in cast):
        return list(range(len(cast)))
    first: dict[str, int] = {}
    gear = ("weapon", "armour", "mounted", "spells", "spells_spent", "conditions", "bonus")
    traits = attrgetter(*STATS, *gear, "kind", "side", "limit", "temperament")
    marks = (repr(traits(who)) for who in cast)
    return [first.setdefault(mark, index) for index, mark in enumerate(marks)]


def _worth_rolling(bonuses: BonusUse | None, can_give: bool, can_take: bool) -> bool:
    """Whether only a bonus makes an attack hopeless, so that it is rolled to be rid of it."""
    if bonuses is None:
        return False
    return (can_give and bonuses.plain.gives > 0) or (can_take and bonuses.plain.takes > 0)


def _spend(gear: list[int], pair: tuple[int, int], spent: tuple[bool, bool]) -> None:
    for index in compress(pair, spent):
        gear[index] &= ~BONUS


class FightSketch(Sketch[Fighter]):
    """Plays a sword fight a round at a time, on small integers.

    The state's rows are scratches left, rounds to recovery, targets, gear and the clock.
    """

    def __init__(self, table: SwordTable, number: AsShare, pair: Sequence[Fighter] = ()) -> None:
        now, cast = max(1, table.round), pair or table.characters
        busy = [max(c.attacked_in, c.scratched_in, now if c.opening else 0) for c in cast]
        super().__init__(table, number, pair, unsettled=min(2, max([0, *busy]) + 1 - now))
        self.table = table
        self.one_scratch = table.rules.gang == "one-scratch"
        self.everyone = range(len(self.cast))
        # Casters go first, as in play, where a mutual exchange would use up their attack.
        self.order = sorted(self.everyone, key=lambda i: not self.cast[i].spells)
        self.shoots = [table.shoots(who) for who in self.cast]
        self.pairings: dict[tuple[int, ...], Pairing] = {}
        self.likeness = _likeness(self.cast)
        self.crowd_tiers: dict[tuple[int, int], list[list[int]]] = {}
        self.plans: dict[tuple[int, ...], list[RoundPlan | None]] = {}
        timers = [max(0, (c.recovers_after_round or 0) + 1 - now) for c in self.cast]
        self.first_gear = [self._gear_of(who) for who in self.cast]
        self.first = [self.first_blows(), timers, self.first_targets(), self.first_gear, [0]]

    def _gear_of(self, who: Fighter) -> int:
        gear = 0
        if self.table.armoured(who):
            gear |= ARMOUR
        if who.mounted and self.table.battle:
            gear |= HORSE
        if who.hiding and not self.duel:
            gear |= COVER
        if who.bonus:
            gear |= BONUS
        return gear

    def _dressed(self, index: int, gear: int, phase: int) -> Fighter:
        who = self.at(index, phase)
        lost = self.first_gear[index] & ~gear
        if lost & ARMOUR:
            who = evolve(who, armour="damaged")
        if lost & HORSE:
            who = evolve(who, mounted=False)
        if lost & BONUS:
            who = who.without_bonus()
        return who if who.status == "fighting" else evolve(who, status="fighting")

    def _pairing(self, i: int, j: int, gear: list[int], phase: int) -> Pairing:
        key = (self.likeness[i], self.likeness[j], gear[i], gear[j], phase)
        if key not in self.pairings:
            who, foe = self._dressed(i, gear[i], phase), self._dressed(j, gear[j], phase)
            blow = tactics.best_blow(self.table, who, foe)
            gives, takes = self.number(blow.gives), self.number(blow.takes)
            otherwise = takes / (1 - gives) if takes else takes
            slays = 0 if self.duel or self.craven[j] else self.number(self._slays(who, foe))
            spell = blow.spell is not None
            bonuses = self._bonus_use(who, foe, spell) if who.bonus or foe.bonus else None
            self.pairings[key] = Pairing(gives, otherwise, takes, spell, slays, bonuses)
        return self.pairings[key]

    def _bonus_use(self, who: Fighter, foe: Fighter, spell: bool) -> BonusUse:
        if spell:
            in_cast = bool(who.bonus_on("sorcery")), bool(foe.bonus_on("wisdom"))
            return BonusUse(in_cast, (False, False), 0, 0, chances.Blow(NEVER, NEVER))
        table, (first, second) = self.table, self.table.contests
        against = chances.defence(table, who)
        wins, loses = chances.first_contest(table, who, foe)
        return BonusUse(
            in_first=(bool(who.bonus_on(first)), bool(foe.bonus_on(against))),
            in_second=(
                bool(who.after_rolling(first).bonus_on(second)),
                bool(foe.after_rolling(against).bonus_on(second)),
            ),
            wins_first=self.number(wins),
            loses_first=self.number(loses),
            plain=chances.blow(table, who.without_bonus(), foe.without_bonus()),
        )

    def _slays(self, victor: Fighter, loser: Fighter) -> Fraction:
        if not self.table.battle or loser.side != HEROES or scratches.spared(self.table, loser):
            return NEVER
        rows = scratches.defeat_table(self.table, victor, loser)
        if victor.temperament == "impious":
            return rows["slain"] + rows["spectacular"]
        return rows["slain"]

    def _plans(self, gear: list[int], phase: int) -> list[RoundPlan | None]:
        """Each fighter's plan under this gear, filled in as it is needed."""
        key = (phase, *gear)
        if key not in self.plans:
            if len(self.plans) * len(gear) > 5_000:
                self.plans.clear()
            self.plans[key] = [None] * len(gear)
        return self.plans[key]

    def _tiers(self, i: int, gear: list[int], phase: int) -> list[list[int]]:
        seen = (j for j in self.foes_of(i) if not gear[j] & COVER)
        odds = {j: float(self._pairing(i, j, gear, phase).gives) for j in seen}
        appeals = {j: tactics.appeal(gives, self.cast[j]) for j, gives in odds.items()}
        ranked = sorted(appeals, key=appeals.__getitem__)
        return [list(tier) for _, tier in groupby(ranked, key=lambda j: appeals[j].tier)]

    def _plan(self, i: int, gear: list[int], phase: int) -> RoundPlan:
        pairings = Pairings(partial(self._pairing, i, gear=gear[:], phase=phase))
        if len(gear) <= CROWD:
            tiers = self._tiers(i, gear, phase)
        elif (i, phase) in self.crowd_tiers:
            tiers = self.crowd_tiers[i, phase]
        else:
            in_the_open = [worn & ~(COVER | BONUS) for worn in self.first_gear]
            tiers = self.crowd_tiers[i, phase] = self._tiers(i, in_the_open, phase)
        plan = self._plans(gear, phase)[i] = RoundPlan(pairings, tiers)
        return plan

    def warm_up(self) -> Iterator[None]:
        for i in self.everyone:
            for j in self.foes_of(i):
                self._pairing(i, j, self.first_gear, 0)
                yield

    def opening(self, luck: Luck) -> State:
        return list(map(list, self.first))

    def _aim(self, i: int, plan: RoundPlan, state: State, scratched: set[int]) -> int:
        left, _, targets, _, _ = state
        for tier in plan.tiers:
            if best := [j for j in tier if left[j] > 0]:
                if targets[i] != NOBODY and not plan.pairings[best[0]].gives:
                    break
                best = [j for j in best if j not in scratched] or best
                if len(best) == 1:
                    return best[0]
                return tactics.pick(i, best, dict(enumerate(targets)), self.shoots[i])
        return targets[i]

    def _scratch(self, i: int, victor: int, state: State, phase: int, luck: Luck) -> bool:
        """Give `i` a scratch. True if that ends the fight."""
        left, timers, targets, gear, _ = state
        timers[i] = RECOVERY + 1
        gear[i] &= ~HORSE
        if left[i] > 1:
            left[i] -= 1
        elif gear[i] & ARMOUR:
            gear[i] &= ~ARMOUR
        else:
            slays = self._pairing(victor, i, gear, phase).slays
            left[i] = SLAIN if slays and luck.chance(slays) else DOWN
            timers[i] = 0
            targets[:] = [NOBODY if i in (me, it) else it for me, it in enumerate(targets)]
            return len(self.standing(left)) < 2
        return False

    def play_round(self, state: State, luck: Luck) -> bool:
        left, timers, targets, gear, (clock,) = state
        phase, shoots, chance, live = self.phases[clock], self.shoots, luck.chance, False
        spent: set[int] = set()
        scratched: set[int] = set()
        early = clock < self.horizon
        if early:
            spent = {i for i in self.everyone if self.cast[i].attacked_in >= self.now + clock}
        if early and self.one_scratch:
            scratched = {i for i in self.everyone if self.cast[i].scratched_in == self.now + clock}
        plans = self._plans(gear, phase)
        for i in self.order:
            if left[i] <= 0 or i in spent:
                continue
            plan, j = plans[i] or self._plan(i, gear, phase), targets[i]
            if j == NOBODY or not plan.pairings[j].gives:
                j = targets[i] = self._aim(i, plan, state, scratched)
                if j == NOBODY:
                    continue
            gives, takes, takes_alone, spell, _, bonuses = plan.pairings[j]
            if gear[i] & COVER:
                gear[i], live = gear[i] & ~COVER, True
                plans = self._plans(gear, phase)
            spent.add(i)
            if timers[j]:
                timers[j] = RECOVERY + 1
            melee = not (spell or shoots[i] or shoots[j])
            mutual = melee and targets[j] in (NOBODY, i) and j not in spent
            mutual = mutual and not (early and self._sneaks(i, j, clock))
            exposed = (mutual or spell) and i not in scratched  # A spell's answer is its backlash.
            if j in scratched:
                gives, takes = 0, takes_alone if mutual else 0
            if not exposed:
                takes = 0
            if not gives and not takes and not _worth_rolling(bonuses, j not in scratched, exposed):
                continue  # No dice could matter, so the foe is only harried.
            live = True
            if melee and targets[j] == NOBODY:
                targets[j] = i
            if mutual:
                spent.add(j)
                if timers[i]:
                    timers[i] = RECOVERY + 1
            if gives and chance(gives):
                loser, victor = j, i
            elif takes and chance(takes):
                loser, victor = i, j
            else:
                loser = victor = NOBODY
            if bonuses:
                _spend(gear, (i, j), bonuses.in_first)
                if any(bonuses.in_second):
                    # The second contest was rolled if a scratch came of it, and perhaps if not.
                    rolled = 0 if j in scratched else bonuses.wins_first
                    rolled += bonuses.loses_first if exposed else 0
                    bloodless = (1 - gives) * (1 - takes)
                    if loser != NOBODY or chance(1 - (1 - rolled) / bloodless):
                        _spend(gear, (i, j), bonuses.in_second)
                plans = self._plans(gear, phase)
            if loser == NOBODY:
                continue
            if self.one_scratch:
                scratched.add(loser)
            if self._scratch(loser, victor, state, phase, luck):
                return False
            plans = self._plans(gear, phase)
        for i in compress(self.everyone, timers):
            timers[i] -= 1
            if not timers[i]:
                left[i] = self.limits[i]
        return (early and self.tick(state)) or live

    def _sneaks(self, i: int, j: int, clock: int) -> bool:
        return not clock and self.cast[i].opening == self.cast[j].id
