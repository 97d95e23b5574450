"""The fighters and the table of Arabian Nights."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Quest
from djinn_rules.core.spell import Spell
from djinn_rules.core.table import Manner, Table, TableRules
from djinn_rules.core.table_rules import rule
from djinn_rules.core.values import Between, Characteristic, Count, Name, Stat
from djinn_rules.core.verdict import winner_of
from djinn_rules.swordplay.kinds import KINDS, KindName

STATS: tuple[Characteristic, ...] = ("strength", "skill", "grace", "wisdom", "bearing", "sorcery")
RANKS = ("Pitiful", "Humble", "Modest", "Great", "Amazing", "Heroic", "Fantastic")
Contests = tuple[Characteristic, Characteristic]
BATTLE: Contests = ("skill", "strength")
QUESTS: dict[Quest, Contests] = {
    "battle": BATTLE,
    "riddle": ("wisdom", "bearing"),
    "race": ("grace", "strength"),
}
MANNERS: dict[Characteristic, Manner] = {"grace": "race", "wisdom": "debate", "bearing": "debate"}
TOP = 7
RECOVERY = 6

FighterStatus = Literal["fighting", "away", "yielded", "defeated", "slain", "wounded", "disarmed"]
Rank = Annotated[int, Between(1, TOP)]


@frozen
class Rules(TableRules):
    """The table rules of Arabian Nights, each at what the text says."""

    roll: Literal["low", "d6", "sum"] = rule(
        "A roll adds",
        {"low": "the lower of two dice", "d6": "one die", "sum": "two dice"},
        "With the lower of two, the better fighter mostly wins. The others bring more upsets.",
    )
    ties: Literal["stand", "reroll"] = rule(
        "A tied contest",
        {"stand": "has no winner", "reroll": "is rolled again"},
        "Rolling again takes more dice, and makes for fewer rounds.",
    )
    damaged_armour: Literal["hinders", "falls-off"] = rule(
        "Damaged armour",
        {"hinders": "still hinders", "falls-off": "falls off"},
        "Armour costs 1 of Skill and Grace. If it falls off when damaged, that cost goes with it.",
    )
    gang: Literal["one-scratch", "every-blow"] = rule(
        "Ganging up",
        {"one-scratch": "gives one scratch a round", "every-blow": "every blow counts"},
        "If every blow counts, two foes can fell a hero in a single round.",
    )
    parting_blow: Literal["spares", "defeats"] = rule(
        "A parting blow",
        {"spares": "never defeats", "defeats": "can defeat"},
        "A foe strikes at one who flees. If that can defeat, escape is no longer sure.",
    )
    heroes_die: Literal["yes", "no"] = rule(
        "Heroes can die",
        {"yes": "yes", "no": "no"},
        "If they cannot, a hero who would be slain is wounded.",
    )


@frozen(kw_only=True)
class Fighter(Combatant):
    """A person, a monster, an army or a ship."""

    kind: KindName
    strength: Rank = 2
    skill: Rank = 2
    grace: Rank = 2
    wisdom: Rank = 2
    bearing: Rank = 2
    sorcery: Rank = 2
    weapon: Literal["sword", "improvised", "unarmed", "bow"] = "sword"
    armour: Literal["none", "sound", "damaged"] = "none"
    status: FighterStatus = "fighting"
    scratches: Annotated[int, Between(0, 9999)] = 0
    recovers_after_round: Count | None = None
    # Round numbers, not flags, so that a new round changes no fighter.
    attacked_in: Count = 0
    scratched_in: Count = 0
    fled_in: Count = 0
    fleeing: bool = False
    mounted: bool = False
    hiding: bool = False
    opening: Count | None = None  # Whom their next attack takes unanswered.
    weak_spots: tuple[Count, ...] = ()
    spells: tuple[Spell, ...] = ()
    spells_spent: tuple[Name, ...] = ()

    @property
    def harm(self) -> int:
        return self.scratches

    @property
    def stats(self) -> dict[Stat, int]:
        return {stat: getattr(self, self.serving_as(stat)) for stat in STATS}

    @property
    def state(self) -> str:
        return KINDS[self.kind].word_for(self.status)

    @property
    def lies_low(self) -> bool:
        return self.status == "away" or self.hidden or self.hiding

    def serving_as(self, stat: Stat) -> Stat:
        return KINDS[self.kind].stand_ins.get(stat, stat)


@frozen(kw_only=True)
class SwordTable(Table[Fighter]):
    """A game of Arabian Nights, where everyone has one attack a round, in any order."""

    game: ClassVar[str] = "swordplay"

    rules: Rules = Rules()
    contests: Contests = BATTLE
    victor: Count | None = None  # Who chooses the fate that is owed.

    @property
    def manner(self) -> Manner:
        return "battle" if self.contests == BATTLE else MANNERS.get(self.contests[0], "contest")

    @property
    def defeated(self) -> Fighter | None:
        return next((who for who in self.characters if who.status == "defeated"), None)

    def rounds_to_recover(self, who: Combatant) -> int | None:
        ends = who.recovers_after_round if isinstance(who, Fighter) else None
        return None if ends is None else min(RECOVERY, self.rounds_left(ends))

    def spent(self, who: Fighter) -> bool:
        return self.running and who.attacked_in >= self.round

    def has_acted(self, who: Combatant) -> bool:
        return isinstance(who, Fighter) and self.spent(who)

    def is_up(self, who: Combatant) -> bool:
        able = self.running and who.status == "fighting"
        return able and isinstance(who, Fighter) and not self.spent(who)

    def scratchable(self, who: Fighter) -> bool:
        """Whether `who` can take a scratch now. One a round is the most, by default (S9)."""
        return not self.running or who.scratched_in != self.round or self.rules.gang == "every-blow"

    def shoots(self, who: Fighter) -> bool:
        return self.battle and who.weapon == "bow"

    def armoured(self, who: Fighter) -> bool:
        return self.battle and who.armour == "sound"

    def yet_to_attack(self) -> list[Fighter]:
        """Everyone fighting who still has an attack, until one side has won (S7)."""
        return [] if winner_of(self) else [who for who in self.characters if self.is_up(who)]
