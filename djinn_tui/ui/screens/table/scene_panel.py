"""The present scene beside the log, or above it where there is no room beside."""

from textual.containers import Vertical

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.session import Session
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import scene
from djinn_tui.ui.widgets.lines import Lines


class SceneText(Lines):
    """The scene's lines. A passage is sought only once they have been laid out."""

    def __init__(self, session: Session) -> None:
        super().__init__(self._lines, classes="scrolls")
        self.session = session
        self.starts: list[int] = []
        self.sought = 0

    def _lines(self, cells: int) -> list[Line]:
        if (plan := scene.in_view(self.session.table)) is None:
            return []
        lines, self.starts = scene.scene_lines(plan, cells)
        return lines

    def redraw(self) -> None:
        super().redraw()
        if self.size.height and 0 < self.sought <= len(self.starts):
            start, self.sought = self.starts[self.sought - 1], 0
            if not self.top <= start <= self.top + self.size.height // 3:
                self.scroll_to(y=start, animate=False, force=True)


class ScenePanel(Vertical):
    """It shows by itself on a wide screen, and between fights on a narrow one."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.text = SceneText(session)
        super().__init__(Lines(self._heading), self.text, id="scene")
        self.display = False
        self.wanted: bool | None = None  # What the Sultan has asked for, if anything.
        self.moment: object = None  # While this stays the same, so does their wish.
        self.shown = ""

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
            # A scene that is pressed on into has not been seen before its fight.
            self.wanted = True if self.shown and table.running else None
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
        """Open at a passage, since the Sultan has to read it out too."""
        self.wanted, self.text.sought = True, number
