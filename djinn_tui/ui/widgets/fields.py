"""The rows of a form. Text is typed in an Input. A Select takes too long to mount for the rest."""

from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.strip import Strip
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input

from djinn_rules.core.values import Between, spell_out
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui import themes
from djinn_tui.ui.widgets.type_ahead import TypeAhead

V = TypeVar("V")


class Field(Widget):
    """One row of a form: a label, a value, and a hint for while it has the focus."""

    ALLOW_SELECT = False

    class Changed(Message):
        def __init__(self, field: "Field", done: bool = False) -> None:
            """Tell the form of a new value. If the field is `done`, the focus moves on."""
            super().__init__()
            self.field, self.done = field, done

    def __init__(self, label: str, hint: str | Callable[[], str] = "", key: str = "") -> None:
        """`key` is the name by which a refusal points to this field."""
        super().__init__()
        self.label, self.key = label, key or label.lower()
        self.hint = hint if callable(hint) else lambda: hint
        self.wanted: Callable[[], object] = lambda: True
        self.labels = len(label)  # Cells for the label, which its form widens.

    def only_if(self, wanted: Callable[[], object]) -> Self:
        """Show the field only while `wanted` holds."""
        self.wanted = wanted
        return self

    @property
    def typed(self) -> str:
        """The value as a command spells it."""
        raise NotImplementedError

    @property
    def entry(self) -> Widget:
        """What takes the focus."""
        return self

    def shown(self, cells: int) -> Line:
        return []

    def render_line(self, y: int) -> Strip:
        mark = "▸ " if self.entry.has_focus else "  "
        label: Line = [(mark, "brass"), (spans.fit(self.label, self.labels + 2), "dim")]
        line = (*label, *self.shown(self.size.width - spans.width(label)))
        return themes.strip(line, themes.look_of(self))


class Text(Field):
    """A field that is typed in."""

    def __init__(
        self,
        label: str,
        value: str = "",
        *,
        suggestion: str = "",
        example: str = "",
        known: Iterable[str] = (),
        hint: str = "",
        key: str = "",
    ) -> None:
        """Left blank, it stands for its `suggestion`. An `example` only shows what is meant."""
        super().__init__(label, hint, key)
        self.suggestion = suggestion
        suggester = SuggestFromList(words) if (words := list(known)) else None
        self.input = Input(value, suggestion or example, suggester=suggester)
        self.input.cursor_blink = False

    @property
    def typed(self) -> str:
        return self.input.value.strip() or self.suggestion

    @property
    def entry(self) -> Widget:
        return self.input

    def suggest(self, text: str) -> None:
        self.suggestion = self.input.placeholder = text

    def compose(self) -> ComposeResult:
        self.input.styles.margin = (0, 0, 0, self.labels + 4)
        yield self.input

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(self.Changed(self))

    def on_click(self) -> None:
        self.input.focus()


class Stepper(Field, Generic[V], can_focus=True):
    """A field whose value the arrows step through."""

    BINDINGS = [
        Binding("left,minus", "step(-1)", show=False),
        Binding("right,plus,space", "step(1)", show=False),
    ]
    value: V
    touched = False
    then: Callable[[], object] | None = None  # Lets other fields follow a choice.

    @property
    def typed(self) -> str:
        return spell_out(self.value)

    def choose(self, value: V, done: bool = False) -> None:
        self.value, self.touched = value, True
        if self.then:
            self.then()
        self.refresh()
        self.post_message(self.Changed(self, done))

    def follow(self, value: V, anyway: bool = False) -> None:
        """Take a new default, unless a value has been chosen."""
        if anyway or not self.touched:
            self.value = value
        self.refresh()

    def action_step(self, step: int) -> None:
        raise NotImplementedError

    def on_click(self, event: events.Click) -> None:
        """A click left of the value steps it down, and one on it or right of it steps up."""
        if event.x >= self.labels + 2:
            self.action_step(-1 if event.x < self.labels + 6 else 1)

    def _between_arrows(self, text: str) -> Line:
        left, right = ("◀ ", " ▶") if self.has_focus else ("", "    ")
        return [(left, "accent"), (text, "bold" if self.has_focus else ""), (right, "accent")]


class Picker(Stepper[V]):
    """A choice among options, by the arrows or by typing its name."""

    spelt_out = False  # Whether every option shows even without the focus.

    def __init__(
        self,
        label: str,
        options: Iterable[V],
        value: V | None = None,
        *,
        name: Callable[[V], str] = spell_out,
        hint: str | Callable[[], str] = "",
        key: str = "",
    ) -> None:
        super().__init__(label, hint, key)
        self.options, self.name_of = list(options), name
        self.value = value if value is not None and value in self.options else self.options[0]
        self.search = TypeAhead()

    def action_step(self, step: int) -> None:
        self.choose(self.options[(self.options.index(self.value) + step) % len(self.options)])

    def on_blur(self) -> None:
        self.search.forget()

    def on_key(self, event: events.Key) -> None:
        names = [self.name_of(option) for option in self.options]
        found = self.search.find(event, names, self.options.index(self.value))
        if found is not None:
            event.stop()
            self.choose(self.options[found])

    def shown(self, cells: int) -> Line:
        names = [self.name_of(option) for option in self.options]
        gap = " · " if any(" " in name for name in names) else " "
        all_fit = spans.cell_len(gap.join(names)) + 2 <= cells
        if not (all_fit and (self.has_focus or self.spelt_out)):
            return self._between_arrows(spans.short(self.name_of(self.value), cells - 5))
        each = zip(names, self.options, strict=True)
        return spans.joined(
            ([(f"[{n}]", "accent bold") if o == self.value else (n, "dim")] for n, o in each), gap
        )


def switch(label: str, value: bool = False, hint: str = "", key: str = "") -> Picker[bool]:
    return Picker(label, (False, True), value, hint=hint, key=key)


class Number(Stepper[int]):
    """A whole number within a range, set by the arrows or by its digits."""

    def __init__(
        self,
        label: str,
        value: int,
        span: Between,
        *,
        after: Callable[[int], Line] = lambda _: [],
        hint: str = "",
        key: str = "",
    ) -> None:
        super().__init__(label, hint, key)
        self.value, self.span, self.after = value, span, after
        self.digits = ""

    def action_step(self, step: int) -> None:
        self.digits = ""
        self.choose(max(self.span.low, min(self.span.high, self.value + step)))

    def on_blur(self) -> None:
        self.digits = ""

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isdecimal():
            event.stop()
            self.type_digit(event.character)

    def type_digit(self, digit: str) -> None:
        """Add a digit to those just typed, or begin again with it if that would be too much."""
        for digits in (self.digits + digit, digit):
            if self.span.low <= int(digits) <= self.span.high:
                self.digits = digits
                self.choose(int(digits), done=self.span.high < 10)
                return

    def shown(self, cells: int) -> Line:
        return [*self._between_arrows(str(self.value)), (" ", ""), *self.after(self.value)]
