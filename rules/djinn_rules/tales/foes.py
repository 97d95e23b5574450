"""A tale's foes, fitted by the real odds to a party of fresh heroes.

They are never fitted to the player's own hero, so a good build and a veteran's points tell.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Countdown, Difficulty, Quest
from djinn_rules.core.table import FOES, Table
from djinn_rules.core.values import Stat, with_fields
from djinn_rules.games import game_of
from djinn_rules.odds.deadline import FIGHTS, Prospect, prospect
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.model import Clock, Script
from djinn_rules.tales.script import SORTS
from djinn_rules.tales.stakes import Episode, Stakes
from djinn_rules.tales.state import Tales, tales_of

# The chance of a fresh hero who only presses on. Stunts and a timely flight add to it.
WANTED: dict[Difficulty, float] = {"easy": 0.7, "fair": 0.4, "deadly": 0.22}
LESSER = 0.05  # So much likelier to be beaten than the adversary.
FITTING_FIGHTS = 500
CONTEST_STEPS = 1  # So that a wit still out-riddles a dullard.
TOUGHEST = 12
GREAT_BEAST = 3  # One with this limit may be a match for the adversary.
MOST_KEPT = 500

_fitted: dict[tuple[str, str], Combatant] = {}


def prospect_of(table: Table, fights: int = FIGHTS) -> Prospect:
    """The heroes' chances at this table, if they fight on."""
    return prospect(game_of(table).sketch(table, float), fights)


def trial(
    table: Table,
    heroes: Iterable[Combatant],
    others: Sequence[Combatant],
    sort: Quest,
    clock: Clock | None = None,
    help_: Sequence[Combatant] = (),
    led: bool = True,
    solo: bool = True,
) -> Table:
    """A fight that is about to start. If it is `led`, beating the first of the `others` wins it."""
    game = game_of(table)
    others, help_ = ([evolve(who, auto=solo) for who in band] for band in (others, help_))
    cast = [evolve(who, id=number) for number, who in enumerate([*heroes, *others], 1)]
    stakes = Stakes(len(cast) - len(others) + 1, led=led, clock=clock)
    due = [Countdown(clock.name, clock.rounds, brings=tuple(help_))] if clock else []
    fight = game.table(
        everyone=tuple(cast),
        rules=table.rules,
        storyline=Tales(stakes=stakes, episode=Episode("A trial", "", others[0].name, {}, solo)),
        countdowns=tuple(due),
    )
    return game.encounters.set_up(fight, sort)


def _changed(who: Combatant, stat: Stat, step: int) -> Combatant:
    return with_fields(who, {who.serving_as(stat): who.stats[stat] + step})


def _weaker(table: Table, who: Combatant, stats: Sequence[Stat]) -> Iterator[Combatant]:
    """The first stat is the attack. It goes last, and stays at 2 so that they can still hit."""
    trials, battle = trials_of(table), stats == game_of(table).quests["battle"]
    while battle and (less := trials.lighter(who)):
        yield (who := less)
    while spare := [s for s in stats if who.stats[s] > (2 if s == stats[0] else 1)]:
        if battle and (barer := trials.barer(who)):
            yield barer
        who = _changed(who, max(reversed(spare), key=who.stats.__getitem__), -1)
        yield who


def _stronger(table: Table, who: Combatant, stats: Sequence[Stat]) -> Iterator[Combatant]:
    """The attack rises first, so that a stronger foe is more dangerous and not just slower."""
    game, battle = game_of(table), stats == game_of(table).quests["battle"]
    first = who
    while spare := [s for s in stats if who.stats[s] < game.best_foe - (0 if s == stats[0] else 1)]:
        if battle and (heavier := trials_of(table).heavier(who)):
            yield heavier
        who = _changed(who, min(spare, key=lambda s: who.stats[s] - first.stats[s]), 1)
        if battle and (barer := trials_of(table).barer(who)):
            yield barer
        yield who
        if battle and who.kind == game.beast and first.limit <= who.limit < TOUGHEST:
            yield (who := evolve(who, limit=who.limit + 1))


def _nearest(rungs: Sequence[Combatant], chance: Callable[[int], float], wanted: float) -> int:
    """The place of the best fit, on a ladder that runs from the weakest up."""
    harder = bisect_left(range(len(rungs)), True, key=lambda at: chance(at) < wanted)
    # Armour and a point can change places on the ladder, so it looks two rungs each way.
    beside = range(max(0, harder - 2), min(len(rungs), harder + 2))
    return min(beside, key=lambda at: abs(chance(at) - wanted))


def cut_down(
    table: Table, who: Combatant, sort: Quest, chance: Callable[[Combatant], float], wanted: float
) -> Combatant:
    """The foe, weakened until the heroes' `chance` against them comes nearest to `wanted`."""
    rungs = [*reversed(list(_weaker(table, who, game_of(table).quests[sort]))), who]
    return rungs[_nearest(rungs, cache(lambda at: chance(rungs[at])), wanted)]


def fit(
    table: Table, who: Combatant, sort: Quest, chance: Callable[[Combatant], float], wanted: float
) -> Combatant:
    """As `cut_down`, but the foe may be made stronger too."""
    stats = game_of(table).quests[sort]
    rungs = [*reversed(list(_weaker(table, who, stats))), who, *_stronger(table, who, stats)]
    return rungs[_nearest(rungs, cache(lambda at: chance(rungs[at])), wanted)]


class Meeting(NamedTuple):
    """A fight or a contest with one of the cast."""

    foe: str
    sort: Quest
    clock: Clock | None


def _unfitted(table: Table, script: Script, key: str) -> Combatant | None:
    who = next(
        (who for who in tales_of(table).tale_foes if who.name == script.cast[key].name), None
    )
    if who is None:
        return None
    # The last fight is fought to its end.
    stays = key == script.adversary and who.temperament == "wary"
    temperament = "bold" if stays else who.temperament
    return evolve(who, side=FOES, auto=True, conditions=(), temperament=temperament)


class Fitter(NamedTuple):
    """Fits each of one tale's cast once, so that they are the same in every fight.

    Its fields are all that a fit may read, so a fit is remembered by them.
    """

    table: Table  # An empty one, for the game and its house rules.
    party: int
    wanted: float
    cast: dict[str, Combatant]  # Those who have numbers, as the bestiary gave them.
    armoured: tuple[str, ...]
    adversary: str
    meetings: tuple[Meeting, ...]

    @classmethod
    def of(cls, table: Table, script: Script, party: int) -> "Fitter":
        choices = (choice for scene in script.scenes.values() for choice in scene.choices)
        return cls(
            game_of(table).table(rules=table.rules),
            party,
            WANTED[table.difficulty or "fair"],
            {key: who for key in script.cast if (who := _unfitted(table, script, key))},
            tuple(key for key, person in script.cast.items() if person.armoured),
            script.adversary,
            tuple(Meeting(each.foe, SORTS[each.way], each.clock) for each in choices if each.foe),
        )

    def _chance(self, who: Combatant, sort: Quest, clock: Clock | None = None) -> float:
        helper = self.cast.get(clock.brings) if clock else None
        heroes = [trials_of(self.table).fresh_hero()] * self.party
        fight = trial(self.table, heroes, [who], sort, clock, [helper] if helper else [])
        return prospect_of(fight, FITTING_FIGHTS).win

    def _for_battle(self, key: str, who: Combatant, clock: Clock | None) -> Combatant:
        stats, lesser = game_of(self.table).quests["battle"], key != self.adversary
        weaker = list(_weaker(self.table, who, stats))
        rungs = [*reversed(weaker), who, *_stronger(self.table, who, stats)]
        if key in self.armoured:
            rungs = list(filter(trials_of(self.table).barer, rungs)) or rungs
        master = self._master() if lesser and who.limit < GREAT_BEAST else None
        if master and master.kind == game_of(self.table).beast:
            # A clerk never hits harder than his dragon.
            attack, most = stats[0], master.stats[stats[0]]
            rungs = [_changed(each, attack, min(0, most - each.stats[attack])) for each in rungs]
        chance = cache(lambda at: self._chance(rungs[at], "battle", clock))
        at = _nearest(rungs, chance, self.wanted + LESSER if lesser else self.wanted)
        if master:  # No henchman is harder to beat.
            least = self._chance(master, "battle")
            while at and self._chance(rungs[at], "battle") < least:
                at -= 1
        return rungs[at]

    def _master(self) -> Combatant | None:
        fought = any(each.sort == "battle" and each.foe == self.adversary for each in self.meetings)
        return self.fitted(self.adversary) if fought else None

    def _for_contest(self, who: Combatant, sort: Quest, fights: bool) -> Combatant:
        """It leaves alone the stats that have been fitted for a battle."""
        quests = game_of(self.table).quests
        stats = [s for s in dict.fromkeys(quests[sort]) if not fights or s not in quests["battle"]]
        weaker = list(_weaker(self.table, who, stats))[:CONTEST_STEPS]
        stronger = list(_stronger(self.table, who, stats))[:CONTEST_STEPS]
        rungs = [*reversed(weaker), who, *stronger]
        chance = cache(lambda at: self._chance(rungs[at], sort))
        return rungs[_nearest(rungs, chance, self.wanted)]

    def _fit(self, key: str) -> Combatant:
        who = self.cast[key]
        clocks = {each.sort: each.clock for each in self.meetings if each.foe == key}
        if "battle" in clocks:
            who = self._for_battle(key, who, clocks["battle"])
        for sort in (sort for sort in clocks if sort != "battle"):
            who = self._for_contest(who, sort, "battle" in clocks)
        return who

    def fitted(self, key: str) -> Combatant | None:
        """None for one who has no numbers. Those who only ever help keep the bestiary's."""
        if key not in self.cast:
            return None
        known_by = repr(self), key
        if known_by not in _fitted:
            if len(_fitted) > MOST_KEPT:
                _fitted.clear()
            _fitted[known_by] = self._fit(key)
        return _fitted[known_by]
