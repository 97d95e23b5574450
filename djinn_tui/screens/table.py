"""What the initiative screen and the duel screen share: keys, log, prompt and saving."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from textual.app import ComposeResult
from textual.timer import Timer

from djinn_rules.facts import QUIET
from djinn_rules.refusal import Refusal
from djinn_tui import ink, sheets
from djinn_tui.desk import Desk
from djinn_tui.ink import Line
from djinn_tui.language.run import Run
from djinn_tui.screens import verbs
from djinn_tui.screens.command_line import CommandLine
from djinn_tui.screens.page import Page, top_bar
from djinn_tui.widgets.keybar import KeyBar
from djinn_tui.widgets.log import Log
from djinn_tui.widgets.panel import Panel, section, titled
from djinn_tui.widgets.prompt import prompt_chances, prompt_lines
from djinn_tui.widgets.roster import Roster
from djinn_tui.widgets.sidebar import sidebar
from djinn_tui.widgets.stack import Column, Row

BEAT = 0.35  # Seconds for which each Hit or scratch of an automatic run stays on screen.
RETRY = 2.0


class TableScreen(Page):
    FIXED_ROWS = 0  # Taken by the game's own panel.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk: Desk = desk
        self.entries: Log = Log(desk.steps)
        self.roster = Roster(desk)
        self.prompt = Panel(self._prompt, "prompt", lambda x, y: self.press("space"))
        self.side = Panel(lambda cells, rows: sidebar(desk, cells, rows), "side")
        self.prompt_text: list[Line] = []
        self.line: CommandLine | None = None
        self.typed: list[str] = []
        self.log_rows = range(0)
        self.retry: Timer | None = None
        self.drawn_for: tuple[object, ...] = ()

    def field(self) -> ComposeResult:
        """The game's own panels."""
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def build(self) -> ComposeResult:
        yield Panel(self._top, "top", ground="raised")
        with Row():
            with Column():
                yield from self.field()
                yield Panel(
                    self._log, "log", self._log_clicked, lambda n: self.entries.scroll(3 * n)
                )
            yield self.side
        yield self.prompt
        yield KeyBar(self._hints, self.press)

    def on_unmount(self) -> None:
        self.desk.game.file.close()

    def _hints(self) -> list[tuple[str, str]]:
        table = self.desk.table
        if self.line:
            return [("enter", "run"), ("tab", "complete"), ("↑↓", "history"), ("esc", "back")]
        if self.desk.draft:
            return [("space", "roll"), ("1-6", "type a die"), ("backspace", "fix"), ("esc", "drop")]
        if not table.running:
            between = [
                ("a", "add"),
                ("b", "bestiary"),
                ("e", "edit"),
                ("p", "prepared"),
                ("u", "undo"),
            ]
            return [*between, ("S", "end story"), ("o", "oracle"), ("m", "note"), ("esc", "home")]
        more = [("a", "add"), ("e", "edit"), ("n", "next"), ("F", "auto fight"), ("l", "log")]
        return [*self.hints(), *more, ("o", "oracle"), ("m", "note"), ("i", "forecast")]

    @property
    def roomy(self) -> bool:
        return self.app.size.height >= 30

    def _top(self, cells: int, rows: int) -> list[Line]:
        desk, table = self.desk, self.desk.table
        saved = ("playing", "dim") if desk.run else ("saved", "good")
        right = [(" NOT SAVED ", "alarm") if desk.game.unsaved else saved]
        if desk.settings.odds and (odds := desk.forecast) and not desk.run:
            share = "~" * bool(odds.margin) + ink.percent(odds.win[odds.ours])
            word = odds.difficulty.removeprefix("a ")
            right.insert(0, (f"{ink.short(odds.ours, 8)} {share}, {word} · ", "dim"))
        when = f" · {sheets.heading(table)}"
        room = max(8, cells - 11 - len(when) - ink.width(right))
        name = ink.short(table.scene or table.title or desk.game.file.path.stem, room)
        return top_bar([(name, "bold"), (when, "")], right, cells)

    def _log(self, cells: int, rows: int) -> list[Line]:
        log = self.entries
        self.log_rows = log.visible(cells - (4 if self.roomy else 2), rows - 1 - self.roomy)
        lines = [log.rows[at].line for at in self.log_rows] or [
            [("The story starts here.", "faint")]
        ]
        corner = [(f"{log.offset} newer ↓", "brass")] if log.offset else []
        return section(lines, cells, rows, titled("Log"), corner, self.roomy)

    def _log_clicked(self, _: int, y: int) -> None:
        if 0 < y <= len(self.log_rows):
            top = self.entries.toggle(self.log_rows[y - 1])
            self.entries.offset = max(self.entries.offset, top + 1 - len(self.log_rows))

    def _prompt(self, cells: int, rows: int) -> list[Line]:
        odds = [] if self.line else prompt_chances(self.desk)
        return section(self.prompt_text, cells, rows, odds, [], self.roomy, "brass")

    def fit(self) -> None:
        desk, (cells, rows) = self.desk, self.app.size
        if self.line:
            self.prompt_text = self.line.lines(cells - 4, desk.message)
        else:
            self.prompt_text = prompt_lines(desk, cells - (4 if self.roomy else 2))
        prompt_rows = max(3, len(self.prompt_text)) + 1 + self.roomy
        self.prompt.set_rows(prompt_rows)
        self.side.set_cells(self.by_width(0, 38, 56))
        self.roster.boxed = self.roomy
        spare = rows - 2 - prompt_rows - self.FIXED_ROWS
        self.roster.set_rows(self.roster.wanted_rows(spare))
        state = (desk.table, desk.game.save.history.checksum, desk.chosen, desk.settings.odds)
        if state != self.drawn_for:
            if state[:2] != self.drawn_for[:2]:
                self.entries.rewind()
            self.drawn_for = state
            jobs = (desk.weigh_pair(), desk.weigh_encounter())
            self.background(*jobs if desk.settings.odds and not desk.run else ())
        if desk.game.unsaved and not self.retry:
            self.retry = self.set_timer(RETRY, self._retry)

    def _retry(self) -> None:
        self.retry = None
        with suppress(Refusal):
            self.desk.game.retry()
        self.redraw()

    def say(self, message: Line) -> None:
        self.desk.message = message

    def catch_up(self) -> None:
        """Show what another window has done, before acting on it."""
        with suppress(Refusal):  # The next step reports a file that cannot be read.
            if not self.desk.run and self.desk.game.refresh():
                self.desk.look_ahead()
                self.say([("The save was changed elsewhere. This is the table now.", "brass")])

    def paste(self, text: str) -> None:
        if self.line:
            self.line.editor.insert(text)

    def press(self, key: str) -> None:
        if self.desk.run:
            self.end_run(finish=key not in ("escape", "q"))
            if key in ("escape", "space"):
                return
        self.catch_up()
        if self.line:
            self._type(self.line, key)
        elif key in tuple("123456"):
            self.desk.type_die(key)
        elif verb := verbs.for_key(key, self.desk.table.game):
            verb.act(self)

    def open_line(self) -> None:
        if not self.typed:
            self.typed = list(dict.fromkeys(step.command for step in self.desk.recent(50)))[::-1]
        self.line = CommandLine(lambda: self.desk.table, self.typed)

    def _type(self, line: CommandLine, key: str) -> None:
        text = line.editor.text.strip()
        if key == "enter" and text:
            self.typed.append(text)
            runs = text.lower().split()[0] in ("auto", "until") and "dice=" not in text.lower()
            try:
                self.play(text) if runs else self.desk.do(text)
            finally:
                self.line = None
        elif key in ("escape", "enter") or (key == "backspace" and not line.editor.text):
            self.line = None
        else:
            line.press(key)

    def play(self, command: str) -> None:
        """Let the app play, at a pace that can be followed and stopped."""
        run = self.desk.run = Run(self.desk.game.table, command)
        if not self._advance(run):
            self.run_worker(self._play_on, group="run", exclusive=True)  # type: ignore[arg-type]

    def _advance(self, run: Run, until: Callable[[], bool] | None = None) -> bool:
        """Play to the next thing worth seeing, or for a moment. True once the run is over."""
        told, deadline = len(run.play.facts), monotonic() + 0.03
        try:
            while run.advance():
                eventful = any(fact.event not in QUIET for fact in run.play.facts[told:])
                if until() if until else eventful or monotonic() > deadline:
                    self.desk.look_ahead()
                    return False
            self.desk.run = None
            self.desk.settle(self.desk.game.commit(run))
        except Refusal:
            self.desk.run = None
            self.desk.look_ahead()
            raise
        return True

    async def _play_on(self) -> None:
        while run := self.desk.run:
            await asyncio.sleep(BEAT if run.play.facts[-1].event not in QUIET else 0.01)
            if self.desk.run is run:
                with self.app.refusals_shown():
                    self._advance(run)
                self.redraw()

    def end_run(self, finish: bool = False) -> None:
        """Keep what has been played. With `finish`, play the rest first, if that is quick."""
        deadline = monotonic() + 3
        run = self.desk.run
        if run and not (finish and self._advance(run, lambda: monotonic() > deadline)):
            run.stop()
            self._advance(run)
