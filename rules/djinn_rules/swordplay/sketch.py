"""A sword fight as the odds see it. Each step follows one of `tactics`, and tests hold it there."""

from collections.abc import Iterator, Sequence
from itertools import compress

from attrs import define

from djinn_rules.core.spell import Spell
from djinn_rules.core.table import HEROES
from djinn_rules.odds.sketch import DOWN, NOBODY, SLAIN, AsShare, Luck, Sketch, State
from djinn_rules.swordplay import tactics
from djinn_rules.swordplay.model import RECOVERY, Fighter, SwordTable
from djinn_rules.swordplay.pairings import BonusUse, Gear, Pairing, Pairings

JUST_FLED, FLED_LAST_ROUND, LONG_GONE = 1, 2, 3  # How long one has been `away`.


@define(eq=False, slots=False)
class FightState(State):
    """A sword fight between two rounds."""

    recovery: list[int]  # The rounds until the scratches clear, or 0 for one who has none.
    gear: list[Gear]
    fleeing: tuple[int, ...]  # Those who will run as soon as they have an attack.
    mended: tuple[int, ...]  # Those who have used up the spell.


class FightSketch(Sketch[Fighter]):
    """Plays a sword fight a round at a time."""

    longest_away = LONG_GONE
    first: FightState

    def __init__(self, table: SwordTable, number: AsShare, pair: Sequence[Fighter] = ()) -> None:
        now, cast = max(1, table.round), pair or table.characters
        busy = [max(c.attacked_in, c.scratched_in, now if c.opening else 0) for c in cast]
        super().__init__(table, number, pair, unsettled=min(2, max([0, *busy]) + 1 - now))
        self.table: SwordTable = table
        self.pairings = Pairings(table, self)
        self.one_scratch = table.rules.gang == "one-scratch"
        self.shoots = [table.shoots(who) for who in self.cast]
        # Casters go first, as in play, where a mutual exchange would use up their attack.
        self.order = sorted(self.everyone, key=lambda at: not self.cast[at].spells)
        self.first_order = sorted(self.order, key=lambda at: not self.cast[at].opening)
        self.timid = [at for at in self.everyone if self.tempers[at] in ("wary", "craven")]
        self.chasers = [not pair and tactics.may_chase(table, who, who.auto) for who in self.cast]
        self.first = FightState(
            left=self.first_blows(),
            away=[self._time_away(who) for who in self.cast],
            retreated=[bool(who.retreated_in) for who in self.cast],
            targets=self.first_targets(),
            clock=0,
            pursuing=False,
            recovery=[max(0, (c.recovers_after_round or 0) + 1 - now) for c in self.cast],
            gear=self.pairings.first_gear,
            fleeing=tuple(at for at in self.everyone if self.cast[at].fleeing and not pair),
            mended=(),
        )

    def _time_away(self, who: Fighter) -> int:
        if who.status != "away" or self.duel:
            return 0
        return min(LONG_GONE, max(0, self.now - who.fled_in) + JUST_FLED)

    def warm_up(self) -> Iterator[None]:
        for me in self.everyone:
            for foe in self.foes[me]:
                self.pairings.blow(me, foe, self.first.gear, 0)
                yield

    def opening(self, luck: Luck) -> FightState:
        return self.first.copy()

    def _play(self, state: State, luck: Luck) -> bool:
        assert isinstance(state, FightState)
        return Round(self, state, luck).play()


class Round:
    """One round of a sketch while it is played. Fighters go by their places in the cast."""

    def __init__(self, sketch: FightSketch, state: FightState, luck: Luck) -> None:
        self.sketch, self.state, self.chance = sketch, state, luck.chance
        self.phase = sketch.phases[state.clock]
        self.spent: set[int] = set()
        self.scratched: set[int] = set()  # Those who can take no other this round (S9).
        self.live = False  # Whether any die could have changed the fight.
        self.caught = False
        if state.clock < sketch.horizon:
            self._recall(sketch.now + state.clock)

    def _recall(self, number: int) -> None:
        """Take in what the real table has already used of this round."""
        for place, who in enumerate(self.sketch.cast):
            if who.attacked_in >= number:
                self.spent.add(place)
            if who.scratched_in == number and self.sketch.one_scratch:
                self.scratched.add(place)

    def play(self) -> bool:
        sketch, state = self.sketch, self.state
        if state.fleeing or any(state.away):
            self._come_and_go()
        else:
            for me in sketch.timid:
                self._heed_temperament(me)
        self._everyone_attacks()
        while self.caught:  # Those who had nobody to fight now have.
            self.caught = False
            self._everyone_attacks()
        self._recover()
        return self.live

    def _everyone_attacks(self) -> None:
        sketch, left, away, spent = self.sketch, self.state.left, self.state.away, self.spent
        for me in sketch.order if self.state.clock else sketch.first_order:
            if left[me] > 0 and me not in spent and not away[me]:
                self._use_attack(me)

    def _recover(self) -> None:
        state = self.state
        for place in compress(self.sketch.everyone, state.recovery):
            state.recovery[place] -= 1
            if not state.recovery[place]:
                state.left[place] = self.sketch.limits[place]

    # Leaving and returning

    def _come_and_go(self) -> None:
        sketch, state = self.sketch, self.state
        for me in sketch.everyone:
            if state.left[me] <= 0:
                continue
            if state.away[me]:
                if not state.recovery[me] and me not in self.spent:
                    sketch.come_back(state, me)
            elif me in state.fleeing and me not in self.spent:
                self._flee(me)
            else:
                self._heed_temperament(me)

    def _heed_temperament(self, me: int) -> None:
        sketch, state = self.sketch, self.state
        on_the_brink = state.left[me] == 1 and state.recovery[me] and not state.gear[me].armour
        if not on_the_brink or state.away[me]:
            return
        if sketch.tempers[me] == "craven" and not state.retreated[me]:
            self._fall(me, DOWN)
        elif sketch.tempers[me] == "wary" and me not in self.spent and sketch.table.battle:
            self._be_wary(me)

    def _be_wary(self, me: int) -> None:
        state = self.state
        mend, veil = tactics.saving_spells(self.sketch.table, self.sketch.cast[me])
        if mend and me not in state.mended:
            if self._cast_on_oneself(me, mend):
                self._mend(me)
        elif not state.retreated[me] and veil:
            state.retreated[me] = True
            if self._cast_on_oneself(me, veil):
                self.sketch.go_away(state, me)
        elif not state.retreated[me]:
            self._flee(me)

    def _cast_on_oneself(self, me: int, spell: Spell) -> bool:
        sketch, state = self.sketch, self.state
        self.spent.add(me)
        self.live = True
        here = (foe for foe in sketch.foes[me] if state.is_fighting(foe))
        seen = [foe for foe in here if not sketch.cast[foe].hidden]
        resister = sketch.pairings.wisest(seen or [me], self.phase)
        works, lashes = sketch.pairings.own_spell(me, spell, resister, self.phase)
        if self.chance(works):
            return True
        if me not in self.scratched and self.chance(lashes / (1 - works)):
            self._scratch(me, resister)
        return False

    def _mend(self, me: int) -> None:
        state = self.state
        state.mended = tuple(sorted((*state.mended, me)))
        state.left[me] = min(state.left[me] + 1, self.sketch.limits[me])
        if state.left[me] == self.sketch.limits[me]:
            state.recovery[me] = 0

    def _flee(self, me: int) -> None:
        sketch, state = self.sketch, self.state
        self.spent.add(me)
        state.retreated[me] = True
        state.fleeing = tuple(other for other in state.fleeing if other != me)
        for foe in self._pursuers(me):
            self.spent.add(foe)
            self._restart_count(me)
            pairing = sketch.pairings.blow(foe, me, state.gear, self.phase, parting=True)
            if self._roll(foe, me, pairing, answered=False) == me:
                self._scratch(me, foe, spares=sketch.table.rules.parting_blow == "spares")
            if state.left[me] <= 0:
                return
        sketch.go_away(state, me)

    def _pursuers(self, runner: int) -> list[int]:
        """Those who get a parting blow (S12, H1)."""
        state, gear = self.state, self.state.gear
        if not self.sketch.table.battle:
            return []
        facing = (foe for foe, target in enumerate(state.targets) if target == runner)
        free = (foe for foe in facing if foe not in self.spent)
        return [foe for foe in free if gear[foe].horse or not gear[runner].horse]

    def _give_chase(self, me: int) -> bool:
        """False if there is nobody whom `me` would chase."""
        sketch, state = self.sketch, self.state
        for runner in sketch.foes[me]:
            if state.away[runner] < FLED_LAST_ROUND or not state.recovery[runner]:
                continue
            against_the_clock = sketch.table.deadline and sketch.sides[runner] == HEROES
            if against_the_clock and state.away[runner] == LONG_GONE:
                continue
            if catches := sketch.pairings.chase(me, runner, state.gear, self.phase):
                self.spent.add(me)
                if self.chance(catches):
                    state.targets[me], self.caught = runner, True
                    sketch.come_back(state, runner)
                    if against_the_clock:
                        self.spent.add(runner)
                    self._heed_temperament(runner)
                return True
        return False

    # Attacking

    def _use_attack(self, me: int) -> None:
        sketch, state = self.sketch, self.state
        held = state.targets[me]
        if held != NOBODY and held not in self.scratched:
            pairing = sketch.pairings.blow(me, held, state.gear, self.phase)
            if pairing.gives:
                return self._attack(me, held, pairing)
        foe = self._best_target(me)
        if held != NOBODY and not self._has_a_chance(me, foe):
            foe = held
        hunts = foe == NOBODY or (held == NOBODY and sketch.tempers[me] == "impious")
        if hunts and sketch.chasers[me] and self._give_chase(me):
            return None
        if foe != NOBODY:
            self._attack(me, foe, sketch.pairings.blow(me, foe, state.gear, self.phase))
        return None

    def _has_a_chance(self, me: int, foe: int) -> bool:
        if foe == NOBODY or foe in self.scratched:
            return False
        return self.sketch.pairings.blow(me, foe, self.state.gear, self.phase).gives > 0

    def _best_target(self, me: int) -> int:
        sketch, state = self.sketch, self.state
        for tier in sketch.pairings.tiers(me, state.gear, self.phase):
            if here := [foe for foe in tier if state.left[foe] > 0 and not state.away[foe]]:
                best = [foe for foe in here if foe not in self.scratched] or here
                if len(best) == 1:
                    return best[0]
                return tactics.pick(me, best, dict(enumerate(state.targets)), sketch.shoots[me])
        return NOBODY

    def _attack(self, me: int, foe: int, pairing: Pairing) -> None:
        sketch, state, targets = self.sketch, self.state, self.state.targets
        targets[me] = foe
        self.spent.add(me)
        self._restart_count(foe)
        if state.gear[me].cover:
            state.gear[me], self.live = state.gear[me]._replace(cover=False), True
        melee = not (pairing.spell or sketch.shoots[me] or sketch.shoots[foe])
        mutual = melee and foe not in self.spent and targets[foe] in (NOBODY, me)
        if not state.clock and sketch.cast[me].opening == sketch.cast[foe].id:
            mutual = False
        answered = (mutual or pairing.spell) and me not in self.scratched
        can_give = foe not in self.scratched
        if not (can_give and pairing.gives) and not self._rolled_anyway(
            pairing, can_give, answered
        ):
            return  # The foe is only harried.
        self.live = True
        if melee and targets[foe] == NOBODY:
            targets[foe] = me
        if mutual:
            self.spent.add(foe)
            self._restart_count(me)
        loser = self._roll(me, foe, pairing, answered)
        if loser != NOBODY:
            self._scratch(loser, me if loser == foe else foe)
            self._heed_temperament(loser)

    @staticmethod
    def _rolled_anyway(pairing: Pairing, can_give: bool, can_take: bool) -> bool:
        """A hopeless blow is rolled if it may be answered, or to be rid of the bonus at fault."""
        if pairing.spell:
            return False
        plain = pairing.bonuses.plain if pairing.bonuses else pairing
        return bool((can_give and plain.gives) or (can_take and (pairing.takes or plain.takes)))

    def _roll(self, me: int, foe: int, pairing: Pairing, answered: bool) -> int:
        """Who is scratched by a blow, if anyone."""
        if pairing.bonuses:
            return self._roll_each_contest(me, foe, pairing, pairing.bonuses, answered)
        gives = 0 if foe in self.scratched else pairing.gives
        if gives and self.chance(gives):
            return foe
        if answered and pairing.takes and self.chance(pairing.takes / (1 - gives)):
            return me
        return NOBODY

    def _roll_each_contest(
        self, me: int, foe: int, pairing: Pairing, use: BonusUse, answered: bool
    ) -> int:
        """A bonus is spent only if its contest is rolled, so these cannot be taken as one."""
        self._spend_bonuses((me, foe), use.in_first)
        if self.chance(use.wins_first):
            if foe in self.scratched:
                return NOBODY
            self._spend_bonuses((me, foe), use.in_second)
            return foe if self.chance(pairing.gives / use.wins_first) else NOBODY
        if not answered or not self.chance(use.loses_first / (1 - use.wins_first)):
            return NOBODY
        if not pairing.spell:
            self._spend_bonuses((me, foe), use.in_second)
        return me if self.chance(pairing.takes / use.loses_first) else NOBODY

    def _spend_bonuses(self, pair: tuple[int, int], spent: tuple[bool, bool]) -> None:
        for place in compress(pair, spent):
            self.state.gear[place] = self.state.gear[place]._replace(bonus=False)

    # Harm

    def _restart_count(self, place: int) -> None:
        if self.state.recovery[place]:
            self.state.recovery[place] = RECOVERY + 1  # This round is still to be counted off.

    def _scratch(self, loser: int, victor: int, spares: bool = False) -> None:
        sketch, state, gear = self.sketch, self.state, self.state.gear
        state.recovery[loser] = RECOVERY + 1
        if sketch.one_scratch:
            self.scratched.add(loser)
        if gear[loser].horse:
            gear[loser] = gear[loser]._replace(horse=False)
        if state.left[loser] > 1:
            state.left[loser] -= 1
        elif gear[loser].armour:
            gear[loser] = gear[loser]._replace(armour=False)
        elif not spares:
            slays = sketch.pairings.blow(victor, loser, gear, self.phase).slays
            self._fall(loser, SLAIN if slays and self.chance(slays) else DOWN)

    def _fall(self, place: int, mark: int) -> None:
        self.state.recovery[place] = 0
        self.sketch.fall(self.state, place, mark)
