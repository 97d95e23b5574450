"""The verbs of both games."""

from collections.abc import Callable
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Combatant
from djinn_rules.games import game_of
from djinn_tui.commands.amend import Amend
from djinn_tui.commands.characters import Copy, Keep, Remove, Set
from djinn_tui.commands.command import Command
from djinn_tui.commands.run import parse
from djinn_tui.commands.solo import Auto, Flavour, RollUntil
from djinn_tui.commands.table import Bench, End, Enter, Redo, Undo, Yield
from djinn_tui.commands.tales import BeginTale, FightOn
from djinn_tui.commands.words import ROLL, Digits
from djinn_tui.session.session import Session
from djinn_tui.session.settings import NEXT_LEVEL
from djinn_tui.ui.screens.table import (
    amending,
    cast,
    endings,
    files,
    journal,
    plans,
    story,
    tales,
    timers,
)
from djinn_tui.ui.screens.table.desk import Desk
from djinn_tui.ui.screens.table.verb import Moment, Verb
from djinn_tui.ui.widgets.log import AHEAD

LEVELS = {
    "quiet": "Odds are quiet: the forecast, and the next roll.",
    "full": "Odds are full: duels, running and the defeat table too.",
    "off": "Odds are off.",
}


def fighting(session: Session) -> bool:
    table = session.table
    return table.running and len(table.standing_sides) > 1 and not table.defeated


def between(session: Session) -> bool:
    return not session.table.running


def solo(session: Session) -> bool:
    return bool(session.table.difficulty)


def journaling(session: Session) -> bool:
    return between(session) and journal.in_use(session)


def mid_roll(session: Session) -> bool:
    return session.waiting is not None


def always(_: Session) -> bool:
    return True


def roll_on(desk: Desk) -> None:
    session = desk.session
    if desk.reading.unread:
        desk.reading.turn()
    elif isinstance(session.next.command, End) and not session.waiting:
        endings.offer(desk)
    elif isinstance(session.next.command, FightOn) and not session.waiting:
        desk.play(session.next.command)
    elif isinstance(session.next.command, BeginTale) and not session.waiting:
        tales.begin(desk)  # It asks first, since Space has just been turning pages.
    elif command := session.waiting or session.next.command:
        desk.do(command, desk.sharing.digits(command) if desk.sharing else Digits(session.typed))
    elif session.next.needs == "choice":
        tales.light(desk, 1)
    elif session.next.needs == "fate":
        desk.choose_fate()
    else:
        game = game_of(desk.table)
        cast.add(desk, game.foe if session.next.needs == "foe" else game.kinds[0])


def type_die(desk: Desk, face: str) -> None:
    session = desk.session
    if desk.reading.unread:  # A die typed late must not choose, or skip, unseen.
        raise Refusal("There is more to read first.")
    if desk.reading.choosing:
        tales.choose(desk, int(face))
        return
    command = session.waiting or tales.by_hand(desk)
    if command is None and session.roll.roll:
        command = session.next.command
    if command is None:
        raise Refusal("No die of yours is needed now. Space does the next thing.")
    desk.do(command, Digits(session.typed + face, roll_rest=False))


def _until(desk: Desk) -> None:
    """People tap this key, so it never opens a dialog or closes a fight."""
    session = desk.session
    ready = between(session) and len(desk.table.standing_sides) > 1
    if session.waiting or ready or desk.reading.unread:
        roll_on(desk)
    elif session.next.move and session.next.command:
        desk.play(RollUntil())
    else:
        desk.say("There is nothing more to roll. Space does the next thing.")


def _unhurt(desk: Desk) -> None:
    who, harm = desk.who, game_of(desk.table).harm
    if not who.harm:
        raise Refusal(f"{who.name} has no {harm} to take off.")
    desk.do(Set(who, {harm: str(who.harm - 1)}), stay=True)


def _hide(desk: Desk) -> None:
    desk.do(Set(desk.who, {"hidden": "no" if desk.who.hidden else "yes"}), stay=True)


def _undo(desk: Desk) -> None:
    desk.session.take_back(whole=True) if desk.session.waiting else desk.do(Undo())


def _escape(desk: Desk) -> None:
    if desk.session.waiting:
        desk.session.take_back(whole=True)
    else:
        files.when_saved(desk, desk.dismiss)


def _face_about(desk: Desk) -> None:
    if foe := desk.session.opponent:
        desk.session.select(foe)


def _type_line(desk: Desk) -> None:
    from djinn_tui.ui.dialogs.command_line import CommandLine

    def run(line: str) -> None:
        desk.typed_lines.append(line)
        desk.session.catch_up()
        command, digits = parse(desk.table, line)
        if isinstance(command, Amend):
            amending.from_the_line(desk, command, digits)
        elif command.paced and digits is ROLL:
            desk.play(command)
        else:
            desk.do(command, digits)

    if not desk.typed_lines:
        desk.typed_lines += reversed(dict.fromkeys(s.command for s in desk.session.recent(50)))
    desk.ask(CommandLine(desk.table, desk.typed_lines), run)


def _bench(desk: Desk) -> None:
    who = desk.who
    desk.do(Enter(who) if desk.table.benched(who) else Bench(who), stay=not desk.table.running)


def _with_way_back(desk: Desk, command: Callable[[Combatant], Command], told: str) -> None:
    who = desk.who
    desk.do(command(who))
    desk.say(f"{who.name} {told}. Press u to undo that.", "brass")


def _forecast(desk: Desk) -> None:
    from djinn_tui.ui.screens.reader import ForecastScreen

    if desk.kit.settings.odds == "off":
        raise Refusal("The odds are off. Press % to show them.")
    page = ForecastScreen(desk.table, desk.kit, desk.outlook.forecast)

    def adopt(_: None) -> None:
        """So that the top line and this page never disagree."""
        if page.forecast and page.table is desk.table:
            desk.outlook.adopt(page.forecast)

    desk.app.push_screen(page, adopt)


def _share(desk: Desk) -> None:
    from djinn_tui.ui.screens.table.sharing import share

    share(desk)


def _odds(desk: Desk) -> None:
    settings = desk.kit.settings
    settings.odds = NEXT_LEVEL[settings.odds]
    desk.say(f"{LEVELS[settings.odds]} {settings.keep()}".strip())


def _scroll(desk: Desk, pages: int) -> None:
    if pages > 0 and not desk.story.back:
        desk.reading.turn()
    desk.story.scroll_relative(y=pages * AHEAD, animate=False)


def _to_the_end(desk: Desk) -> None:
    desk.reading.turn(to_the_end=True)
    desk.story.redraw()


def _move(desk: Desk, step: int) -> None:
    if desk.reading.choosing and len(desk.session.listed) == 1:
        tales.light(desk, step)
    else:
        desk.session.move_selection(step)


def _enter(desk: Desk) -> None:
    if desk.reading.unread:
        desk.reading.turn()
    elif desk.reading.choosing and desk.reading.lit:
        tales.choose(desk, desk.reading.lit)
    else:
        desk.app.action_command_palette()


# fmt: off
VERBS = (
    Verb("Fighting", "space", "Do the next thing, as the prompt names it", roll_on,
         in_palette=False),
    Verb("Fighting", "backspace", "Take back a typed die", lambda desk: desk.session.take_back(),
         [Moment(0, "fix", mid_roll)], in_palette=False),
    Verb("Fighting", ".", "Roll until something happens", _until,
         [Moment(10, "roll on", fighting)], also="decimal"),
    Verb("Fighting", "u", "Undo", _undo, [Moment(15, "undo", lambda s: s.game.save.history)]),
    Verb("Fighting", "U", "Redo", lambda desk: desk.do(Redo()),
         [Moment(16, "redo", lambda s: s.game.save.future)]),
    Verb("Fighting", "x", "Amend a past step", partial(amending.log, amending=True),
         [Moment(40, "amend", fighting)], typed_into=True),
    Verb("Fighting", "#", "Timers: set, lengthen or shorten one", timers.by_hand,
         typed_into=True),
    Verb("Fighting", "t", "Target someone", cast.target,
         [Moment(22, "target", lambda s: fighting(s) and len(s.table.characters) > 2)]),
    Verb("Fighting", "y", "Yield", lambda desk: _with_way_back(desk, Yield, "yields")),
    Verb("Fighting", "-", "Take off a Hit or a scratch", _unhurt, also="subtract"),

    Verb("Characters", "up", "Select the one above", lambda desk: _move(desk, -1),
         also="k", in_palette=False),
    Verb("Characters", "down", "Select the one below", lambda desk: _move(desk, 1),
         also="j", in_palette=False),
    Verb("Characters", "tab", "Select the opponent", _face_about,
         also="left,right", in_palette=False),
    Verb("Characters", "a", "Add a character", cast.add,
         [Moment(31, "add", lambda s: not solo(s))]),
    Verb("Characters", "b", "Bestiary", cast.bestiary,
         [Moment(32, "bestiary", lambda s: between(s) and not solo(s))]),
    Verb("Characters", "c", "Copy: add another like this one",
         lambda desk: desk.do(Copy(desk.who))),
    Verb("Characters", "e", "Edit, equip or spend experience", cast.edit,
         [Moment(33, "edit", lambda s: s.table.characters)], typed_into=True),
    Verb("Characters", "d", "Remove from the table",
         lambda desk: _with_way_back(desk, Remove, "leaves the table")),
    Verb("Characters", "B", "Bench: sit out, or come on", _bench,
         [Moment(9, "bring on", lambda s: s.selected and s.table.benched(s.selected))]),
    Verb("Characters", "V", "Hide from the players' view, or reveal", _hide,
         [Moment(30, "reveal", lambda s: any(who.hidden for who in s.table.characters))]),
    Verb("Characters", "C", "Condition: set one", timers.condition, typed_into=True),
    Verb("Characters", "", "Keep in my bestiary", lambda desk: desk.do(Keep(desk.who), stay=True)),
    Verb("Characters", "I", "Import characters", files.import_roster,
         [Moment(35, "import", lambda s: not s.table.characters)]),

    Verb("The story", "E", "End the encounter", endings.encounter),
    Verb("The story", "S", "End the story", endings.story,
         [Moment(20, "end story", lambda s: between(s) and s.table.encounters and not solo(s))]),
    Verb("The story", "m", "Note: write in the chronicle", journal.note,
         [Moment(9, "note", journaling), Moment(37, "note", always)]),
    Verb("The story", "/", "Search the log, or edit an old note", amending.search,
         [Moment(23, "journal", journaling)]),
    Verb("The story", "M", "Threads and people", journal.threads_and_people,
         [Moment(21, "threads", journaling)], typed_into=True),
    Verb("The story", "T", "Countdown: start one", timers.countdown),
    Verb("The story", "L", "Lift a condition or stop a countdown", timers.lift),
    Verb("The story", "p", "Prepared encounters", plans.drawer,
         [Moment(34, "prepared", lambda s: between(s) and not solo(s))]),
    Verb("The story", "P", "Scene: begin one, or name this encounter", story.scene,
         [Moment(20, "scene", lambda s: journaling(s) and not s.table.in_tale)]),
    Verb("The story", "", "Table rules", story.table_rules),
    Verb("The story", "X", "Export the chronicle or the characters", files.export,
         [Moment(45, "export", lambda s: between(s) and s.table.story > 1)]),

    Verb("Solo play", "N", "Tale: begin a new one", tales.begin,
         [Moment(18, "tale", lambda s: between(s) and solo(s) and not s.table.in_tale)]),
    Verb("Solo play", "h", "Hand a character or a side to the app", story.hand,
         typed_into=True),
    Verb("Solo play", "A", "Auto turn", lambda desk: desk.play(Auto("turn"))),
    Verb("Solo play", "R", "Auto round", lambda desk: desk.play(Auto("round"))),
    Verb("Solo play", "F", "Auto fight", lambda desk: desk.play(Auto("fight")),
         [Moment(21, "auto fight", lambda s: fighting(s) and solo(s))]),
    Verb("Solo play", "o", "Oracle: ask for a yes or a no", story.oracle,
         [Moment(8, "oracle", journaling)]),
    Verb("Solo play", "O", "Draw an idea, a motive, an event or a name", story.draw,
         [Moment(17, "draw", journaling)]),
    Verb("Solo play", "D", "Dice: roll any, such as 2d6+1", journal.roll),
    Verb("Solo play", "J", "Quest: journey to a new encounter", story.quest,
         [Moment(19, "quest", lambda s: between(s) and solo(s) and not s.table.in_tale)]),
    Verb("Solo play", "", "Flavour text on or off",
         lambda desk: desk.do(Flavour(not desk.table.seasoned))),

    Verb("The app", ":", "Type a table command", _type_line),
    Verb("The app", "l", "Log, with every die and sum", amending.log,
         [Moment(42, "log", fighting)]),
    Verb("The app", "pageup", "Scroll the log back", lambda desk: _scroll(desk, -1),
         in_palette=False),
    Verb("The app", "pagedown", "Scroll the log on", lambda desk: _scroll(desk, 1),
         in_palette=False),
    Verb("The app", "end", "Go to the end of the log", _to_the_end, in_palette=False),
    Verb("The app", "i", "Forecast for the whole encounter", _forecast,
         [Moment(43, "forecast", lambda s: len(s.table.standing_sides) > 1)]),
    Verb("The app", "%", "Odds: quiet, full or off", _odds, [Moment(44, "odds", fighting)]),
    Verb("The app", "", "Players' view: how to open it", files.players_view),
    Verb("The app", "", "Share the table with the players' phones", _share),
    Verb("The app", "W", "Save in another place", files.save_elsewhere,
         [Moment(1, "save elsewhere", lambda s: s.game.unsaved)]),
    Verb("The app", "enter", "Command palette, as does Ctrl+P", _enter, in_palette=False),
    Verb("The app", "escape", "Home screen, or drop a half-typed roll", _escape,
         [Moment(2, "drop", mid_roll)]),
    Verb("The app", "?", "Help: how to play, keys and rulings", lambda desk: desk.show_help(),
         [Moment(98, "help", always)]),
    Verb("The app", "q", "Quit. Every step is already saved",
         lambda desk: desk.app.call_later(desk.app.action_quit), [Moment(99, "quit", always)]),
)
# fmt: on
