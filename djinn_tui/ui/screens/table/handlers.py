"""What the table's simpler keys do. Those that need a dialog have files of their own."""

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import game_of
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.language.words import ROLL
from djinn_tui.commands.run import parse
from djinn_tui.commands.verbs.amend import Amend
from djinn_tui.commands.verbs.characters import Remove, Set
from djinn_tui.commands.verbs.solo import RollUntil
from djinn_tui.commands.verbs.table import Bench, End, Enter, Undo
from djinn_tui.commands.verbs.tales import BeginTale, FightOn
from djinn_tui.session import flow
from djinn_tui.session.dice_in import short_of_a_seat
from djinn_tui.session.settings import NEXT_LEVEL
from djinn_tui.text.markup.keys import key, keyed
from djinn_tui.ui.dialogs.command_line import CommandLine
from djinn_tui.ui.screens.reader import ForecastScreen, HelpScreen
from djinn_tui.ui.screens.recap import RecapScreen
from djinn_tui.ui.screens.table import (
    amending,
    character_dialogs,
    endings,
    files,
    tales,
)
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.moments import between
from djinn_tui.ui.widgets.log import AHEAD

LEVELS = {
    "quiet": "Odds are quiet: the forecast, and the next roll.",
    "full": "Odds are full: duels, running and the defeat table too.",
    "off": "Odds are off.",
}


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


def roll_until(ctx: Context) -> None:
    """People tap this key, so it never opens a dialog or closes a fight."""
    session = ctx.session
    ready = between(session) and len(ctx.table.standing_sides) > 1
    if session.waiting or ready or ctx.reading.unread:
        roll_on(ctx)
    elif session.next.move and session.next.command:
        ctx.autoplay.play(RollUntil())
    else:
        ctx.prompt.say(keyed("There is nothing more to roll. <space> does the next thing."))


def unhurt(ctx: Context) -> None:
    who, harm = ctx.who, game_of(ctx.table).harm
    if not who.harm:
        raise Refusal(f"{who.name} has no {harm} to take off.")
    ctx.do(Set(who, {harm: str(who.harm - 1)}), stay=True)


def hide(ctx: Context) -> None:
    ctx.do(Set(ctx.who, {"hidden": "no" if ctx.who.hidden else "yes"}), stay=True)


def undo(ctx: Context) -> None:
    if ctx.session.waiting:
        ctx.session.take_back(whole=True)
    else:
        ctx.do(Undo())


def escape(ctx: Context) -> None:
    """It never leaves the table, since one press too many would turn the next words into keys."""
    if ctx.session.waiting:
        ctx.session.take_back(whole=True)


def go_home(ctx: Context) -> None:
    files.when_saved(ctx, ctx.go_home)


def face_about(ctx: Context) -> None:
    if foe := ctx.session.opponent:
        ctx.session.select(foe)


def type_line(ctx: Context) -> None:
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


def bench(ctx: Context) -> None:
    who = ctx.who
    ctx.do(Enter((who,)) if ctx.table.benched(who) else Bench((who,)), stay=not ctx.table.running)


def remove(ctx: Context) -> None:
    who = ctx.who
    ctx.do(Remove(who))
    ctx.prompt.say(f"{who.name} leaves the table. Press {key('u')} to undo that.", "brass")


def forecast(ctx: Context) -> None:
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


def show_help(ctx: Context) -> None:
    told = tales_of(ctx.table).noun if ctx.table.in_tale else ""
    ctx.dialogs.show(HelpScreen.at_table(ctx.table.game, ctx.key_help, told))


def share(ctx: Context) -> None:
    # The web server takes 0.1 s to import, and most games never share.
    from djinn_tui.ui.screens.table.sharing import share

    share(ctx)


def next_odds_level(ctx: Context) -> None:
    settings = ctx.services.settings
    settings.odds = NEXT_LEVEL[settings.odds]
    ctx.prompt.say(f"{LEVELS[settings.odds]} {settings.keep()}".strip())


def scroll(ctx: Context, pages: int) -> None:
    if pages > 0 and not ctx.reading.log_view.back:
        ctx.reading.turn()
    ctx.reading.log_view.scroll_relative(y=pages * AHEAD, animate=False)


def to_the_end(ctx: Context) -> None:
    ctx.reading.turn(to_the_end=True)
    ctx.reading.log_view.redraw()


def move(ctx: Context, step: int) -> None:
    if ctx.reading.choosing and len(ctx.session.listed) == 1:
        tales.light(ctx, step)
    else:
        ctx.session.move_selection(step)


def enter(ctx: Context) -> None:
    if ctx.reading.unread:
        ctx.reading.turn()
    elif ctx.reading.choosing and ctx.reading.lit:
        ctx.dispatcher.tell(flow.choose(ctx.session, ctx.reading.lit))
    else:
        ctx.open_palette()
