"""What can be done inside a prepared encounter, after `prepare NAME`."""

from typing import Annotated, get_args

from attrs import evolve, field, frozen

from djinn_rules import drawer, scenes
from djinn_rules.core import roster, timers
from djinn_rules.core.plan import Difficulty, Prepared, Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table, replaced
from djinn_rules.core.values import NAME, Between, Letters, fold, read_word
from djinn_saves.markdown import adventure
from djinn_tui.commands.language.args import Flag, NamesOrSides, OneOf, Rest, Who, Whole, Word
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import LINE
from djinn_tui.commands.verbs.characters import About, Add, Remove, Set
from djinn_tui.commands.verbs.table import Bench, Enter, WriteNote
from djinn_tui.commands.verbs.timers import WAVE, Cancel, Lift, Retime, SetCondition, SetCountdown

CountdownName = Annotated[str, Word("the countdown's name")]
TEXT = Letters(0, LINE.most - 1000)


@frozen(slots=False, eq=False, repr=False)
class Forget(Command):
    """Takes back a plan's `enter` or `bench`."""

    verb = "forget"
    usage = "prepare NAME forget A|SIDE..."

    group: NamesOrSides


@frozen(slots=False, eq=False, repr=False)
class Delay(Command):
    """Makes one of a plan's characters the reinforcements that a countdown brings."""

    verb = "delay"
    usage = "prepare NAME delay A COUNTDOWN [count=N]"

    who: Who
    until: CountdownName
    count: Annotated[int, Whole("count", WAVE)] = field(default=1, kw_only=True)

    def run(self, play: Play) -> None:
        timer = roster.find(play.table.countdowns, self.until, "countdown")
        late = evolve(self.who, id=0, conditions=())
        new = evolve(timer, brings=(*timer.brings, *[late] * self.count))
        WAVE.check(len(new.brings), "Its reinforcements")
        roster.unseat(play, self.who)
        play.table = evolve(play.table, countdowns=replaced(play.table.countdowns, timer, new))


@frozen(slots=False, eq=False, repr=False)
class Adjust(Command):
    """Changes a plan's countdown in its place."""

    verb = "adjust"
    usage = "prepare NAME adjust COUNTDOWN [name=NEW] [rounds=N] [hidden=yes|no] [count=N]"

    countdown: CountdownName
    name: Annotated[str | None, Word("a name", NAME)] = field(default=None, kw_only=True)
    rounds: Annotated[int | None, Whole("rounds", timers.ROUNDS)] = field(
        default=None, kw_only=True
    )
    hidden: Annotated[bool | None, Flag("hidden")] = field(default=None, kw_only=True)
    count: Annotated[int | None, Whole("count", Between(0, WAVE.high))] = field(
        default=None, kw_only=True
    )

    def run(self, play: Play) -> None:
        running = play.table.countdowns
        old = roster.find(running, self.countdown, "countdown")
        name = self.name or old.name
        if any(c is not old and roster.name_key(c.name) == roster.name_key(name) for c in running):
            raise Refusal(f"There is already a countdown called {name}.", "name")
        if self.count and not old.brings:
            raise Refusal(f"{old.name} brings nobody, so it has no count.", "count")
        new = evolve(
            old,
            name=name,
            ends_after_round=old.ends_after_round if self.rounds is None else self.rounds,
            hidden=old.hidden if self.hidden is None else self.hidden,
            brings=old.brings if self.count is None else (old.brings * self.count)[: self.count],
        )
        play.table = evolve(play.table, countdowns=replaced(running, old, new))


@frozen(slots=False, eq=False, repr=False)
class Fit(Command):
    """Makes one of a plan's characters stand for a band that fits the party, or for just one."""

    verb = "fit"
    usage = "prepare NAME fit A [easy|fair|deadly]"

    who: Who
    difficulty: Annotated[Difficulty | None, OneOf("difficulty", get_args(Difficulty))] = None


@frozen(slots=False, eq=False, repr=False)
class Hold(Command):
    verb = "hold"
    usage = "prepare NAME hold battle|riddle|race"

    sort: Annotated[Quest, OneOf("sort of contest", get_args(Quest))]


@frozen(slots=False, eq=False, repr=False)
class Rename(Command):
    verb = "rename"
    usage = "prepare NAME rename NEW"

    name: Annotated[str, Rest("a name", NAME)]


@frozen(slots=False, eq=False, repr=False)
class MoveTo(Command):
    verb = "move"
    usage = "prepare NAME move N"

    place: Annotated[int, Whole("its place", Between(1, drawer.MOST_PREPARED))]


@frozen(slots=False, eq=False, repr=False)
class WriteText(Command):
    verb = "text"
    usage = "prepare NAME text [MARKDOWN]"

    markdown: Annotated[str, Rest("a scene's text", TEXT)] = ""


# These work on the plan's own characters, and the cues name those who are in the story already.
ON_CHARACTERS = (Add, Remove, Set, About, SetCondition, Lift)
ON_COUNTDOWNS = (SetCountdown, Cancel, Retime, Adjust, Delay)
CUES = (Enter, Bench, Forget)
STAGING = (
    *ON_CHARACTERS,
    Fit,
    Hold,
    WriteNote,
    *ON_COUNTDOWNS,
    *CUES,
)  # All that an adventure may do.
ON_THE_PLAN = (Rename, MoveTo, WriteText)


def verbs_of(steps: tuple[type[Command], ...]) -> str:
    return listing((step.verb for step in steps), most=len(steps))


def step_named(verb: str, steps: tuple[type[Command], ...], taker: str) -> type[Command]:
    for step in steps:
        if step.verb == fold(verb):
            return step
    raise Refusal(f"{taker} takes only {verbs_of(steps)}.")


def scope(step: type[Command], table: Table, name: str) -> Table:
    """The table on which a step in the plan of that `name` finds its characters."""
    return table if step in CUES else drawer.sandbox(table, drawer.named(table, name))


def _add(play: Play, plan: Prepared, step: Add) -> None:
    values = dict(step.values)
    band: Difficulty | None = None
    if values.get("count", "").strip().isalpha():
        band = read_word(values.pop("count"), get_args(Difficulty), "count")
    drawer.edit(play, plan, Add(step.name, step.kind, values).run, band)


def carry_out(play: Play, name: str, step: Command | None) -> None:
    """Do a step in the plan of that `name`, which is made if need be."""

    def work(sandbox: Play) -> None:
        if step:
            step.at(sandbox.table).run(sandbox)

    def existing() -> Prepared:
        return roster.find(play.table.prepared, name, "prepared encounter")

    plan = drawer.named(play.table, name)
    match step:
        case Enter():
            drawer.set_cues(play, plan, step.at(play.table).group, True, step.hidden)
        case Bench():
            drawer.set_cues(play, plan, step.at(play.table).group, False)
        case Forget():
            drawer.drop_cues(play, plan, step.at(play.table).group)
        case Rename():
            scenes.rename(play, existing(), step.name)
        case MoveTo():
            scenes.move(play, existing(), step.place)
        case WriteText():
            scenes.write(play, plan, adventure.scene_text(step.markdown))
        case Hold():
            drawer.keep(play, plan, evolve(plan, sort=step.sort))
        case Fit():
            drawer.set_band(play, plan, step.who, step.difficulty)
        case Add():
            _add(play, plan, step)
        case _:
            drawer.edit(play, plan, work)
