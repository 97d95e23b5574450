"""The whole log, in which a step of the running encounter can be picked to amend."""

from collections.abc import Callable
from itertools import islice

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.refusal import plural
from djinn_saves.format.history import Step
from djinn_tui.commands.amending.past import in_reach
from djinn_tui.commands.verbs.amend import AmendWay
from djinn_tui.session.session import Session
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.screens.reader import FAR, Reader
from djinn_tui.ui.widgets.footer import KeyFooter
from djinn_tui.ui.widgets.lines import Lines, TopBar
from djinn_tui.ui.widgets.log import FullLog

NUMBERED = 999  # Steps further back are amended on the : line.


class LogScreen(Reader[tuple[int, AmendWay]]):
    """Shows every step. It closes with how far back the picked one is, and how to amend it."""

    BINDINGS = [
        Binding("enter", "unfold", "open ▸", key_display="enter"),
        Binding("enter", "amend('dice')", "other dice", key_display="enter"),
        Binding("r", "amend('replace')", "replace"),
        Binding("d", "amend('drop')", "drop"),
        Binding("i", "amend('insert')", "insert"),
        Binding("x", "begin", "amend"),
        Binding("slash", "search", "search"),
        Binding("home", "beginning", "the start"),
        Binding("space,pagedown", "page(1)", show=False),
        Binding("end", "end", show=False),
    ]

    def __init__(
        self,
        session: Session,
        amending: bool,
        search: Callable[[], object],
        sought: tuple[int, str] | None,
    ) -> None:
        self.search, self.sought = search, sought
        self.save, self.log_view = session.game.save, FullLog(session.game.save.history)
        super().__init__("Every die and every sum", self.log_view)
        self.reach: list[Step] = []  # Empty until amending begins.
        self.digits = ""
        self.foot = Lines(self._foot)
        if amending:
            self._number()

    def compose(self) -> ComposeResult:
        yield TopBar(lambda _: [("Amend a step" if self.reach else self.heading, "bold")])
        yield self.page
        yield self.foot
        yield KeyFooter()

    def on_mount(self) -> None:
        if self.sought:
            self.call_after_refresh(self.log_view.seek, *self.sought)

    def _foot(self, cells: int) -> list[Line]:
        if not self.reach:
            return []
        command = self.reach[self.log_view.picked - 1].command
        back: Line = [
            (f" {plural(self.log_view.picked, 'step')} back ", "badge"),
            (f" {command}", ""),
        ]
        hint: Line = [("Type a number to jump", "dim")]
        return [spans.spread(spans.clip(back, cells - spans.width(hint) - 1), hint, cells)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("unfold", "beginning", "begin", "search"):
            return not self.reach and (action != "begin" or self.save.table.running)
        return action != "amend" or bool(self.reach)

    def _number(self) -> None:
        self.reach = list(islice(in_reach(self.save), NUMBERED))
        self.log_view.numbered = len(self.reach)
        self.log_view.picked = min(self.log_view.picked, len(self.reach))

    def _pick(self, back: int) -> None:
        self.log_view.pick(max(1, min(back, len(self.reach))))
        self.foot.redraw()

    def action_begin(self) -> None:
        self.log_view.picked = self.log_view.step_at_cursor or 1
        self._number()
        self.log_view.to_the_end()
        self._pick(self.log_view.picked)
        self.query_one(TopBar).redraw()
        self.refresh_bindings()

    def action_search(self) -> None:
        self.dismiss()
        self.search()

    def action_amend(self, way: AmendWay) -> None:
        self.dismiss((self.log_view.picked, way))

    def on_key(self, event: events.Key) -> None:
        if self.reach and (event.character or "").isdecimal():
            digits = self.digits + str(event.character)
            self.digits = digits if int(digits) <= len(self.reach) else str(event.character)
            self._pick(int(self.digits))

    def action_move(self, rows: int) -> None:
        self.digits = ""
        if self.reach:
            self._pick(self.log_view.picked - rows)
        else:
            self.log_view.move(rows)

    def action_beginning(self) -> None:
        self.log_view.to_the_beginning()

    def action_end(self) -> None:
        if self.reach:
            self.action_move(FAR)
        else:
            self.log_view.to_the_end()

    def action_unfold(self) -> None:
        self.log_view.toggle(self.log_view.cursor)
