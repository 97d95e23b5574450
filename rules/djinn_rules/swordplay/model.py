"""The fighters and the table of Arabian Nights."""

from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.table import Condition, Table
from djinn_rules.values import Between, Count, Limit, Name, Temperament

Stat = Literal["strength", "skill", "grace", "wisdom", "bearing", "sorcery"]
STATS: tuple[Stat, ...] = ("strength", "skill", "grace", "wisdom", "bearing", "sorcery")
RANKS = ("Pitiful", "Humble", "Modest", "Great", "Amazing", "Heroic", "Fantastic")
BATTLE: tuple[Stat, Stat] = ("skill", "strength")
TOP = 7
RECOVERY = 6
RECOVERING = ("fighting", "away", "yielded")

Rank = Annotated[int, Between(1, TOP)]


@frozen
class Rules:
    roll: Literal["low", "d6", "sum"] = "low"
    ties: Literal["stand", "reroll"] = "stand"
    damaged_armour: Literal["hinders", "falls-off"] = "hinders"
    heroes_die: Literal["yes", "no"] = "yes"


@frozen
class Spell:
    """An entry of the grimoire (H7). A caster carries a copy, so that a save stands alone."""

    name: Name
    effect: Literal["scratch", "bind", "veil", "mend", "condition"]
    friendly: bool = False
    once: bool = False
    shifts: dict[Stat, Annotated[int, Between(-6, 6)]] = field(factory=dict)
    rounds: Annotated[int, Between(0, 99)] = 3
    about: str = ""


@frozen(kw_only=True)
class Fighter:
    id: Count
    name: Name
    kind: Literal["hero", "foe", "monster", "army", "ship"]
    side: Name
    strength: Rank = 2
    skill: Rank = 2
    grace: Rank = 2
    wisdom: Rank = 2
    bearing: Rank = 2
    sorcery: Rank = 2
    weapon: Literal["sword", "improvised", "unarmed", "bow"] = "sword"
    armour: Literal["none", "sound", "damaged"] = "none"
    limit: Limit
    status: Literal["fighting", "away", "yielded", "defeated", "slain", "wounded", "disarmed"] = (
        "fighting"
    )
    scratches: Annotated[int, Between(0, 9999)] = 0
    recovers_after_round: Count | None = None
    target: Count | None = None
    # Round numbers, not flags, so that a new round changes no fighter.
    attacked_in: Count = 0
    scratched_in: Count = 0
    fleeing: bool = False
    mounted: bool = False
    hiding: bool = False
    opening: Count | None = None  # Whom their next attack takes unanswered.
    weak_spots: tuple[Count, ...] = ()
    spells: tuple[Spell, ...] = ()
    spells_spent: tuple[Name, ...] = ()
    conditions: tuple[Condition, ...] = ()
    hidden: bool = False
    auto: bool = False
    temperament: Temperament = "bold"
    retreated_in: Count = 0

    @property
    def harm(self) -> int:
        return self.scratches

    @property
    def stats(self) -> dict[str, int]:
        return {stat: getattr(self, self.serving_as(stat)) for stat in STATS}

    @property
    def state(self) -> str:
        """The status in this kind's own words."""
        return KINDS[self.kind].word_for(self.status)

    def serving_as(self, stat: str) -> str:
        return KINDS[self.kind].stand_ins.get(stat, stat)


@frozen(kw_only=True)
class SwordTable(Table[Fighter]):
    game: ClassVar[str] = "swordplay"

    rules: Rules = Rules()
    contests: tuple[Stat, Stat] = BATTLE
    victor: Count | None = None  # Who chooses the fate that is owed.

    @property
    def battle(self) -> bool:
        """False in a riddle contest or a race, where gear is idle and nobody is slain."""
        return self.contests == BATTLE

    @property
    def defeated(self) -> Fighter | None:
        return next((who for who in self.characters if who.status == "defeated"), None)

    @property
    def fate_owed(self) -> bool:
        return self.defeated is not None

    def spent(self, who: Fighter) -> bool:
        return self.running and who.attacked_in >= self.round

    def scratchable(self, who: Fighter) -> bool:
        """S9: nobody takes more than one scratch a round."""
        return not self.running or who.scratched_in != self.round

    def shoots(self, who: Fighter) -> bool:
        return self.battle and who.weapon == "bow"

    def armoured(self, who: Fighter) -> bool:
        return self.battle and who.armour == "sound"

    def yet_to_attack(self) -> list[Fighter]:
        """S7."""
        return [who for who in self.characters if who.target is not None and not self.spent(who)]
