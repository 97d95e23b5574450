"""A tale as it is written, and how far it has got. A save holds both, and so stands alone."""

from typing import Annotated, Literal

from attrs import field, frozen

from djinn_rules.core.values import Between, Count, Letters, Name, Stat, Title

Way = Literal["fight", "talk", "sneak", "riddle", "race", "force", "endure", "wish", "road"]
Ending = Literal["triumph", "bittersweet", "ruin"]
Parting = Literal["spared", "fled", "slain"]

StuntWay = Literal["talk", "sneak", "riddle", "race", "force", "endure", "wish"]
Reward = Literal["harm", "stall", "weaken", "time", "yield"]
Cost = Literal["harm", "stall", "hearten", "time", "defeat"]

Prose = Annotated[str, Letters(1, 5_000)]  # Paragraphs, some of them on a condition.
Brief = Annotated[str, Letters(1, 200)]
Shifts = dict[Stat, Annotated[int, Between(-3, 3)]]


def mark(fate: Parting, key: str) -> str:
    """What a tale holds to remember the fate of one of its cast."""
    return f"{fate} {key}"


@frozen
class Person:
    """One of a tale's cast."""

    name: Name
    about: Brief
    like: str = ""  # The bestiary's entry, for one who may fight.
    heirs: tuple[Name, ...] = ()  # Who takes the part in a later telling, once this one is slain.
    armoured: bool = False  # The tale speaks of their armour, so fitting never takes it off.
    nature: Title = (
        ""  # One word, such as "scholar", which decides the parts that quests give them.
    )


@frozen
class Thing:
    """What the heroes carry from scene to scene: an ally, a key, a debt, a wound."""

    name: Name
    recall: Annotated[str, Letters(0, 5_000)] = ""  # Its line before the ending.
    setback: bool = False
    shown: bool = True  # False for one that only steers the telling.
    shifts: Shifts = field(factory=dict)  # On the heroes.
    adversary: Shifts = field(factory=dict)
    ally: str = ""  # One of the cast, who fights beside the heroes while this is held.


@frozen
class Consequence:
    text: Prose
    gain: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    to: str = ""  # A scene or an ending, if not the scene's own.


@frozen
class Clock:
    """A fight's countdown. When it runs out the fight is lost, unless it `brings` or `gain`s."""

    name: Name
    rounds: Annotated[int, Between(1, 99)]
    text: Prose  # Told when it runs out.
    brings: str = ""  # Who comes to help the foe.
    gain: str = ""  # The setback that falls.

    @property
    def loses(self) -> bool:
        return not self.brings and not self.gain


@frozen
class WrittenStunt:
    """A stunt that is written for one fight, and can be tried once (B8)."""

    text: Brief
    way: StuntWay
    prize: Reward
    cost: Cost  # Of failing.
    win: Prose
    lose: Prose

    @property
    def is_a_poor_bargain(self) -> bool:
        """Whether failing loses much more than success wins, so that even chances are too few."""
        return self.prize in ("time", "stall") or self.cost in ("hearten", "defeat")


@frozen
class Choice:
    """One way of meeting a scene, with what follows from success and from failure."""

    text: Brief
    way: Way
    win: Consequence
    lose: Consequence | None = None
    foe: str = ""
    joins: dict[str, str] = field(factory=dict)  # For each thing held, who fights beside the foe.
    ease: Annotated[int, Between(-2, 2)] = 0
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    clock: Clock | None = None
    stunts: tuple[WrittenStunt, ...] = ()


@frozen
class Scene:
    """A passage of a tale, and the choices that it ends on."""

    title: Name
    text: Prose
    choices: tuple[Choice, ...]
    to: str = ""
    meets: tuple[str, ...] = ()
    echoes: dict[str, Prose] = field(factory=dict)  # More text, for each thing that is held.


@frozen
class Script:
    """A whole tale as its file gives it."""

    title: Name
    games: tuple[str, ...]
    goal: Brief
    adversary: str
    opening: Prose
    cast: dict[str, Person]
    scenes: dict[str, Scene]
    endings: dict[Ending, Prose]
    prize: Thing | None = None
    things: dict[str, Thing] = field(factory=dict)
    bears: Count = 2  # More setbacks than this make a triumph bittersweet.


@frozen
class Tale:
    """How far a tale has got. It is apart from the script, since a step stores it whole."""

    scene: str
    holds: tuple[str, ...] = ()  # Things, marks of fates, and prizes from earlier tales.
    spent: tuple[str, ...] = ()  # Things that were held once.
    parts: dict[str, Count] = field(factory=dict)  # The id of each of the cast who has come on.
    fight: Count | None = None  # The place in the scene of the choice being fought out.
    ending: Ending | None = None
    party: Count = 0  # The heroes whom the foes are fitted to. With 0, they are fitted already.
    worn: tuple[
        str, ...
    ] = ()  # A stat for each sure test that it has passed. Later ones are harder.

    def has_slain(self, key: str) -> bool:
        return mark("slain", key) in self.holds
