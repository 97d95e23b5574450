"""The actions of both games."""

from functools import partial

from djinn_rules import scenes
from djinn_rules.core.refusal import Refusal
from djinn_rules.games import game_of
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.language.words import ROLL
from djinn_tui.commands.run import parse
from djinn_tui.commands.verbs.amend import Amend
from djinn_tui.commands.verbs.characters import Copy, Keep, Remove, Set
from djinn_tui.commands.verbs.solo import Auto, Flavour, RollUntil
from djinn_tui.commands.verbs.table import Bench, End, Enter, Redo, Undo
from djinn_tui.commands.verbs.tales import BeginTale, FightOn
from djinn_tui.session import flow
from djinn_tui.session.dice_in import short_of_a_seat
from djinn_tui.session.session import Session
from djinn_tui.session.settings import NEXT_LEVEL
from djinn_tui.text.markup.keys import key, keyed
from djinn_tui.text.panels import scene
from djinn_tui.text.panels.courses import GIFT_KEY, STUNT_KEYS
from djinn_tui.ui.dialogs.command_line import CommandLine
from djinn_tui.ui.screens.reader import ForecastScreen, HelpScreen
from djinn_tui.ui.screens.recap import RecapScreen
from djinn_tui.ui.screens.table import (
    amending,
    character_dialogs,
    deeds,
    endings,
    files,
    groups,
    journal,
    leaving,
    passages,
    plans,
    story,
    tales,
    timers,
)
from djinn_tui.ui.screens.table.action import Action, FooterHint
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.importing import import_file
from djinn_tui.ui.screens.table.revealing import reveal
from djinn_tui.ui.widgets.log import AHEAD

ORDINALS = ("first", "second", "third")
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
    return session.table.is_solo


def journaling(session: Session) -> bool:
    return between(session) and journal.in_use(session)


def _has_a_passage(session: Session) -> bool:
    plan = scene.in_view(session.table)
    return plan is not None and scenes.next_passage(plan) is not None


def mid_roll(session: Session) -> bool:
    return session.waiting is not None


def always(_: Session) -> bool:
    return True


def roll_on(ctx: Context) -> None:
    session = ctx.session
    command, digits = flow.onward(session, ctx.phones.throwing()) or (None, ROLL)
    if ctx.reading.unread:
        ctx.reading.turn()
    elif isinstance(command, End):
        endings.offer(ctx)
    elif isinstance(command, FightOn) and not session.waiting:
        ctx.autoplay.play(command)
    elif isinstance(command, BeginTale):
        tales.begin(ctx)  # It asks first, since Space has just been turning pages.
    elif command:
        ctx.do(command, digits)
    elif session.next.needs == "choice":
        tales.light(ctx, 1)
    elif session.decision:
        ctx.dispatcher.decide()
    else:
        game = game_of(ctx.table)
        character_dialogs.add(ctx, game.foe if session.next.needs == "foe" else game.kinds[0])


def type_die(ctx: Context, face: str) -> None:
    if ctx.reading.unread:  # A die typed late must not choose, or skip, unseen.
        raise Refusal("There is more to read first.")
    if ctx.reading.choosing:
        ctx.dispatcher.tell(flow.choose(ctx.session, int(face)))
    else:
        ctx.dispatcher.tell(flow.throw(ctx.session, face))


def _until(ctx: Context) -> None:
    """People tap this key, so it never opens a dialog or closes a fight."""
    session = ctx.session
    ready = between(session) and len(ctx.table.standing_sides) > 1
    if session.waiting or ready or ctx.reading.unread:
        roll_on(ctx)
    elif session.next.move and session.next.command:
        ctx.autoplay.play(RollUntil())
    else:
        ctx.prompt.say(keyed("There is nothing more to roll. <space> does the next thing."))


def _unhurt(ctx: Context) -> None:
    who, harm = ctx.who, game_of(ctx.table).harm
    if not who.harm:
        raise Refusal(f"{who.name} has no {harm} to take off.")
    ctx.do(Set(who, {harm: str(who.harm - 1)}), stay=True)


def _hide(ctx: Context) -> None:
    ctx.do(Set(ctx.who, {"hidden": "no" if ctx.who.hidden else "yes"}), stay=True)


def _any_hidden(session: Session) -> bool:
    return any(who.hidden for who in session.table.characters)


def _undo(ctx: Context) -> None:
    if ctx.session.waiting:
        ctx.session.take_back(whole=True)
    else:
        ctx.do(Undo())


def _escape(ctx: Context) -> None:
    """It never leaves the table, since one press too many would turn the next words into keys."""
    if ctx.session.waiting:
        ctx.session.take_back(whole=True)


def _go_home(ctx: Context) -> None:
    files.when_saved(ctx, ctx.go_home)


def _face_about(ctx: Context) -> None:
    if foe := ctx.session.opponent:
        ctx.session.select(foe)


def _type_line(ctx: Context) -> None:
    def run(line: str) -> None:
        ctx.remembered.lines.append(line)
        ctx.session.catch_up()
        command, digits = parse(ctx.table, line)
        if isinstance(command, Amend):
            amending.from_the_line(ctx, command, digits)
        elif command.paced and digits is ROLL:
            ctx.autoplay.play(command)
        elif digits is ROLL:
            ctx.do(command, short_of_a_seat(ctx.session.game.save, command, ctx.phones.throwing()))
        else:
            ctx.do(command, digits)

    if not ctx.remembered.lines:
        ctx.remembered.lines += reversed(dict.fromkeys(s.command for s in ctx.session.recent(50)))
    ctx.dialogs.ask(CommandLine(ctx.table, ctx.remembered.lines), run)


def _bench(ctx: Context) -> None:
    who = ctx.who
    ctx.do(Enter((who,)) if ctx.table.benched(who) else Bench((who,)), stay=not ctx.table.running)


def _remove(ctx: Context) -> None:
    who = ctx.who
    ctx.do(Remove(who))
    ctx.prompt.say(f"{who.name} leaves the table. Press {key('u')} to undo that.", "brass")


def _forecast(ctx: Context) -> None:
    if ctx.services.settings.odds == "off":
        raise Refusal(keyed("The odds are off. Press <%> to show them."))
    page = ForecastScreen(ctx.table, ctx.services, ctx.odds.forecast)

    def adopt(_: None) -> None:
        """So that the top line and this page never disagree."""
        if page.forecast and page.table is ctx.table:
            ctx.odds.adopt(page.forecast)

    ctx.dialogs.show(page, adopt)


def recap(ctx: Context) -> None:
    ctx.dialogs.show(RecapScreen(ctx.session.game))


def _help(ctx: Context) -> None:
    told = tales_of(ctx.table).noun if ctx.table.in_tale else ""
    ctx.dialogs.show(HelpScreen.at_table(ctx.table.game, ctx.key_help, told))


def _share(ctx: Context) -> None:
    # The web server takes 0.1 s to import, and most games never share.
    from djinn_tui.ui.screens.table.sharing import share

    share(ctx)


def _odds(ctx: Context) -> None:
    settings = ctx.services.settings
    settings.odds = NEXT_LEVEL[settings.odds]
    ctx.prompt.say(f"{LEVELS[settings.odds]} {settings.keep()}".strip())


def _scroll(ctx: Context, pages: int) -> None:
    if pages > 0 and not ctx.reading.log_view.back:
        ctx.reading.turn()
    ctx.reading.log_view.scroll_relative(y=pages * AHEAD, animate=False)


def _to_the_end(ctx: Context) -> None:
    ctx.reading.turn(to_the_end=True)
    ctx.reading.log_view.redraw()


def _move(ctx: Context, step: int) -> None:
    if ctx.reading.choosing and len(ctx.session.listed) == 1:
        tales.light(ctx, step)
    else:
        ctx.session.move_selection(step)


def _enter(ctx: Context) -> None:
    if ctx.reading.unread:
        ctx.reading.turn()
    elif ctx.reading.choosing and ctx.reading.lit:
        ctx.dispatcher.tell(flow.choose(ctx.session, ctx.reading.lit))
    else:
        ctx.open_palette()


# fmt: off
ACTIONS = (
    Action("go", "Fighting", "space", "Do the next thing, as the prompt names it", roll_on,
           in_palette=False, verb="start"),
    Action("take-back-die", "Fighting", "backspace", "Take back a typed die",
           lambda ctx: ctx.session.take_back(),
           [FooterHint(0, "fix", mid_roll)], in_palette=False),
    Action("roll-on", "Fighting", ".", "Roll until something happens", _until,
           [FooterHint(10, "roll on", fighting)], also="decimal"),
    Action("undo", "Fighting", "u", "Undo",
           _undo, [FooterHint(15, "undo", lambda s: s.game.save.history)]),
    Action("redo", "Fighting", "U", "Redo", lambda ctx: ctx.do(Redo()),
           [FooterHint(16, "redo", lambda s: s.game.save.future)]),
    Action("amend", "Fighting", "x", "Amend a past step", partial(amending.log, amending=True),
           [FooterHint(40, "amend", fighting)], typed_into=True),
    Action("timers", "Fighting", "#", "Timers: set, lengthen or shorten one", timers.by_hand,
           typed_into=True),
    Action("target", "Fighting", "t", "Target someone", character_dialogs.target,
           [FooterHint(22, "target", lambda s: fighting(s) and len(s.table.characters) > 2)]),
    Action("yield", "Fighting", "y", "Yield", leaving.give_up),
    Action("bonus", "Fighting", "+", "Bonus for the next roll: then type 1 to 3",
           partial(deeds.begin_bonus, sign=1), [FooterHint(3, "bonus", mid_roll)], also="=,add"),
    Action("penalty", "Fighting", "-", "Penalty on the next roll: then type 1 to 3",
           partial(deeds.begin_bonus, sign=-1), also="subtract"),
    Action("stunt", "Fighting", "!", "Stunt: anything that a player thinks up", deeds.stunt,
           typed_into=True),
    Action("attack", "Fighting", "", "Attack with the sword, or other weapon", deeds.attack),
    Action("pass", "Fighting", "", "Pass: do nothing in this round", deeds.pass_up),
    Action("unhurt", "Fighting", "<", "Take off a Hit or a scratch", _unhurt),

    Action("up", "Characters", "up", "Select the one above", lambda ctx: _move(ctx, -1),
           also="k", in_palette=False),
    Action("down", "Characters", "down", "Select the one below", lambda ctx: _move(ctx, 1),
           also="j", in_palette=False),
    Action("opponent", "Characters", "tab", "Select the opponent", _face_about,
           also="left,right", in_palette=False),
    Action("add", "Characters", "a", "Add a character", character_dialogs.add,
           [FooterHint(31, "add", lambda s: not solo(s))]),
    Action("bestiary", "Characters", "b", "Bestiary", character_dialogs.bestiary,
           [FooterHint(32, "bestiary", lambda s: between(s) and not solo(s))]),
    Action("copy", "Characters", "c", "Copy: add another like this one",
           lambda ctx: ctx.do(Copy(ctx.who))),
    Action("edit", "Characters", "e", "Edit, equip or spend experience", character_dialogs.edit,
           [FooterHint(33, "edit", lambda s: s.table.characters)], typed_into=True, verb="set"),
    Action("remove", "Characters", "d", "Remove from the table", _remove),
    Action("bench", "Characters", "B", "Bench: sit out, or come on", _bench,
           [FooterHint(9, "bring on", lambda s: s.selected and s.table.benched(s.selected))],
           verb="enter"),
    Action("bench-several", "Characters", "*", "Bench or bring on several, or a side",
           groups.bench_or_bring_on,
           typed_into=True),
    Action("change-sides", "Characters", "Y", "Change sides", groups.change_sides),
    Action("hide", "Characters", "V", "Hide from the players, or stop hiding", _hide,
           [FooterHint(30, "reveal", lambda s: s.table.running and _any_hidden(s))]),
    Action("reveal", "Characters", "Z", "Reveal foes or a countdown to the players", reveal,
           [FooterHint(30, "reveal", lambda s: not s.table.running and _any_hidden(s))],
           typed_into=True, verb="reveal"),
    Action("condition", "Characters", "C", "Condition: set one", timers.condition, typed_into=True),
    Action("keep", "Characters", "", "Keep in my bestiary",
           lambda ctx: ctx.do(Keep(ctx.who), stay=True)),
    Action("import", "Characters", "I", "Import characters or an adventure", import_file,
           [FooterHint(35, "import", lambda s: not s.table.characters)]),

    Action("end", "The story", "E", "End the encounter", endings.encounter, verb="end"),
    Action("end-story", "The story", "S", "End the story", endings.story,
           [FooterHint(20, "end story",
                       lambda s: between(s) and s.table.encounters and not solo(s))],
           verb="end-story"),
    Action("note", "The story", "m", "Note: write in the chronicle", journal.note,
           [FooterHint(9, "note", journaling), FooterHint(37, "note", always)]),
    Action("search", "The story", "/", "Search the log, or edit an old note", amending.search,
           [FooterHint(23, "journal", journaling)]),
    Action("threads", "The story", "M", "Threads and people", journal.threads_and_people,
           [FooterHint(21, "threads", journaling)], typed_into=True),
    Action("countdown", "The story", "T", "Countdown: start one", timers.countdown),
    Action("lift", "The story", "L", "Lift a condition or stop a countdown", timers.lift),
    Action("prepared", "The story", "p", "Prepared encounters and scenes", plans.listed,
           [FooterHint(7, "scenes", lambda s: between(s) and s.table.adventures),
            FooterHint(34, "prepared", lambda s: between(s) and not solo(s))]),
    Action("show-scene", "The story", "[", "Scene's notes: show or hide them",
           lambda ctx: ctx.scene.toggle(),
           [FooterHint(6, "notes", lambda s: scene.in_view(s.table))]),
    Action("read-aloud", "The story", "]", "Read the next passage to the players",
           passages.read_aloud,
           [FooterHint(5, "read aloud", _has_a_passage)], verb="read-aloud"),
    Action("any-passage", "The story", "", "Passage: choose one to read aloud",
           passages.any_passage),
    Action("scene-back", "The story", "{", "Scroll the scene's notes back",
           lambda ctx: ctx.scene.turn(-1), in_palette=False),
    Action("scene-on", "The story", "}", "Scroll the scene's notes on",
           lambda ctx: ctx.scene.turn(1), in_palette=False),
    Action("set-piece", "The story", "", "Set piece: bring on an unplanned encounter",
           plans.set_piece),
    Action("scene", "The story", "P", "Scene: begin one, or name this encounter", story.scene,
           [FooterHint(20, "scene", lambda s: journaling(s) and not s.table.in_tale)]),
    Action("recap", "The story", "", "Recap: where things stand", recap),
    Action("rules", "The story", "", "Table rules", story.table_rules),
    Action("export", "The story", "X", "Export a chronicle, roster or adventure", files.export,
           [FooterHint(45, "export", lambda s: between(s) and s.table.story > 1)]),
    Action("print", "The story", "", "Print a sheet for each hero", files.print_sheets),

    Action("tale", "Solo play", "N", "Tale: begin a new one", tales.begin,
           [FooterHint(18, "tale", lambda s: between(s) and solo(s) and not s.table.in_tale)],
           verb="tale"),
    Action("saga", "Solo play", "", "Saga: begin a new one", tales.begin_saga, verb="saga"),
    Action("retire", "Solo play", "Q", "Retire the hero of a saga", tales.retire),
    Action("gift", "Solo play", GIFT_KEY, "Spend a gift in a saga's fight", tales.spend_gift,
           in_palette=False),
    *(Action(f"try-{number}", "Solo play", key,
             f"Try the {nth} stunt of a tale's or a quest's fight",
             partial(deeds.try_written, number=number), in_palette=False)
      for number, (key, nth) in enumerate(zip(STUNT_KEYS, ORDINALS, strict=True), 1)),
    Action("hand", "Solo play", "h", "Hand a character or a side to the app", story.hand,
           typed_into=True, verb="hand"),
    Action("auto-turn", "Solo play", "A", "Auto turn", lambda ctx: ctx.autoplay.play(Auto("turn"))),
    Action("auto-round", "Solo play", "R", "Auto round",
           lambda ctx: ctx.autoplay.play(Auto("round"))),
    Action("auto-fight", "Solo play", "F", "Auto fight",
           lambda ctx: ctx.autoplay.play(Auto("fight")),
           [FooterHint(21, "auto fight", lambda s: fighting(s) and solo(s))]),
    Action("oracle", "Solo play", "o", "Oracle: ask for a yes or a no", story.oracle,
           [FooterHint(8, "oracle", journaling)]),
    Action("draw", "Solo play", "O", "Draw an idea, a motive, an event or a name", story.draw,
           [FooterHint(17, "draw", journaling)]),
    Action("dice", "Solo play", "D", "Dice: roll any, such as 2d6+1", journal.roll),
    Action("quest", "Solo play", "J", "Quest: journey to a new encounter", story.quest,
           [FooterHint(19, "quest", lambda s: between(s) and solo(s) and not s.table.in_tale)]),
    Action("flavour", "Solo play", "", "Flavour text on or off",
           lambda ctx: ctx.do(Flavour(not ctx.table.has_flavour))),

    Action("command", "The app", ":", "Type a table command", _type_line),
    Action("log", "The app", "l", "Log, with every die and sum", amending.log,
           [FooterHint(42, "log", fighting)]),
    Action("log-back", "The app", "pageup", "Scroll the log back", lambda ctx: _scroll(ctx, -1),
           in_palette=False),
    Action("log-on", "The app", "pagedown", "Scroll the log on", lambda ctx: _scroll(ctx, 1),
           in_palette=False),
    Action("log-end", "The app", "end", "Go to the end of the log", _to_the_end, in_palette=False),
    Action("forecast", "The app", "i", "Forecast for the whole encounter", _forecast,
           [FooterHint(43, "forecast", lambda s: len(s.table.standing_sides) > 1)]),
    Action("odds-level", "The app", "%", "Odds: quiet, full or off",
           _odds, [FooterHint(44, "odds", fighting)]),
    Action("players-view", "The app", "", "Players' view: how to open it", files.players_view),
    Action("share", "The app", "", "Share the table with the players' phones", _share),
    Action("save-as", "The app", "W", "Save in another place", files.save_elsewhere,
           [FooterHint(1, "save elsewhere", lambda s: s.game.unsaved)]),
    Action("palette", "The app", "enter", "Command palette, as does Ctrl+P",
           _enter, in_palette=False),
    Action("drop", "The app", "escape", "Drop a half-typed roll", _escape,
           [FooterHint(2, "drop", mid_roll)], in_palette=False),
    Action("home", "The app", "H", "Home screen", _go_home,
           [FooterHint(46, "home", between)]),
    Action("help", "The app", "?", "Help: how to play, keys and rulings", _help,
           [FooterHint(98, "help", always)]),
    Action("quit", "The app", "q", "Quit. Every step is already saved",
           lambda ctx: ctx.quit(),
           [FooterHint(99, "quit", always)]),
)
# fmt: on
