"""A saga as it is written and dealt, and how far it has got. A save holds both."""

from typing import Annotated, Generic, Literal

from attrs import frozen

from djinn_rules.core.combatant import C_co
from djinn_rules.core.plan import Quest
from djinn_rules.core.values import Between, Count, Name, Stat, Title
from djinn_rules.tales.model import Brief, Clock, Ending, Person, Prose, StuntWay, WrittenStunt

Percent = Annotated[int, Between(0, 100)]
GiftUse = Literal["harm", "boost", "mend"]
Edge = Literal["haste", "guard", "might", "lieutenant"]
LeadKind = Literal["scheme", "errand", "amends"]
Phase = Literal["leads", "approach", "fight", "mercy", "interlude", "lesson", "finale"]
Price = Literal["renown", "gift", "friend", "scar"]


@frozen
class Gift:
    """A thing that can be spent once, in any fight."""

    name: Name
    does: GiftUse
    text: Prose  # Told when it is spent.


@frozen
class Venture:
    """A single test beside a fight: the gambit before it, or the second stake within it."""

    text: Brief
    way: StuntWay
    win: Prose
    lose: Prose
    gift: Gift | None = None
    friend: Title = ""


@frozen
class Aim:
    """What a lead is for. If it is left or lost, the saga holds its `key` from then on."""

    key: Name
    matter: Brief  # A few words that bring it back to mind, after the quest.
    aim: Brief
    won: Prose
    lost: Prose
    recall: Prose


@frozen
class Scheme(Aim):
    """Harm that the nemesis means to do. Unless it is foiled, it is a setback."""

    name: Name
    mend: Prose


@frozen
class Errand(Aim):
    """Something that the nemesis has sent for, to have an edge in the finale."""

    edge: Edge
    brings: Name = "Guard"  # If that is the edge.


@frozen
class Answer:
    """One way of meeting an interlude. It wins the one thing that it names, or else renown."""

    text: Brief
    win: Prose
    way: StuntWay | None = None  # With none, it is sure.
    lose: str = ""
    price: Price | None = None  # A sure answer always costs this, and a test only if it fails.
    gift: Gift | None = None
    friend: Title = ""
    undoes: Title = ""  # The key of a setback or an edge. It is offered only while that is held.
    mark: Title = ""  # Held once it has worked, for later pages to speak of.


@frozen
class Interlude:
    """A scene of the plot itself, which follows a chapter's quest."""

    title: Name
    text: Prose
    answers: tuple[Answer, ...]


@frozen
class Chapter:
    title: Name
    text: Prose
    scheme: Scheme
    errand: Errand
    interlude: Interlude | None = None


@frozen
class Mercy:
    """What is told of a lieutenant who is beaten and lives."""

    text: Prose
    spared: Prose
    handed: Prose
    returns: Prose


@frozen
class Showdown:
    """One way of meeting the nemesis."""

    text: Brief
    won: Prose
    lost: Prose
    stunts: tuple[WrittenStunt, ...]


@frozen
class Finale:
    title: Name
    text: Prose
    clock: Clock
    stake: Venture
    ways: dict[Quest, Showdown]


@frozen
class Plot:
    """One nemesis, as its file gives it."""

    title: Name
    goal: Brief
    opening: Prose
    nemesis: Person
    lieutenant: Person
    guard: Name  # The bestiary's entry for those whom the nemesis hires.
    mercy: Mercy
    chapters: tuple[Chapter, ...]
    finale: Finale
    endings: dict[Ending, Prose]


@frozen
class Venue:
    """The set piece in which a lead is played out, with its people named."""

    title: Name
    sort: Quest
    like: Name
    foe: Name
    friend: Name
    text: Prose
    won: Prose
    lost: Prose
    beaten: str
    ran: str
    epitaph: str
    clock: Clock
    stunts: tuple[WrittenStunt, ...]
    gambit: Venture
    stake: Venture
    gift: Gift | None = None  # For foiling a scheme.


@frozen
class Lines:
    """The words that all sagas share. Where there are several, the chapters take turns."""

    speechless: tuple[Name, ...]
    friend: Name
    scheme: tuple[Prose, ...]
    errand: tuple[Prose, ...]
    amends: tuple[Prose, ...]
    lieutenant: Prose
    amends_aim: Brief
    foiled: tuple[Prose, ...]
    stopped: tuple[Prose, ...]
    failed: tuple[Prose, ...]
    elsewhere: tuple[Prose, ...]
    meanwhile: tuple[Prose, ...]
    left: tuple[Prose, ...]
    beaten: tuple[Prose, ...]
    won_friend: tuple[Prose, ...]
    called: tuple[Prose, ...]
    gathered: Prose
    mourned: Prose
    thanked: Prose
    unspent: Prose
    scarred: Prose
    retired: Prose
    dead: Prose
    heirloom: Gift
    retiring: Prose
    unfinished: Prose
    lesson_title: Name
    lesson: tuple[Prose, ...]
    tended: Prose
    gifts: tuple[Gift, ...]
    scars: dict[StuntWay, Name]
    lessons: dict[Stat, tuple[Prose, ...]]


@frozen
class Slope:
    """How hard a saga is. The chances are a middling hero's, who is alone and only presses on."""

    first: Percent  # In the first chapter.
    last: Percent  # In the last, if they have never grown.
    finale: Percent  # If they have, in a battle with a nemesis who has no edge.
    contest: Percent  # The same, in riddles or a race.
    wits: Annotated[int, Between(1, 5)]  # The least that a foe has in the stats that stunts meet.
    ease: Annotated[int, Between(-2, 2)]  # Of a gambit, and of a second stake.
    peaceful: Count  # The chapters in which neither the scheme nor the errand is a battle.


@frozen
class Book:
    """A plot with a venue dealt to each of its leads. It never changes once the saga has begun."""

    plot: Plot
    venues: tuple[dict[LeadKind, Venue], ...]  # By chapter.
    lines: Lines
    slope: Slope


@frozen
class Bout:
    """The quest that has been taken up, or the way in which the finale is fought."""

    lead: LeadKind | None = None
    sort: Quest = "battle"
    allies: tuple[Count, ...] = ()  # The ids of the friends who have come.
    ventured: bool = False  # The second stake has been tried for.
    spent: tuple[GiftUse, ...] = ()


@frozen
class Saga:
    """How far a saga has got. It is apart from the book, since a step stores it whole."""

    chapter: Annotated[int, Between(1, 99)] = 1  # The one after the last is the finale.
    phase: Phase = "leads"
    bout: Bout = Bout()
    holds: tuple[str, ...] = ()  # The keys of what has come to pass, and marks of fates.
    gifts: tuple[Gift, ...] = ()
    friends: tuple[Name, ...] = ()  # Those who will still fight once.
    served: tuple[Name, ...] = ()  # Those who have.
    fallen: tuple[Name, ...] = ()
    renown: Count = 0  # Toward the next lesson.
    taught: tuple[Stat, ...] = ()
    ending: Ending | None = None


@frozen
class Legend(Generic[C_co]):
    """A hero of an earlier saga, whom the next one remembers."""

    who: C_co
    saga: Name
    fate: Literal["retired", "dead"]
