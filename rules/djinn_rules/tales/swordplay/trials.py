"""A tale's choices as tests of a characteristic (S2)."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.swordplay import chances, fighters, rolls, rounds
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_rules.tales.model import Way

TESTED: dict[Way, Stat] = {
    "talk": "bearing",
    "riddle": "wisdom",
    "sneak": "grace",
    "race": "grace",
    "force": "strength",
    "endure": "strength",
    "wish": "sorcery",
}
# By the table's way of rolling, the number that a Modest hero reaches about half the time.
NUMBERS = {"low": 6, "d6": 7, "sum": 10}


class SwordTrials:
    """Settles a tale's choices by the rules of Arabian Nights."""

    stats = TESTED

    def able(self, table: SwordTable, who: Fighter, way: Way) -> bool:
        return True

    def chance(self, table: SwordTable, who: Fighter, way: Way, ease: int) -> Fraction:
        return chances.test(table, who, TESTED[way], NUMBERS[table.rules.roll] - ease)

    def attempt(self, play: Play[SwordTable], who: Fighter, way: Way, ease: int) -> bool:
        rolls.test(play, who, TESTED[way], NUMBERS[play.table.rules.roll] - ease)
        return play.outcome == "hit"

    def start(self, play: Play[SwordTable]) -> None:
        rounds.start(play)

    def patch_up(self, play: Play[SwordTable], who: Fighter) -> None:
        if who.status == "wounded":
            fighters.heal(play, who)

    def renew(self, play: Play[SwordTable], who: Fighter) -> None:
        self.patch_up(play, who)
        if who.armour == "damaged":
            fighters.repair(play, who)

    def on_the_brink(self, table: SwordTable, who: Fighter) -> bool:
        exposed = who.scratches + 1 >= who.limit and not table.armoured(who)
        return table.battle and exposed and not who.fleeing

    def fresh_hero(self) -> Fighter:
        limit = KINDS["hero"].limit
        return Fighter(
            id=1, name="Hero", kind="hero", side=HEROES, limit=limit,
            strength=4, skill=4, grace=3, wisdom=3, bearing=3,
        )  # fmt: skip

    def lighter(self, who: Fighter) -> Fighter | None:
        return evolve(who, limit=who.limit - 1) if who.limit > 3 else None

    def heavier(self, who: Fighter) -> Fighter | None:
        """Armour takes an even match to 71%. A point takes it to 82%."""
        return evolve(who, armour="sound") if who.armour == "none" and who.kind == "foe" else None

    def barer(self, who: Fighter) -> Fighter | None:
        return evolve(who, armour="none") if who.armour != "none" else None
