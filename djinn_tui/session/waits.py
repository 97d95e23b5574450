"""What the table waits for: a die, a decision or the next deed. It follows from the save alone."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Literal, NamedTuple

from attrs import field, frozen

from djinn_rules import progress
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.dice import Chances, DieNeeded, Owed
from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Move, Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import engaged, routed
from djinn_rules.sagas import picks, ploys
from djinn_rules.tales import fights, offers, stage, stunts
from djinn_rules.tales.courses import Course, courses
from djinn_rules.tales.state import tales_of
from djinn_saves.format.history import Step
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import Digits
from djinn_tui.commands.run import Run, parse, preview, recall
from djinn_tui.commands.verbs.game_commands import Option
from djinn_tui.commands.verbs.table import End
from djinn_tui.commands.verbs.tales import Choose, FightOn, TryWritten
from djinn_tui.session.next_move import NextMove


@frozen
class Die:
    """One die is wanted."""

    command: Command  # The one that takes the die.
    deed: Command  # The same, or the move that it stands for when the app plays it.
    typed: str  # The dice that are in.
    name: str  # Such as "Zahra's white die".
    owed: Owed | None  # Who throws it and what it must do. The oracle's dice are nobody's.
    chances: Chances


@frozen
class Deed:
    """The obvious next command, which takes no real die. With none, someone must be added."""

    command: Command | None
    chances: Chances = field(factory=dict)


class MadeWish(NamedTuple):
    command: Command
    fact: Fact


@frozen
class Decision:
    """Someone has to choose between options."""

    # A fate, a wish's effect, a tale's choice, or in a tale's fight whether to run, to try a
    # stunt or to let a runner go.
    matter: Literal["fate", "effect", "choice", "peril", "stunt", "runner"]
    who: Combatant | None  # None if it is for the heroes together.
    table: Table = field(repr=False)
    # Where one may just play on, what comes next. Answering that settles the decision too.
    otherwise: Die | Deed | None = None
    wish: MadeWish | None = None  # The one that wants an effect.

    @cached_property
    def options(self) -> Sequence[Option]:
        """The likeliest first."""
        table, commands = self.table, game_commands(self.table)
        match self.matter, self.who, self.wish:
            case "fate", _, _:
                return commands.fates(table)
            case "effect", _, (wish, _):
                return commands.effects(table, wish)
            case "peril" | "stunt" | "runner", _, _:
                return _courses(table, self.who)
        return tale_choices(table)


Wait = Die | Decision | Deed


def _courses(table: Table, hero: Combatant | None) -> list[Option]:
    wisher = hero or ploys.last_wisher(table)

    def command(course: Course) -> Command:
        match course.way:
            case "press on" | "chase":
                return FightOn()
            case "let go":
                return End()
            case "stunt":
                assert course.opening, "A stunt's course has one."
                return TryWritten(course.opening.number)
            case "wish":
                move = Move("wish", wisher, detail="blessing")
            case "flee":
                move = Move("flee", hero, detail="later" if hero and table.has_acted(hero) else "")
            case _:
                move = Move("yield", hero)
        return game_commands(table).for_move(move)

    found = [
        Option(command(each), each.opening.stunt.text if each.opening else each.way, course=each)
        for each in courses(table, hero, wisher)
    ]
    for ploy in ploys.ploys(table):
        course = Course("ploy", partial(ploys.prospect, table, ploy))
        found.append(Option(TryWritten(ploy.number), ploy.text, course=course, ploy=ploy))
    return sorted(found, key=lambda option: option.words == "yield")  # That comes last.


def tale_choices(table: Table) -> list[Option]:
    """The choices that are open in a tale's scene, each with its chance of success."""
    if tales_of(table).in_saga:
        numbered = enumerate(picks.picks(table), 1)
        return [Option(Choose(number), picks.text_of(table, pick)) for number, pick in numbered]
    return [
        Option(
            Choose(number), offer.choice.text, {"success": Fraction(offers.chance(table, offer))}
        )
        for number, offer in enumerate(offers.offers(table), 1)
    ]


def die_for(table: Table, command: Command, typed: str = "") -> Die | None:
    """The die that `command` wants after `typed`. Raises the Refusal that running it would."""
    run = Run(table, command, Digits(typed, roll_rest=False))
    try:
        # Only dice that were typed can take the app's own play past its first move.
        while run.advance() and typed:
            pass
    except DieNeeded as needed:
        chances = needed.chances or run.command.chances(Play(table))
        return Die(run.command, run.command, typed, needed.roll, needed.owed, chances)
    return None


def _in_play(table: Table, up: NextMove, typed: str) -> Die | Deed:
    """What the next move waits for."""
    if up.by_hand is None or up.rolls_like is None:
        return Deed(up.command)
    try:
        die = die_for(table, up.by_hand, typed)
        if die and up.by_hand is up.rolls_like:
            return die
        chances = preview(table, up.rolls_like, typed).chances
    except Refusal:
        return Deed(up.command)
    if die is None:
        return Deed(up.command, chances)
    return Die(die.command, up.rolls_like, typed, die.name, die.owed, chances)


def _wish_to_answer(table: Table, step: Step | None) -> MadeWish | None:
    """The wish that `step` made, if it came true. A tale or a quest has answered it."""
    if step is None or not step.facts or table.self_played:
        return None
    fact = step.facts[0]
    if fact.event != "wish" or fact.outcome == "failed":
        return None
    try:
        wish = recall(table, step.order) if step.order else parse(table, step.command)[0]
    except Refusal:
        return None
    return MadeWish(wish, fact)


def dilemma(table: Table, otherwise: Die | Deed | None = None) -> Decision | None:
    """What there is to decide in the fight of a tale or a quest."""
    if not table.self_played or not table.running or table.defeated or progress.is_over(table):
        return None
    if routed(table):
        return Decision("runner", None, table, otherwise)
    perils = fights.in_peril(table) if engaged(table) else set()
    for hero in stage.heroes_of(table):
        if hero.id in perils:
            return Decision("peril", hero, table, otherwise)
    tempting = stunts.openings(table) or ploys.ploys(table) or ploys.last_wisher(table)
    return Decision("stunt", None, table, otherwise) if tempting else None


def waited_for(table: Table, up: NextMove, begun: Die | None, newest: Step | None) -> Wait:
    """What the table waits for, given its next move, any roll `begun` and the `newest` step."""
    if begun:
        follows = up.by_hand is not up.rolls_like and str(begun.command) == str(up.by_hand)
        as_the_app_plays = _in_play(table, up, begun.typed) if follows else None
        return as_the_app_plays if isinstance(as_the_app_plays, Die) else begun
    if up.needs == "fate":
        return Decision("fate", up.who, table)
    if up.needs == "choice":
        return Decision("choice", None, table)
    onward = _in_play(table, up, "")
    if wish := _wish_to_answer(table, newest):
        return Decision("effect", table.by_id.get(wish.fact.who_id), table, onward, wish)
    return dilemma(table, onward) or onward
