"""A tale's choices as skill tests and blessings (D5, D15), and what a free wish does in one."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_rules.core.table import Condition
from djinn_rules.core.tale import Way
from djinn_rules.core.values import Stat
from djinn_rules.djinn import chances, conflict, rolls, wishes
from djinn_rules.djinn.model import ELEMENTS, Character, DjinnTable

TESTED: dict[Way, Stat] = {
    "talk": "glass",
    "riddle": "glass",
    "sneak": "sand",
    "race": "sand",
    "force": "fire",
    "endure": "stone",
    "wish": "wish",
}
FAVOUR = 1  # Without it, the average Djinn would pass one test in four.
LEAST = 2  # No die is under 1, and a choice that cannot succeed is no choice.
RAISED: dict[Stat, int] = dict.fromkeys(ELEMENTS[:4], 1)
LOWERED: dict[Stat, int] = dict.fromkeys(ELEMENTS[:4], -1)


def _favoured(who: Character, way: Way, ease: int) -> Character:
    """`who` with the tale's favour, which is a condition for this one roll."""
    element = TESTED[way]
    now = who.stats[element] + sum(held.shifts.get(element, 0) for held in who.conditions)
    favour = Condition("Favour", {element: max(FAVOUR + ease, LEAST - now)})
    return evolve(who, conditions=(*who.conditions, favour))


class DjinnTrials:
    """Settles a tale's choices by the rules of Man, Djinn & Dragon."""

    game = DjinnTable.game
    stats = TESTED

    def able(self, table: DjinnTable, who: Character, way: Way) -> bool:
        return way != "wish" or table.has_wish(who)

    def chance(self, table: DjinnTable, who: Character, way: Way, ease: int) -> Fraction:
        return chances.skill_test(table, _favoured(who, way, ease), TESTED[way])

    def attempt(self, play: Play[DjinnTable], who: Character, way: Way, ease: int) -> bool:
        favoured = _favoured(who, way, ease)
        if way == "wish":
            wishes.wish(play, favoured, "blessing")
        else:
            rolls.skill_test(play, favoured, TESTED[way])
        fact, element = play.facts[-1], TESTED[way]
        if shift := favoured.element(element) - who.element(element):
            (roll,) = fact.rolls  # It names the favour, or the log would belie the sheet.
            roll = evolve(roll, modifiers=(("for the tale", shift), *roll.modifiers))
            play.facts[-1] = evolve(fact, rolls=(roll,))
        return play.outcome in ("hit", "granted")

    def start(self, play: Play[DjinnTable]) -> None:
        conflict.start(play)

    def patch_up(self, play: Play[DjinnTable], who: Character) -> None:
        """Nothing is needed, since the end of an encounter clears all Hits (D13)."""

    def on_the_brink(self, table: DjinnTable, who: Character) -> bool:
        return who.hits + 1 >= who.limit and table.has_wish(who)

    def otherwise_armed(self, who: Character) -> list[Character]:
        """One action fewer weakens a dragon, where low elements would make a mockery of it."""
        return [evolve(who, actions=who.actions - 1)] if who.actions > 1 else []


def answer_wish(play: Play[DjinnTable], who: Character, sort: str) -> None:
    """Give the wish just made an effect until a fight ends, as a tale has no Sultan (D17)."""
    table, outcome = play.table, play.outcome
    if outcome == "failed" or not table.in_tale:
        return
    if sort == "blessing":
        for friend in (c for c in table.characters if c.side == who.side):
            if friend.hits:
                wishes.heal_hit(play, friend)
            timers.set_condition(play, friend, "a blessing", RAISED)
        return
    foes = [c for c in table.characters if c.side != who.side]
    for foe in foes:
        timers.set_condition(play, foe, "a curse", LOWERED)
    if not foes and table.script:
        name, curse = table.script.cast[table.script.adversary].name, Condition("a curse", LOWERED)
        wings = (evolve(c, conditions=(curse,)) if c.name == name else c for c in table.wings)
        play.table = evolve(play.table, wings=tuple(wings))
        play.say("tale-text", text=f"Far away, the curse finds {name}, and waits for your meeting.")
    if outcome == "back-handed":
        timers.set_condition(play, who, "a back-handed curse", {"sand": -1, "stone": -1})
