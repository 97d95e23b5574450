"""A tale's choices as tests of a characteristic (S2)."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.tale import Way
from djinn_rules.core.values import Stat
from djinn_rules.swordplay import chances, fighters, rolls, rounds
from djinn_rules.swordplay.model import Fighter, SwordTable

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

    game = SwordTable.game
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

    def on_the_brink(self, table: SwordTable, who: Fighter) -> bool:
        return table.battle and who.scratches + 1 >= who.limit and not table.armoured(who)

    def otherwise_armed(self, who: Fighter) -> list[Fighter]:
        """The same foe in armour, which takes an even match to 71%. A point takes it to 82%."""
        if who.armour == "none" and who.kind == "foe":
            return [evolve(who, armour="sound")]
        return []
