"""A tale's choices as skill tests and blessings (D5, D15), and what a free wish does in one."""

from fractions import Fraction

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.combatant import Condition
from djinn_rules.core.play import Play
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.djinn import chances, conflict, rolls, wishes
from djinn_rules.djinn.model import ELEMENTS, HITS, Character, DjinnTable
from djinn_rules.tales.model import Way
from djinn_rules.tales.state import put_tales, tales_of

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


def favoured(who: Character, way: Way, ease: int) -> Character:
    """`who` with the tale's favour, which is a condition for this one roll."""
    element = TESTED[way]
    now = who.stats[element] + sum(held.shifts.get(element, 0) for held in who.conditions)
    favour = Condition("Favour", {element: max(FAVOUR + ease, LEAST - now)})
    return evolve(who, conditions=(*who.conditions, favour))


def name_the_favour(play: Play, who: Character, eased: Character, element: Stat) -> None:
    """In the white die just rolled, or the log would belie the sheet."""
    if shift := eased.element(element) - who.element(element):
        fact = play.facts[-1]
        white, *others = fact.rolls
        cause = "as this is an easier test" if shift > 0 else "as this is a harder test"
        white = evolve(white, modifiers=((cause, shift), *white.modifiers))
        play.facts[-1] = evolve(fact, rolls=(white, *others))


class DjinnTrials:
    """Settles a tale's choices by the rules of Man, Djinn & Dragon."""

    stats = TESTED

    def able(self, table: DjinnTable, who: Character, way: Way) -> bool:
        return way != "wish" or table.has_wish(who)

    def chance(self, table: DjinnTable, who: Character, way: Way, ease: int) -> Fraction:
        return chances.skill_test(table, favoured(who, way, ease), TESTED[way])

    def attempt(self, play: Play[DjinnTable], who: Character, way: Way, ease: int) -> bool:
        eased = favoured(who, way, ease)
        if way == "wish":
            wishes.wish(play, eased, "blessing")
        else:
            rolls.skill_test(play, eased, TESTED[way])
        name_the_favour(play, who, eased, TESTED[way])
        return play.outcome in ("hit", "granted")

    def start(self, play: Play[DjinnTable]) -> None:
        conflict.start(play)

    def patch_up(self, play: Play[DjinnTable], who: Character) -> None:
        """Nothing is needed, since the end of an encounter clears all Hits (D13)."""

    def renew(self, play: Play[DjinnTable], who: Character) -> None:
        play.put(evolve(play.now(who), wish_spent=False))
        play.table = evolve(play.table, wish_made=False, wish_token=None)

    def on_the_brink(self, table: DjinnTable, who: Character) -> bool:
        return who.hits + 1 >= who.limit and table.self_played and table.has_wish(who)

    def fresh_hero(self) -> Character:
        return Character(
            id=1, name="Hero", kind="djinn", side=HEROES, limit=HITS["djinn"],
            fire=4, sand=2, stone=2, glass=2, wish=2,
        )  # fmt: skip

    def lighter(self, who: Character) -> Character | None:
        """Fewer actions or Hits weaken a dragon, where low elements would make a mockery of it."""
        if who.actions > 1:
            return evolve(who, actions=who.actions - 1)
        return evolve(who, limit=who.limit - 1) if who.limit > HITS["dragon"] else None

    def heavier(self, who: Character) -> Character | None:
        return None

    def barer(self, who: Character) -> Character | None:
        return None


def answer_wish(play: Play[DjinnTable], who: Character, sort: str) -> None:
    """Give the wish just made an effect until a fight ends, as there is no Sultan (D17)."""
    table, outcome = play.table, play.outcome
    if outcome == "failed" or not table.self_played:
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
    if not foes and tales_of(table).in_script and (script := tales_of(table).script):
        name, curse = script.cast[script.adversary].name, Condition("a curse", LOWERED)
        wings = (
            evolve(c, conditions=(curse,)) if c.name == name else c
            for c in tales_of(table).tale_foes
        )
        put_tales(play, evolve(tales_of(play.table), tale_foes=tuple(wings)))
        play.say("tale-text", text=f"Far away, the curse finds {name}, and waits for your meeting.")
    if outcome == "back-handed":
        timers.set_condition(play, who, "a back-handed curse", {"sand": -1, "stone": -1})
