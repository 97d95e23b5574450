"""The chances of each fighter against each other, worked out once for a sketch."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.spell import Spell
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.odds.sketch import Share, Sketch
from djinn_rules.swordplay import chances, rolls, scratches, tactics
from djinn_rules.swordplay.model import STATS, Fighter, SwordTable

# Above this many fighters, who is the best target is not weighed again at each loss of gear.
CROWD = 10


class Gear(NamedTuple):
    """What a fighter has that can be lost during the fight."""

    armour: bool
    horse: bool
    cover: bool
    bonus: bool


class BonusUse(NamedTuple):
    """Which bonuses a blow would spend, each as a flag for the attacker and one for the foe."""

    in_first: tuple[bool, bool]
    in_second: tuple[bool, bool]  # If the second contest is rolled.
    wins_first: Share
    loses_first: Share  # Badly enough to be scratched by what follows.
    plain: chances.Blow  # The blow as it would be with no bonus.


class Pairing(NamedTuple):
    """The chances of one fighter's blow at another."""

    gives: Share
    takes: Share  # If it is answered. A spell's answer is its backlash.
    spell: bool
    slays: Share  # If its scratch defeats.
    bonuses: BonusUse | None  # None unless one of the two holds a bonus.


def _likeness(cast: Sequence[Fighter]) -> list[int]:
    """The same number for fighters who roll alike, so that 80 guards cost as little as one."""
    if len(cast) <= CROWD or any(who.weak_spots for who in cast):
        return list(range(len(cast)))
    first: dict[str, int] = {}
    gear = ("weapon", "armour", "mounted", "spells", "spells_spent", "conditions", "bonus")
    traits = attrgetter(*STATS, *gear, "kind", "side", "limit", "temperament", "auto")
    marks = (repr(traits(who)) for who in cast)
    return [first.setdefault(mark, index) for index, mark in enumerate(marks)]


class Pairings:
    """Asks the real rules for each chance, and remembers it. Fighters go by their places."""

    def __init__(self, table: SwordTable, sketch: Sketch[Fighter]) -> None:
        self.table, self.sketch, self.number = table, sketch, sketch.number
        self.first_gear = list(map(self._gear_of, sketch.cast))
        self.likeness = _likeness(sketch.cast)
        self.blows: dict[tuple[int, int, Gear, Gear, int, bool], Pairing] = {}
        self.chases: dict[tuple[int, int, Gear, Gear, int], Share] = {}
        self.spells: dict[tuple[int, int, str, int], tuple[Share, Share]] = {}
        self.rankings: dict[tuple[int, int, tuple[Gear, ...]], list[list[int]]] = {}

    def _gear_of(self, who: Fighter) -> Gear:
        return Gear(
            armour=self.table.armoured(who),
            horse=who.mounted and self.table.battle,
            cover=who.hiding and not self.sketch.duel,
            bonus=who.bonus is not None,
        )

    def _dressed(self, place: int, gear: Gear, phase: int) -> Fighter:
        who, first = self.sketch.at(place, phase), self.first_gear[place]
        if first.armour and not gear.armour:
            who = evolve(who, armour="damaged")
        if first.horse and not gear.horse:
            who = evolve(who, mounted=False)
        if not gear.bonus:
            who = who.without_bonus()
        return who if who.status == "fighting" else evolve(who, status="fighting")

    def blow(
        self, me: int, foe: int, gear: Sequence[Gear], phase: int, parting: bool = False
    ) -> Pairing:
        key = (self.likeness[me], self.likeness[foe], gear[me], gear[foe], phase, parting)
        found = self.blows.get(key)
        if found is None:
            pair = self._dressed(me, gear[me], phase), self._dressed(foe, gear[foe], phase)
            found = self.blows[key] = self._pairing(*pair, parting)
        return found

    def _pairing(self, who: Fighter, foe: Fighter, parting: bool) -> Pairing:
        if parting:
            gives, takes, spell = *chances.blow(self.table, who, foe, dodged=True), None
        else:
            gives, takes, spell = tactics.best_blow(self.table, who, foe)
        bonuses = self._bonus_use(who, foe, spell, parting) if who.bonus or foe.bonus else None
        slays = 0 if self.sketch.duel else self.number(self._slays(who, foe))
        return Pairing(self.number(gives), self.number(takes), spell is not None, slays, bonuses)

    def _bonus_use(
        self, who: Fighter, foe: Fighter, spell: Spell | None, parting: bool
    ) -> BonusUse:
        table = self.table
        mine: tuple[Stat, Stat]
        theirs: tuple[Stat, Stat]
        if spell:
            mine, theirs = ("sorcery", "sorcery"), ("wisdom", "strength")
            wins = chances.contest(table, who, "sorcery", foe, "wisdom")
            loses = chances.spell(table, who, spell, foe).takes
        else:
            mine, theirs = table.contests, (chances.defence(table, who, parting), table.contests[1])
            wins, loses = chances.first_contest(table, who, foe, parting)
        return BonusUse(
            in_first=(bool(who.bonus_on(mine[0])), bool(foe.bonus_on(theirs[0]))),
            in_second=(
                bool(who.after_rolling(mine[0]).bonus_on(mine[1])),
                bool(foe.after_rolling(theirs[0]).bonus_on(theirs[1])),
            ),
            wins_first=self.number(wins),
            loses_first=self.number(loses),
            plain=chances.blow(table, who.without_bonus(), foe.without_bonus()),
        )

    def _slays(self, victor: Fighter, loser: Fighter) -> Fraction:
        if not self.table.battle or loser.side != HEROES or scratches.spared(self.table, loser):
            return chances.NEVER
        rows = scratches.defeat_table(self.table, victor, loser)
        if victor.temperament == "impious":
            return rows["slain"] + rows["spectacular"]
        return rows["slain"]

    def chase(self, me: int, runner: int, gear: Sequence[Gear], phase: int) -> Share:
        key = (me, runner, gear[me], gear[runner], phase)
        if key not in self.chases:
            pair = self._dressed(me, gear[me], phase), self._dressed(runner, gear[runner], phase)
            self.chases[key] = self.number(chances.chase(self.table, *pair))
        return self.chases[key]

    def wisest(self, places: Sequence[int], phase: int) -> int:
        def wisdom(place: int) -> int:
            return rolls.added(self.table, self.sketch.at(place, phase).without_bonus(), "wisdom")

        return max(places, key=wisdom)

    def own_spell(self, me: int, spell: Spell, resister: int, phase: int) -> tuple[Share, Share]:
        """The chances that a spell on oneself works, and that it lashes back."""
        key = (me, resister, spell.name, phase)
        if key not in self.spells:
            who, foe = (self.sketch.at(place, phase).without_bonus() for place in (me, resister))
            works, lashes = chances.spell_against(self.table, who, spell, foe)
            self.spells[key] = self.number(works), self.number(lashes)
        return self.spells[key]

    def tiers(self, me: int, gear: Sequence[Gear], phase: int) -> list[list[int]]:
        """The foes, best first: those in sight, the hidden, the hopeless."""
        crowd = len(gear) > CROWD
        key = (me, phase, () if crowd else tuple(gear))
        if key not in self.rankings:
            if crowd:
                gear = [each._replace(cover=False, bonus=False) for each in self.first_gear]
            seen = (foe for foe in self.sketch.foes[me] if not gear[foe].cover)
            odds = {foe: float(self.blow(me, foe, gear, phase).gives) for foe in seen}
            appeals = {foe: tactics.appeal(odds[foe], self.sketch.cast[foe]) for foe in odds}
            ranked = sorted(appeals, key=appeals.__getitem__)
            tiers = groupby(ranked, key=lambda foe: appeals[foe].tier)
            self.rankings[key] = [list(tier) for _, tier in tiers]
        return self.rankings[key]
