"""The table's layout and keys."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import FOES, Table
from djinn_rules.tales import stage
from djinn_rules.tales.state import tales_of
from djinn_tui.session.follow import changes
from djinn_tui.session.game import CHANGED
from djinn_tui.session.session import Session
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import courses, forecasts, roster, sheets
from djinn_tui.ui import textual_internals
from djinn_tui.ui.dialogs.item import Act
from djinn_tui.ui.dialogs.notice import Notice
from djinn_tui.ui.page import Page
from djinn_tui.ui.palette import PaletteEntry
from djinn_tui.ui.screens.recap import is_due
from djinn_tui.ui.screens.table import files, handlers, importing, moments
from djinn_tui.ui.screens.table.action import (
    Action,
    bindings,
    footer_hints,
    key_help,
    keys_by_verb,
    keys_of,
)
from djinn_tui.ui.screens.table.autoplay import AutoPlay
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.dialog_stack import DialogStack
from djinn_tui.ui.screens.table.dispatch import Dispatcher
from djinn_tui.ui.screens.table.figures import Figures
from djinn_tui.ui.screens.table.keymap import rebound
from djinn_tui.ui.screens.table.odds_panel import OddsPanel
from djinn_tui.ui.screens.table.phones import Phones
from djinn_tui.ui.screens.table.prompt import Prompt, Question
from djinn_tui.ui.screens.table.reading import Pager
from djinn_tui.ui.screens.table.scene_panel import ScenePanel
from djinn_tui.ui.services import GameToOpen, Services
from djinn_tui.ui.textual_internals import textual_key
from djinn_tui.ui.widgets.footer import KeyFooter
from djinn_tui.ui.widgets.lines import Lines, TopBar
from djinn_tui.ui.widgets.log import LogView
from djinn_tui.ui.widgets.roster import Card, Picked, Roster

WIDE = 110  # Cells from which there is room beside the log.
SIDE = 35  # Cells for the words beside the log.
BREATH = 0.15  # Seconds left to the keys between the fitting of two foes.
RETRY = 2.0  # Seconds between tries of a failing disk.
MOST_HINTS, MOST_SOLO_HINTS = 7, 11
ALWAYS_SHOWN = 90  # The rank from which a hint never gives way.
STEERING = ("up", "down", "opponent")  # They change whom a question is about.
PALETTE_HINT = len("| ^p more")


class TableScreen(Page[None]):
    """Lays out the table and sends each key to its action. Each game adds its own actions."""

    GAME: ClassVar[str]
    ACTIONS: ClassVar[Sequence[Action]]

    def __init__(self, opening: GameToOpen, services: Services) -> None:
        super().__init__()
        session = self.session = Session(opening.game)
        self.first, self.party = opening.first, opening.party
        self.actions = rebound(self.ACTIONS, services.keys)
        self.names = {textual_key(key): each.name for each in self.actions for key in keys_of(each)}
        textual_internals.bind(self, bindings(self.actions))
        self.footer_hints = footer_hints(self.actions)
        self.hints: set[int] = set()
        self.odds_panel = OddsPanel(self, session, services, self.redraw)
        self.phones = Phones(self)
        self.log_view = LogView(session.steps)
        self.reading = Pager(session, self.log_view)
        self.figures = Figures(self, session, services.worker, self.redraw)
        self.prompt = Prompt(
            session,
            self.reading,
            self.odds_panel,
            self.figures,
            self.phones,
            keys_by_verb(self.actions),
        )
        self.roster = Roster(session)
        self.bench = Lines(self.roster.bench)
        self.cards = Horizontal(id="cards")
        self.side = Lines(self._side, "side")
        self.odds = Lines(lambda _: self.odds_panel.pair_lines(), "odds")
        self.scene = ScenePanel(session)
        self.aside = Vertical(self.scene, self.side, id="aside")
        self.middle = Horizontal(self.log_view, self.aside, id="middle")
        self.dispatcher = Dispatcher(
            self, session, services.worker, self.prompt, self.redraw, self.decide
        )
        self.ctx = Context(
            session,
            services,
            self.dispatcher,
            DialogStack(self, session, self.dispatcher),
            self.prompt,
            AutoPlay(self, session, self.dispatcher),
            self.reading,
            self.scene,
            self.odds_panel,
            self.phones,
            key_help=partial(key_help, self.actions),
            go_home=self.dismiss,
            quit=lambda: self.app.call_later(self.app.action_quit),
            open_palette=lambda: self.app.action_command_palette(),
        )
        self.log_shows: object = None  # The table and the history that the log was last read for.
        self.retry: Timer | None = None
        self.begun = False
        self.fitted: object = None  # The tale's foes, once their fitting has begun.

    @property
    def table(self) -> Table:
        return self.session.table

    def decide(self) -> None:
        """Open this game's dialog for the decision that the table waits for."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.hints = self._hints()
        yield TopBar(self._title, self._standing)
        yield Lines(lambda cells: self.roster.heading(cells) if self.roster.display else [])
        yield self.roster
        yield self.cards
        yield self.bench
        yield Lines(self._countdowns)
        yield self.odds
        yield self.middle
        yield self.prompt
        yield KeyFooter()

    def on_mount(self) -> None:
        self._arrange_panels()
        self.call_after_refresh(self._begin)
        if first := self.first:
            self.dispatcher.attempt(lambda: self.ctx.do(first))
        elif self.party:
            self.dispatcher.attempt(partial(importing.import_party, self.ctx, self.party))
        elif is_due(self.session.game):
            handlers.recap(self.ctx)

    def _begin(self) -> None:
        """The odds wait for the first paint."""
        self.begun = True
        self.odds_panel.follow()
        self._follow_other_writers()

    @work(group="fitting", exclusive=True)
    async def _fit_foes(self) -> None:
        """While the player reads, so that no later page has to wait for them."""
        script = tales_of(self.table).script
        for key in script.cast if script else ():
            await asyncio.sleep(BREATH)
            if tales_of(self.table).in_script and tales_of(self.table).script == script:
                stage.as_met(self.table, key, FOES)

    @work(group="follow")
    async def _follow_other_writers(self) -> None:
        while True:
            path = self.session.game.file.path
            async with aclosing(changes(path)) as news:
                async for _ in news:
                    if path != self.session.game.file.path:
                        break
                    self.dispatcher.catch_up()

    def on_unmount(self) -> None:
        self.reading.keep()

    @on(events.ScreenResume)
    @on(events.Resize)
    @on(LogView.Reshaped)
    def redraw(self) -> None:
        if not self.roster.is_attached:
            return
        session, table = self.session, self.table
        if self.begun:
            self.odds_panel.follow()
        self.figures.follow()
        self.dispatcher.answer_news()
        self.phones.follow()
        self._arrange_panels()
        state = table, session.game.save.history.checksum
        if stepped := state != self.log_shows:
            self.log_shows, self.log_view.back = state, 0
            self.log_view.wrapped.rewind()
            self.prompt.message = self.reading.follow() or self.prompt.message
        if table.in_tale and tales_of(table).tale_foes is not self.fitted:
            self.fitted = tales_of(table).tale_foes
            self._fit_foes()
        shared = self.log_view.size.height + self.prompt.size.height
        if self.reading.cut(shared, self.prompt.usual_height) or stepped:
            self.log_view.redraw()
        for lines in self.query(Lines):
            if lines is not self.log_view and lines.cells:
                lines.redraw()
        if (hints := self._hints()) != self.hints:
            self.hints = hints
            self.refresh_bindings()
        if session.game.unsaved and not self.retry:
            self.retry = self.set_timer(RETRY, self._retry)
        if notice := session.game.take_notice():  # On the prompt, the next key would wipe it.
            self.ctx.dialogs.show(Notice(notice, "About the save"))

    def _arrange_panels(self) -> None:
        table = self.table
        self.scene.follow(self.wide)
        duel = len(table.characters) == 2 and bool(view_of(table).card_stats(table))
        reading = tales_of(table).latest or self.scene.display
        duel = duel and (table.running or not reading)  # Its pages need the rows.
        if duel and not self.cards.children:
            self.cards.mount(Card(self.session, 0), Card(self.session, 1))
        self.cards.display, self.roster.display = duel, not duel
        self.bench.display = duel and bool(stage.bench_apart(table))
        self.middle.set_class(duel, "-under-cards")
        self.odds.display = self.odds_panel.full and len(table.standing_sides) > 1
        self.side.display = self.wide and (self.odds_panel.full or bool(self._sheet()))
        self.prompt.shows_note = not self.side.display
        self.aside.display = self.side.display or self.scene.display
        self.middle.set_class(self.scene.display, "-scene")
        self.roster.set_class(self.scene.display and not self.wide, "-squeezed")
        self.middle.set_class(self.scene.display and not (self.wide or table.running), "-stacked")

    def _retry(self) -> None:
        self.retry = None
        with suppress(Refusal):
            self.session.game.retry()
        self.redraw()

    # What the panels say

    @property
    def wide(self) -> bool:
        return self.app.size.width >= WIDE

    def _title(self, cells: int) -> Line:
        table, when = self.table, f" · {sheets.heading(self.table)}"
        name = table.scene or table.title or self.session.game.file.path.stem
        told = tales_of(table).latest
        if told and not table.running and (table.in_tale or self.reading.unread):
            name, when = (
                told.title,
                "" if self.reading.unread else f" · {table.scene}",
            )
        return [(spans.short(name, max(8, cells - spans.cell_len(when))), "bold"), (when, "")]

    def _standing(self) -> Line:
        saved: Line = [("playing", "dim") if self.session.run else ("saved", "good")]
        forecast = self.odds_panel.forecast
        charted = self.odds_panel.full and self.wide
        weighed = charted or courses.has_courses(self.session.decision)
        odds = forecasts.headline(forecast) if forecast and not weighed else []
        shared = self.phones.headline()
        return spans.joined(
            [odds, shared, [(" NOT SAVED ", "alarm")] if self.session.game.unsaved else saved]
        )

    def _countdowns(self, cells: int) -> list[Line]:
        crowded = len(self.table.characters) > self.app.size.height * 45 // 100
        return roster.timer_lines(self.table, crowded, cells, max(3, self.app.size.height // 8))

    def _sheet(self) -> list[Line]:
        """The selected character's numbers, where no row or card has them, and the note on them."""
        table, who = self.table, self.session.selected
        lines: list[Line] = []
        cells = max(SIDE, self.side.cells - 1)
        if who and not self.cards.display and view_of(table).card_stats(table):
            if self.scene.display:  # The scene needs the rows.
                lines += spans.paragraph(sheets.stats_in_words(table, who), cells)
            else:
                lines += sheets.stat_lines(table, who, table.by_id.get(who.target), list(who.stats))
        if who and who.about:
            lines += spans.paragraph(who.about, cells, "italic dim")
        return [spans.titled(spans.short(who.name, 30)), *lines, []] if who and lines else []

    def _side(self, cells: int) -> list[Line]:
        forecast = self.odds_panel.forecast if self.odds_panel.full else None
        chart = forecasts.forecast_lines(forecast, cells - 1, 3, most=4) if forecast else []
        lines = [[], *self._sheet(), *chart]
        return [[(" ", ""), *line] for line in (lines if lines[-1] else lines[:-1])]

    # Keys

    def _hints(self) -> set[int]:
        """What fits both the moment and the footer, which would otherwise cut off help and quit."""
        room, hints = self.app.size.width - PALETTE_HINT, dict[str, int]()
        most = MOST_SOLO_HINTS if moments.journaling(self.session) else MOST_HINTS
        ranked = sorted(
            enumerate(self.footer_hints), key=lambda each: each[1][0].rank < ALWAYS_SHOWN
        )
        for at, (hint, action) in ranked:
            if action.key and action.key not in hints and hint.fits(self.session):
                room -= (
                    len(self.app.get_key_display(Binding(textual_key(action.key), "")))
                    + len(hint.label)
                    + 3
                )
                if room >= 0 and len(hints) < most:
                    hints[action.key] = at
        return set(hints.values())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hint" or parameters[0] in self.hints

    def _act(self, act: Act, harmless: bool = False) -> None:
        def on_the_table_seen() -> None:
            self.ctx.autoplay.stop(skip=True)
            if self.dispatcher.catch_up() and not harmless:
                raise Refusal(CHANGED)
            act()

        self.dispatcher.attempt(on_the_table_seen)

    def _use(self, action: Action) -> None:
        def act() -> None:
            if action.name not in STEERING:  # One from the palette leaves a question unanswered.
                self.prompt.question = None
            try:
                action.act(self.ctx)
            except Refusal as refusal:
                if not action.typed_into:
                    raise
                # It takes the words that were meant for the dialog, which would else be keys.
                self.ctx.dialogs.show(Notice(self.prompt.worded(refusal)))

        self._act(act, harmless=action.group == "The app")

    def action_use(self, index: int) -> None:
        self._use(self.actions[index])

    def action_hint(self, index: int) -> None:
        self._use(self.footer_hints[index][1])

    def action_die(self, face: str) -> None:
        self._act(partial(handlers.type_die, self.ctx, face))

    def on_key(self, event: events.Key) -> None:
        digit, action = event.character or "", self.names.get(event.key, "")
        if question := self.prompt.question:
            self._answer(question, event)
        elif digit.isdecimal() and not digit.isascii() and 1 <= int(digit) <= 6:
            self.action_die(str(int(digit)))
        if self.session.run and action in ("drop", "go", "quit", "roll-on"):
            skip = action in ("go", "roll-on")
            self.dispatcher.attempt(partial(self.ctx.autoplay.stop, skip=skip))
            event.stop(action != "quit")

    def _answer(self, question: Question, event: events.Key) -> None:
        """The arrows choose whom it is about, and a key that is no answer drops the question."""
        digit, action = event.character or "", self.names.get(event.key, "")
        if action in STEERING:
            return
        self.prompt.question = None
        if act := question.answer(str(int(digit)) if digit.isdecimal() else action):
            self._act(act)
        else:
            self.redraw()
        if act or action in ("drop", "take-back-die", "go", "palette"):
            event.stop()
            event.prevent_default()

    def offers(self) -> Iterator[PaletteEntry]:
        fitting = [action for hint, action in self.footer_hints if hint.fits(self.session)]
        for action in {action.title: action for action in (*fitting, *self.actions)}.values():
            if action.in_palette:
                yield PaletteEntry(action.title, partial(self._use, action), action.key)

    @on(Picked)
    def _select(self, event: Picked) -> None:
        self.dispatcher.attempt(lambda: self.session.select(event.who))

    def when_saved(self, then: Act) -> None:
        self.dispatcher.attempt(partial(files.when_saved, self.ctx, then))
