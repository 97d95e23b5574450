"""All that tales and quests keep at a table, and the objective that it gives a fight."""

from typing import Generic, cast

from attrs import evolve, frozen

from djinn_rules.core.combatant import STANDING, C_co
from djinn_rules.core.objective import Deadline, Objective
from djinn_rules.core.play import Play
from djinn_rules.core.table import HEROES, Storyline, T, Table
from djinn_rules.core.values import Name, Title
from djinn_rules.tales.model import Clock, Script, Tale
from djinn_rules.tales.saga import Book, Legend, Plot, Saga
from djinn_rules.tales.stakes import Episode, RivalParting, Stakes


@frozen
class Rival(Generic[C_co]):
    """A foe who may come back in a quest, for as long as the score with them is an open thread."""

    who: C_co
    parting: RivalParting
    place: Name  # Where they parted.
    nature: Title = ""
    grave: str = ""  # For one of a tale's cast, where the table counts their deaths.
    entry: str = ""  # And their line on the list of people.


@frozen
class Acquaintance:
    """What is known of one of the player's people, besides their entry on the list."""

    entry: str
    nature: Title = ""
    played: tuple[Name, ...] = ()  # The set pieces in which they have been the friend.


@frozen
class Tales(Storyline, Generic[C_co]):
    """The tale, the saga or the quest that is being played, and what the earlier ones have left."""

    tale: Tale | None = None
    script: Script | None = None
    # The tale's foes, as the bestiary gave them. A save calls them its `wings`.
    tale_foes: tuple[C_co, ...] = ()
    stakes: Stakes | None = None
    episode: Episode | None = None
    rivals: tuple[Rival[C_co], ...] = ()
    acquaintances: tuple[Acquaintance, ...] = ()
    saga: Saga | None = None
    book: Book | None = None
    legends: tuple[Legend[C_co], ...] = ()

    @property
    def in_script(self) -> bool:
        return self.tale is not None and self.tale.ending is None

    @property
    def in_saga(self) -> bool:
        return self.saga is not None and self.saga.ending is None

    @property
    def in_tale(self) -> bool:
        """Of either sort: one that follows a script, or a saga."""
        return self.in_script or self.in_saga

    @property
    def latest(self) -> Script | Plot | None:
        """For its title and its goal. A saga puts away any tale as it begins."""
        return self.script or (self.book.plot if self.book else None)

    @property
    def noun(self) -> str:
        return "saga" if self.book and not self.script else "tale"

    @property
    def self_played(self) -> bool:
        return self.in_script or self.in_set_piece

    @property
    def in_set_piece(self) -> bool:
        """Whether a solo player's fights are dealt, as in a quest or a saga, and not scripted."""
        return self.in_saga or (self.episode is not None and self.episode.solo)

    @property
    def clock(self) -> Clock | None:
        """The present fight's, as it is written."""
        return self.stakes.clock if self.stakes else None

    def objective(self, table: Table) -> Objective | None:
        stakes = self.stakes
        if not (stakes or self.self_played):
            return None
        deadline = None
        if stakes and (clock := stakes.clock):
            deadline = Deadline(clock.name, clock.loses, clock.text, stakes.late, stakes.escaped)
        leader = stakes.leader if stakes and stakes.led else None
        if self.tale and (key := self._foe_of_the_scene()):
            leader = self.tale.parts.get(key)
        return Objective(leader, self._leader_beaten(table), deadline, not self.self_played)

    def _foe_of_the_scene(self) -> str:
        """The key, in the cast, of the one whom a tale's present fight is against."""
        tale, script = self.tale, self.script
        if not tale or not script or tale.fight is None:
            return ""
        return script.scenes[tale.scene].choices[tale.fight].foe

    def _leader_beaten(self, table: Table) -> bool:
        """Whether the foe of a tale's fight is beaten, so that no henchman fights on."""
        if self.in_saga and self.stakes and self.stakes.led:
            foe = table.by_id.get(self.stakes.leader)
            return foe is not None and foe.status not in STANDING and not table.defeated
        tale, key = self.tale, self._foe_of_the_scene()
        if not tale or not key or table.defeated:
            return False
        parts = set(tale.parts.values())
        ours = (who for who in table.characters if who.side == HEROES and who.id not in parts)
        if all(who.status == "slain" for who in ours):
            return False
        if leader := table.by_id.get(tale.parts.get(key)):
            return leader.status not in STANDING
        # The leader has left the table. Strangers whom the heroes pressed on to meet still fight.
        foes = (who for who in table.characters if who.side != HEROES and who.status in STANDING)
        return tale.has_slain(key) and all(who.id in parts for who in foes)

    def past_deadline(self, missed: bool, escaped: bool) -> "Tales[C_co]":
        stakes = self.stakes and evolve(self.stakes, late=missed, escaped=escaped)
        return evolve(self, stakes=stakes)

    def after_fight(self) -> "Tales[C_co] | None":
        return _unless_empty(evolve(self, stakes=None, episode=None))


NO_TALES: Tales = Tales()


def _unless_empty(tales: Tales[C_co]) -> Tales[C_co] | None:
    """So that two tables with nothing to keep are equal, however they came to be so."""
    return None if tales == NO_TALES else tales


def tales_of(table: Table) -> Tales:
    return cast(Tales, table.storyline or NO_TALES)


def with_tales(table: T, tales: Tales) -> T:
    return evolve(table, storyline=_unless_empty(tales))


def put_tales(play: Play, tales: Tales) -> None:
    play.table = with_tales(play.table, tales)


def put_tale(play: Play, tale: Tale) -> None:
    put_tales(play, evolve(tales_of(play.table), tale=tale))


def put_stakes(play: Play, stakes: Stakes) -> None:
    put_tales(play, evolve(tales_of(play.table), stakes=stakes))
