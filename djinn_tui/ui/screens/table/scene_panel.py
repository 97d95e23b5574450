"""The present scene beside the log, or above it where there is no room beside."""

from textual.containers import Vertical

from djinn_rules import scenes
from djinn_rules.core.refusal import Refusal
from djinn_tui.session.session import Session
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import scene
from djinn_tui.ui.widgets.lines import Lines


class ScenePanel(Vertical):
    """It shows by itself on a wide screen, and between fights on a narrow one."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.text = Lines(self._text, classes="scrolls")
        super().__init__(Lines(self._heading), self.text, id="scene")
        self.display = False
        self.starts: list[int] = []
        self.wanted: bool | None = None  # What the Sultan has asked for, if anything.
        self.moment: object = None  # While this stays the same, so does their wish.
        self.shown = ""

    def _text(self, cells: int) -> list[Line]:
        if (plan := scene.in_view(self.session.table)) is None:
            return []
        lines, self.starts = scene.scene_lines(plan, cells)
        return lines

    def _heading(self, cells: int) -> list[Line]:
        table, more = self.session.table, len(self.text.lines) > self.text.size.height
        return [scene.heading(table, plan, cells, more)] if (plan := scene.in_view(table)) else []

    def follow(self, wide: bool) -> None:
        table = self.session.table
        plan = scene.in_view(table)
        name = plan.name if plan else ""
        if (moment := (name, wide or table.running)) != self.moment:
            self.moment, self.wanted = moment, None
        if name != self.shown:
            self.shown = name
            self.text.scroll_to(y=0, animate=False, immediate=True)
        usually = wide or not table.running
        self.display = plan is not None and (usually if self.wanted is None else self.wanted)

    def _need_a_scene(self) -> None:
        if scene.in_view(self.session.table) is None:
            raise Refusal("No prepared scene with notes or passages is on the table.")

    def toggle(self) -> None:
        self._need_a_scene()
        self.wanted = not self.display

    def turn(self, pages: int) -> None:
        self._need_a_scene()
        if self.display:
            rows = pages * max(1, self.text.size.height - 1)
            self.text.scroll_to(y=self.text.top + rows, animate=False, immediate=True)
        self.wanted = True

    def show_passage(self, number: int) -> None:
        """Bring a passage to the top, unless it is in view with a few lines of what follows."""
        plan = scenes.present(self.session.table)
        if plan and self.display and number <= len(self.starts):
            self.text.redraw()
            start = self.starts[number - 1]
            if not self.text.top <= start <= self.text.top + self.text.size.height // 3:
                self.text.scroll_to(y=start, animate=False, immediate=True)
