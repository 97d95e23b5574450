"""The history sorted into scenes. A scene may hold a fight, and need not."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import define, evolve, field

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal, listing, plural
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.secrets import party_of
from djinn_rules.solo import lists
from djinn_saves.format.history import Step
from djinn_tui.commands.verbs.flavour import fells
from djinn_tui.text.chronicle import fights
from djinn_tui.text.chronicle.moments import COMINGS, DEEDS, TOLD_BY_A_TALE, Moment, worth_telling
from djinn_tui.text.chronicle.record import Dated, fair_copy, players_copy
from djinn_tui.text.chronicle.scope import Scope, Story
from djinn_tui.text.games.views import view_of
from djinn_tui.text.log import decrees
from djinn_tui.text.panels import sheets

OPENING = {"scene", "tale", "tale-scene"}
CAUSED = {*DEEDS, "fate", "spectacular"}
SHOWING = {*CAUSED, "out", "yield"}  # After these, a hidden foe is no secret.


@define
class Chapter:
    """One scene of the chronicle, with its cast and what is told of it."""

    story: int
    name: str = ""
    fight: int = 0  # Which encounter of the story it holds, if any.
    cast: dict[str, str] = field(factory=dict)  # Each name's side.
    met: set[int] = field(factory=set)  # The ids of that cast.
    moments: list[Moment] = field(factory=list)
    first: bool = False
    opens_tale: str = ""  # "tale" or "saga", if one begins here.
    rounds: int = 0  # The last in which a die was thrown or anyone fell.

    def __bool__(self) -> bool:
        return bool(self.name or self.fight or self.moments)

    @property
    def title(self) -> str:
        if self.name or self.fight:
            return self.name or f"Encounter {self.fight}"
        return "Prologue" if self.first else "Between encounters"

    @property
    def heading(self) -> str:
        """Under its story's heading, which has the title of a tale."""
        return f"The {self.opens_tale} begins" if self.opens_tale else self.title

    def told(self, dice: bool) -> list[Moment]:
        """Without the dice, the fight of a tale or a quest is summed up in a few lines."""
        moments = [moment for moment in self.moments if moment.heard]
        if dice or not self.of_a_tale:
            return moments
        blows = [m for m in moments if m.round and not m.aside and m.fact.event != "set"]
        kept = [m._replace(round=0) for m in moments if m not in blows and m.fact.event != "clock"]
        if not blows:
            return kept
        summary = fights.summary(self.cast, blows, self.rounds)
        before = sum(
            m not in blows and m.fact.event != "clock" for m in moments[: moments.index(blows[0])]
        )
        return [
            *kept[:before],
            *(Moment(0, Fact("reason", text=p)) for p in summary),
            *kept[before:],
        ]

    @property
    def of_a_tale(self) -> bool:
        """Whether it played itself, as a tale's scene or a solo quest does."""
        return any(m.fact.event == "tale-choice" or m.fact.detail == "solo" for m in self.moments)

    def sides(self, dice: bool) -> dict[str, str]:
        """A tale has introduced its own cast."""
        names = self.cast.items() if dice or not self.of_a_tale else ()
        return {s: listing((n for n, own in names if own == s), most=99) for _, s in names}


class Chronicle(NamedTuple):
    """The whole story, ready for any of the writers."""

    title: str
    game: str
    table: Table
    scenes: list[Chapter]
    characters: list[Combatant]  # The heroes, and those whom they have met.
    dice: bool

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        every = {title: lists.entries(self.table, sort) for sort, title in lists.TITLES.items()}
        return {title: entries for title, entries in every.items() if entries}

    def heading(self, story: int) -> str:
        tales = (scene.name for scene in self.scenes if scene.story == story and scene.opens_tale)
        return ": ".join((f"Story {story}", *tales))

    def sheet(self, who: Combatant) -> list[str]:
        """What a character sheet says besides the stats."""
        view = view_of(self.table)
        state = [] if who.status == "fighting" else [who.state]
        blows = plural(view.room(who), view.blow)
        harm = f"falls to {blows}" + (f" (has {who.harm})" if who.harm else "")
        points = view.character_fields(self.table, who).get("experience")
        spare = [f"experience {points}"] if points else []
        held = [sheets.condition_in_words(self.table, condition) for condition in who.conditions]
        return [
            f"{who.kind.capitalize()} among the {who.side}",
            harm,
            *state,
            *view.gear(who),
            *spare,
            *held,
        ]


class Teller:
    """Reads the steps in order, and sorts what is worth telling into chapters."""

    def __init__(self, table: Table, dice: bool, renaming: bool = False) -> None:
        self.dice = dice
        self.renaming = renaming  # People go by the name of the time, so a new one is news.
        self.scenes: list[Chapter] = []
        self.now = Chapter(1, first=True)
        self.fights = 0  # In this story.
        self.running = False
        self.ending = False  # The step being read tells how a quest ended.
        self.brought = False  # A prepared encounter opened this scene, and waits to start.
        self.reasons: set[str] = set()  # Those given in this story.
        # People are kept by id.
        self.names: dict[int, str] = {}
        self.sides = {who.id: who.side for who in table.everyone}
        self.met: set[int] = set()
        self.present: list[int] = []  # Those met in the latest fight.
        self.lurking: set[int] = set()  # In this fight, and so far hidden.
        self.slain: set[int] = set()

    def turn_page(self, name: str = "") -> None:
        if self.now:
            self.scenes.append(self.now)
        self.now = Chapter(self.now.story, name, first=not self.scenes)
        self.brought = False

    def _begin_scene(self, name: str) -> None:
        """Setting the table is no scene of its own, and belongs to the one that it was set for."""
        moments, ready = self.now.moments, list[Moment]()
        while not self.now.name and moments and moments[-1].fact.meaning.sets_up:
            ready.append(moments.pop())
        self.turn_page(name)
        self.now.moments = ready[::-1]

    def _begin_fight(self) -> None:
        self.fights += 1
        self.now.fight, self.running = self.fights, True
        self.present = []

    def _name_by_a_passage(self, fact: Fact) -> None:
        """The players learn a scene's name when they first hear of it, even after its fight."""
        chapter = self.now
        if fact.outcome == "epilogue" and self.scenes and not self.now:
            chapter = self.scenes[-1]
        elif not self.running and not self.now.name:
            self._begin_scene(fact.detail)
            return
        chapter.name = chapter.name or fact.detail

    def _open(self, fact: Fact) -> None:
        if fact.event == "read-aloud":
            self._name_by_a_passage(fact)
        if fact.event == "bring" and not fact.text:  # The players see only that a scene is over.
            if self.now.name and not self.running:
                self.turn_page()
            return
        if fact.event == "bring" and self.brought and not self.now.fight and self.now.moments:
            self.brought = False  # The scene that was brought before it had no fight.
        naming = fact.event in OPENING or (fact.event == "bring" and not self.running)
        if naming and (self.running or self.brought):
            self.now.name = fact.text
        elif naming and fact.text != self.now.name:
            self._begin_scene(fact.text)
        if fact.event == "tale":
            self.now.opens_tale = "saga" if fact.outcome == "saga" else "tale"
        if fact.event == "bring" and not self.running:
            self.brought = True
        elif fact.event == "start":
            if not self.now.name:
                self._begin_scene(fact.text)
            self.now.story = fact.number
            self._begin_fight()

    def _close(self, fact: Fact) -> None:
        if fact.meaning.ends_fight or fact.event == "end-story":
            self.turn_page()
            self.running = False
            self.lurking.clear()
        if fact.event == "press-on":
            self.now.name = fact.text
            going_on = [who for who in self._heroes() if who not in self.slain]
            self._begin_fight()
            for who in going_on:
                self._meet(who)
        if fact.event == "end-story":
            self.now.story, self.fights = fact.number + 1, 0
            self.reasons.clear()

    def _heroes(self) -> list[int]:
        return [who for who in self.present if self.sides.get(who) == HEROES]

    def _follow_cast(self, fact: Fact) -> None:
        who = fact.who_id
        if fact.event == "cast-list" or fact.event in COMINGS:
            self.names[who], self.sides[who] = fact.who, fact.text
            self.slain.discard(who)
            if self.running and fact.secret and fact.text != HEROES:
                self.lurking.add(who)
            elif self.running:
                self._meet(who)
        elif fact.event in (*SHOWING, "reveal") or (fact.rolls and fact.event != "initiative"):
            for seen in (who, fact.whom_id):
                if seen in self.lurking:
                    self._meet(seen)
        if side := fact.edited("side"):
            self.sides[who] = side.new
        if fact.event == "fate" and fact.text == "slain":
            self.slain.add(who)
        elif fact.event == "return" or fact.edited("status"):
            self.slain.discard(who)

    def _meet(self, who: int) -> None:
        self.lurking.discard(who)
        self.met.add(who)
        self.now.met.add(who)
        self.present.append(who)
        self.now.cast[self.names[who]] = self.sides[who]

    def _contradicts(self, facts: list[Fact], at: int) -> bool:
        """Flavour that does not name its table was drawn with no regard to the facts."""
        if facts[at].event != "flavour" or facts[at].detail or not at:
            return False
        if facts[at - 1].event != "end":
            return fells(facts, at - 1)
        heroes = set(self._heroes())
        return bool(heroes) and heroes <= self.slain

    def _said_already(self, fact: Fact) -> bool:
        """A temperament explains a move once in a story, whoever it belongs to."""
        if fact.event != "why":
            return False
        if fact.outcome != "temperament":
            return bool(self.now.moments) and self.now.moments[-1].fact == fact
        said = fact.text in self.reasons
        self.reasons.add(fact.text)
        return said

    def _decreed(self, fact: Fact) -> Iterator[Fact]:
        """Changes to one whom the reader has not met are only the Sultan's preparation."""
        who = fact.who_id
        if who in self.lurking and (hidden := fact.edited("hidden")) and hidden.new == "no":
            self._meet(who)
        if self.renaming and fact.edited("name"):
            yield fact
        elif self.running or self.dice or who in self.met:
            yield from decrees.events(fact, self.dice)
        elif side := fact.edited("side"):
            self.sides[who] = side.new

    def _as_story(self, facts: list[Fact], at: int) -> Iterable[Fact]:
        fact = facts[at]
        if fact.event == "set":
            return self._decreed(fact)
        if fact.event == "defeat" and at + 1 < len(facts):
            result = facts[at + 1]
            return [evolve(fact, detail=result.text or result.event)]
        return [fact]

    def _keep(self, number: int, fact: Fact, cause: Fact | None) -> None:
        closing = self.scenes and not self.now and (fact.meaning.aftermath or self.ending)
        when = number if self.running and not fact.meaning.ends_fight else 0
        side = self.sides.get(fact.who_id, "")
        chapter = self.scenes[-1] if closing else self.now
        chapter.moments.append(Moment(when, fact, side, cause if fact.event in CAUSED else None))

    def read(self, step: Dated) -> None:
        facts = [fact for _, fact in step]
        cause: Fact | None = None
        self.ending = any(f.event == "reason" and f.outcome == "epilogue" for f in facts)
        told_in_prose = self.ending or any(fact.event == "tale-text" for fact in facts)
        in_other_words = told_in_prose and not self.dice
        for at, (number, _) in enumerate(step):
            for fact in self._as_story(facts, at):
                self._open(fact)
                self._follow_cast(fact)
                if self.running and (fact.rolls or fact.event in SHOWING):
                    self.now.rounds = number
                told = (
                    worth_telling(fact, self.running, self.dice)
                    and fact.who_id not in self.lurking
                    and not (in_other_words and fact.event in TOLD_BY_A_TALE)
                )
                if told and not self._contradicts(facts, at) and not self._said_already(fact):
                    self._keep(number, fact, cause)
                self._close(fact)
                cause = fact if fact.rolls and not told else None


def _of_one_story(scenes: list[Chapter], story: Story) -> list[Chapter]:
    told = sorted({scene.story for scene in scenes})
    if story is None or (story == "last" and not told):
        return scenes
    number = told[-1] if story == "last" else story
    if number not in told:
        others = f"Choose {listing(map(str, told), 'or')}." if told else "Nothing has happened yet."
        raise Refusal(f"There is nothing to tell of story {number}. {others}")
    return [scene for scene in scenes if scene.story == number]


def gather(table: Table, steps: Iterable[Step], name: str, scope: Scope) -> Chronicle:
    copy = players_copy(table, steps) if scope.players else fair_copy(table, steps)
    teller = Teller(table, scope.dice, renaming=scope.players)
    for step in copy:
        teller.read(step)
    teller.turn_page()
    scenes = _of_one_story(teller.scenes, scope.story)
    met = {number for scene in scenes for number in scene.met}
    if scope.players:  # A foe's sheet is all numbers that they never saw.
        table, met = party_of(table), set()
    known = [who for who in table.everyone if who.is_hero or who.id in met]
    title = table.title or name
    return Chronicle(title, game_of(table).title, table, scenes, known, scope.dice)
