"""The prompt: what the table waits for, a question that a key has raised, and the last message."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal
from djinn_tui.session.session import Session
from djinn_tui.text.markup import keys, spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import Style, roles
from djinn_tui.text.panels import courses
from djinn_tui.text.panels.prompt import chances_line, prompt_lines
from djinn_tui.text.panels.tales import scene_lines
from djinn_tui.ui.dialogs.item import Act
from djinn_tui.ui.screens.table.figures import Figures
from djinn_tui.ui.screens.table.odds_panel import OddsPanel
from djinn_tui.ui.screens.table.phones import Phones
from djinn_tui.ui.screens.table.reading import Pager
from djinn_tui.ui.textual_internals import textual_key
from djinn_tui.ui.widgets.lines import Lines


class Question(NamedTuple):
    """Something about the selected character that waits at the prompt for one more key."""

    lines: Callable[[int], list[Line]]  # For a width.
    answer: Callable[[str], Act | None]  # What a digit or an action's name does, if it answers.
    alone: bool = False  # It takes the whole prompt, since it changes what Space does.


class Prompt(Lines):
    """The lines under the log."""

    def __init__(
        self,
        session: Session,
        reading: Pager,
        odds: OddsPanel,
        figures: Figures,
        phones: Phones,
        keys_by_verb: Mapping[str, str],
    ) -> None:
        super().__init__(self._lines, "prompt")
        self.session, self.reading, self.odds, self.phones = session, reading, odds, phones
        self.figures, self.keys_by_verb = figures, keys_by_verb
        self.message: Line = []
        self.question: Question | None = None
        self.working = False  # While the child plays a slow command.
        self.shows_note = True  # The one on the selected character, unless a panel has it.

    def say(self, text: str, style: Style = "dim") -> None:
        self.message = [(text, style)]

    def worded(self, refusal: Refusal) -> str:
        """A refusal that names keys, where it would name commands."""
        return refusal.worded(self.keys_by_verb)

    def usual_height(self) -> int:
        """The rows that it takes with no message, once a tale's last page is reached."""
        return len(self._usual(self.cells, []))

    def _lines(self, cells: int) -> list[Line]:
        if self.working:
            cancel = spans.keys(("esc", "cancel"))
            return [spans.rule([], [], cells), [("Working it out…", "dim")], cancel, []]
        if self.question and self.question.alone and self.session.selected:
            return self.question.lines(cells)
        if self.reading.unread and not self.session.game.unsaved:
            return self.reading.prompt(self.message, cells)
        return self._usual(cells, self.message)

    def _usual(self, cells: int, message: Line) -> list[Line]:
        session, table = self.session, self.session.table
        picked = table.by_id.get(session.chosen)
        if self.question and session.selected:
            message = spans.joined(self.question.lines(cells))
        elif (rescued := session.game.rescue.path) and not message:
            message = [(f"Until its own file works, the game is kept in {rescued}", "brass")]
        elif picked and picked.about and not message and self.shows_note:
            message = spans.clip([(f"{picked.name}: {picked.about}", "italic dim")], 2 * cells - 20)
        if session.next.needs == "choice" and not session.waiting and not session.game.unsaved:
            return scene_lines(table, self.figures.picks, self.reading.lit, message, cells)
        decision = None if session.run or session.waiting else session.decision
        if decision and courses.has_courses(decision) and not session.game.unsaved:
            if awaited := self.phones.awaited():
                message = message or [*awaited, (", whose die presses on.", "dim")]
            figures = self.figures.courses if self.odds.most_chances else None
            return courses.course_lines(decision, figures, message, cells)
        # A dialog has chances of its own.
        most = self.odds.most_chances if self.screen.is_active and not session.run else 0
        rule = spans.rule(self.phones.awaited(), chances_line(session.chances, most), cells)
        lines = prompt_lines(session, message, self.odds.advice(), cells)
        return [rule, *lines, *[[]] * (3 - len(lines))]

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        """A click presses the key that its row names."""
        start = self.lines[event.row][:1] if event.row < len(self.lines) else []
        listing = courses.has_courses(self.session.decision) and not self.session.waiting
        if listing and not self.question:
            # Only a row that begins with a key is a course.
            for key in (text.strip() for text, style in start if style == "key"):
                self.app.simulate_key(textual_key(keys.named(key)))
        else:
            badges = (text.strip() for text, style in start if "badge" in roles(style))
            self.app.simulate_key(
                next(filter(str.isdecimal, badges), textual_key(keys.bound("space")))
            )
