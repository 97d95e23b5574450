"""The table's layout and keys."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import FOES
from djinn_rules.tales import stage
from djinn_rules.tales.state import tales_of
from djinn_tui.session.follow import changes
from djinn_tui.session.game import CHANGED
from djinn_tui.session.session import Session
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import roles
from djinn_tui.text.panels import courses, forecasts, prompt, roster, sheets
from djinn_tui.text.panels.tales import scene_lines
from djinn_tui.ui.palette import PaletteEntry
from djinn_tui.ui.screens.reader import HelpScreen
from djinn_tui.ui.screens.recap import RecapScreen, is_due
from djinn_tui.ui.screens.table import actions, deeds, files
from djinn_tui.ui.screens.table.action import GROUPS, Action, footer_hints, keys_by_verb
from djinn_tui.ui.screens.table.base import Act, TableBase
from djinn_tui.ui.services import GameToOpen, Services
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
PALETTE_HINT = len("| ^p more")


class TableScreen(TableBase):
    """Lays out the table and sends each key to its action. Each game adds its own actions."""

    GAME: ClassVar[str]
    ACTIONS: ClassVar[Sequence[Action]]

    def __init__(self, opening: GameToOpen, services: Services) -> None:
        super().__init__(Session(opening.game), services)
        self.first = opening.first
        self.keys_by_verb = keys_by_verb(self.ACTIONS)
        self.footer_hints = footer_hints(self.ACTIONS)
        self.hints: set[int] = set()
        self.roster = Roster(self.session)
        self.bench = Lines(self.roster.bench)
        self.cards = Horizontal(id="cards")
        self.side = Lines(self._side, "side")
        self.odds = Lines(lambda _: self.odds_panel.pair_lines(), "odds")
        self.prompt = Lines(self._prompt, "prompt")
        self.middle = Horizontal(self.log_view, self.side, id="middle")
        self.log_shows: object = None
        self.retry: Timer | None = None
        self.begun = False
        self.fitted: object = None  # The tale's foes, once their fitting has begun.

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
            self.attempt(lambda: self.do(first))
        elif is_due(self.session.game):
            self.show_recap()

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
            if self.table.in_tale and tales_of(self.table).script == script:
                stage.as_met(self.table, key, FOES)

    def show_recap(self) -> None:
        self.app.push_screen(RecapScreen(self.session.game))

    @work(group="follow")
    async def _follow_other_writers(self) -> None:
        while True:
            path = self.session.game.file.path
            async with aclosing(changes(path)) as news:
                async for _ in news:
                    if path != self.session.game.file.path:
                        break
                    self.catch_up()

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
        if self.sharing:
            self.sharing.follow()
        self._arrange_panels()
        state = table, session.game.save.history.checksum
        if stepped := state != self.log_shows:
            self.log_shows, self.log_view.back = state, 0
            self.log_view.wrapped.rewind()
            self.message = self.reading.follow() or self.message
        if table.in_tale and tales_of(table).tale_foes is not self.fitted:
            self.fitted = tales_of(table).tale_foes
            self._fit_foes()
        shared = self.log_view.size.height + self.prompt.size.height
        if (
            self.reading.cut(shared, lambda: len(self._usual_prompt(self.prompt.cells, [])))
            or stepped
        ):
            self.log_view.redraw()
        for lines in self.query(Lines):
            if lines is not self.log_view and lines.cells:
                lines.redraw()
        if (hints := self._hints()) != self.hints:
            self.hints = hints
            self.refresh_bindings()
        if session.game.unsaved and not self.retry:
            self.retry = self.set_timer(RETRY, self._retry)

    def _arrange_panels(self) -> None:
        table = self.table
        duel = len(table.characters) == 2 and bool(view_of(table).card_stats(table))
        duel = duel and (table.running or not tales_of(table).tale)  # Its pages need the rows.
        if duel and not self.cards.children:
            self.cards.mount(Card(self.session, 0), Card(self.session, 1))
        self.cards.display, self.roster.display = duel, not duel
        self.bench.display = duel and bool(stage.bench_apart(table))
        self.middle.set_class(duel, "-under-cards")
        self.odds.display = self.odds_panel.full and len(table.standing_sides) > 1
        self.side.display = self.wide and (self.odds_panel.full or bool(self._sheet()))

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
        script = tales_of(table).script
        if script and not table.running and (table.in_tale or self.reading.unread):
            name, when = (
                script.title,
                "" if self.reading.unread else f" · {table.scene}",
            )
        return [(spans.short(name, max(8, cells - spans.cell_len(when))), "bold"), (when, "")]

    def _standing(self) -> Line:
        saved: Line = [("playing", "dim") if self.session.run else ("saved", "good")]
        forecast = self.odds_panel.forecast
        charted = self.odds_panel.full and self.wide
        weighed = charted or courses.has_courses(self.session.decision)
        odds = forecasts.headline(forecast) if forecast and not weighed else []
        shared = self.sharing.headline() if self.sharing else []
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
        if who and not self.cards.display and view_of(table).card_stats(table):
            lines += sheets.stat_lines(table, who, table.by_id.get(who.target), list(who.stats))
        if who and who.about:
            lines += spans.paragraph(who.about, SIDE, "italic dim")
        return [spans.titled(spans.short(who.name, 30)), *lines, []] if who and lines else []

    def _side(self, cells: int) -> list[Line]:
        forecast = self.odds_panel.forecast if self.odds_panel.full else None
        chart = forecasts.forecast_lines(forecast, cells - 1, 3, most=4) if forecast else []
        return [[(" ", ""), *line] for line in ([], *self._sheet(), *chart)]

    def _prompt(self, cells: int) -> list[Line]:
        if self.working:
            cancel = spans.keys(("esc", "cancel"))
            return [spans.rule([], [], cells), [("Working it out…", "dim")], cancel, []]
        if self.reading.unread and not self.session.game.unsaved:
            return self.reading.prompt(self.message, cells)
        return self._usual_prompt(cells, self.message)

    def _usual_prompt(self, cells: int, message: Line) -> list[Line]:
        session, picked = self.session, self.table.by_id.get(self.session.chosen)
        if self.bonus_sign and session.selected:
            message = deeds.bonus_prompt(self)
        elif picked and picked.about and not message and not self.side.display:
            message = spans.clip([(f"{picked.name}: {picked.about}", "italic dim")], 2 * cells - 20)
        if session.next.needs == "choice" and not session.waiting and not session.game.unsaved:
            return scene_lines(self.table, self.reading.lit, message, cells)
        decision = None if session.run or session.waiting else session.decision
        if decision and courses.has_courses(decision) and not session.game.unsaved:
            return courses.course_lines(decision, message, cells, self.odds_panel.most_chances > 0)
        # A dialog has chances of its own.
        most = self.odds_panel.most_chances if self.is_active and not session.run else 0
        chances = prompt.chances_line(session.chances, most)
        lines = prompt.prompt_lines(session, message, self.odds_panel.advice(), cells)
        awaited = self.sharing.awaited() if self.sharing else []
        return [spans.rule(awaited, chances, cells), *lines, *[[]] * (3 - len(lines))]

    def _keys(self, cells: int) -> list[Line]:
        lines: list[Line] = []
        for group in GROUPS:
            pairs: list[tuple[str, Line]] = [
                (v.key, [(v.title, "")]) for v in self.ACTIONS if v.key and v.group == group
            ]
            if group == "Fighting":
                pairs.insert(1, ("1-6", [("Type a real die for that same thing", "")]))
            lines += [spans.titled(group), *spans.hanging(pairs, 12, cells), []]
        return lines

    def show_help(self) -> None:
        self.app.push_screen(HelpScreen.at_table(self.table.game, self._keys, self.table.in_tale))

    # Keys

    def _hints(self) -> set[int]:
        """What fits both the moment and the footer, which would otherwise cut off help and quit."""
        room, hints = self.app.size.width - PALETTE_HINT, dict[str, int]()
        most = MOST_SOLO_HINTS if actions.journaling(self.session) else MOST_HINTS
        ranked = sorted(
            enumerate(self.footer_hints), key=lambda each: each[1][0].rank < ALWAYS_SHOWN
        )
        for at, (hint, action) in ranked:
            if action.key and action.key not in hints and hint.fits(self.session):
                room -= len(action.key[:3]) + len(hint.label) + 3
                if room >= 0 and len(hints) < most:
                    hints[action.key] = at
        return set(hints.values())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hint" or parameters[0] in self.hints

    def _act(self, act: Act, harmless: bool = False) -> None:
        def on_the_table_seen() -> None:
            self.end_run(skip=True)
            if self.catch_up() and not harmless:
                raise Refusal(CHANGED)
            act()

        self.attempt(on_the_table_seen)

    def _use(self, action: Action) -> None:
        act = partial(action.act, self)
        self._act(
            partial(self.or_notice, act) if action.typed_into else act, action.group == "The app"
        )

    def action_use(self, index: int) -> None:
        self._use(self.ACTIONS[index])

    def action_hint(self, index: int) -> None:
        self._use(self.footer_hints[index][1])

    def action_die(self, face: str) -> None:
        self._act(partial(actions.type_die, self, face))

    def on_key(self, event: events.Key) -> None:
        digit = event.character or ""
        if self.bonus_sign:
            self._answer_bonus(event)
        elif digit.isdecimal() and not digit.isascii() and 1 <= int(digit) <= 6:
            self.action_die(str(int(digit)))
        if self.session.run and event.key in ("escape", "space", "q", "full_stop"):
            self.attempt(partial(self.end_run, skip=event.key in ("space", "full_stop")))
            event.stop(event.key != "q")

    def _answer_bonus(self, event: events.Key) -> None:
        """A digit gives the bonus, the arrows choose who gets it, and any other key drops it."""
        if event.key in ("up", "down", "left", "right", "tab"):
            return
        sign, self.bonus_sign = self.bonus_sign, 0
        digit = event.character or ""
        if digit.isdecimal():
            self._act(partial(deeds.give_bonus, self, sign * int(digit)))
        else:
            self.redraw()
        if digit.isdecimal() or event.key in ("escape", "backspace", "space", "enter"):
            event.stop()
            event.prevent_default()

    def offers(self) -> Iterator[PaletteEntry]:
        fitting = [action for hint, action in self.footer_hints if hint.fits(self.session)]
        for action in {action.title: action for action in (*fitting, *self.ACTIONS)}.values():
            if action.in_palette:
                yield PaletteEntry(action.title, partial(self._use, action), action.key)

    @on(Picked)
    def _select(self, event: Picked) -> None:
        self.attempt(lambda: self.session.select(event.who))

    @on(Lines.Clicked, "#prompt")
    def _press_prompt(self, event: Lines.Clicked) -> None:
        badges = (
            text.strip()
            for text, style in self.prompt.lines[event.row][:1]
            if "badge" in roles(style)
        )
        if courses.has_courses(self.session.decision) and not self.session.waiting:
            # Only a row that begins with a key is a course.
            rows = self.prompt.lines[event.row][:1]
            for key in (text.strip() for text, style in rows if style == "key"):
                self.app.simulate_key(key.lower() if key == "Space" else key)
        else:
            self.app.simulate_key(next(filter(str.isdecimal, badges), "space"))

    def when_saved(self, then: Act) -> None:
        self.attempt(partial(files.when_saved, self, then))
