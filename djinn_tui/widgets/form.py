"""A column of fields, worked by arrows, digits and letters."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from djinn_tui import ink
from djinn_tui.ink import Line
from djinn_tui.widgets.editor import Editor, is_text
from djinn_tui.widgets.panel import window

Values = dict[str, str]


class Field(NamedTuple):
    """Text, unless it has `options` or a `span`. A `free` one takes options or any text."""

    key: str
    label: str
    default: str = ""
    options: Sequence[str] = ()
    span: range | None = None
    free: bool = False
    hint: str = ""
    ghost: str = ""  # Shown while a text is empty.
    after: Callable[[str], Line] | None = None  # Shown after the value.

    @property
    def is_text(self) -> bool:
        return self.free or not (self.options or self.span)


def choice(
    key: str, label: str, options: Iterable[str], default: str = "", hint: str = ""
) -> Field:
    known = list(options)
    return Field(key, label, default if default in known else known[0], known, hint=hint)


class Form:
    """`layout` gives the fields for the values so far, so one answer can change the next."""

    def __init__(self, layout: Callable[[Values], Sequence[Field]]) -> None:
        self.layout = layout
        self.typed: Values = {}
        self.cursor = 0
        self.editor: Editor | None = None
        self.shown = range(0)
        self.update({})

    def update(self, typed: Values) -> None:
        self.typed |= typed
        self.values: Values = dict(self.typed)
        for _ in range(3):  # Defaults may rest on the defaults before them.
            self.fields = list(self.layout(self.values))
            self.values = {field.key: self._value(field) for field in self.fields}
        self.cursor = min(self.cursor, len(self.fields) - 1)

    def _value(self, field: Field) -> str:
        value = self.typed.get(field.key, field.default)
        return value if field.is_text or field.span or value in field.options else field.default

    @property
    def field(self) -> Field:
        return self.fields[self.cursor]

    def move_to(self, index: int) -> None:
        self.cursor, self.editor = index % len(self.fields), None

    def insert(self, text: str) -> None:
        if self.field.is_text:
            self._editor().insert(text)
            self.update({self.field.key: self._editor().text})

    def _editor(self) -> Editor:
        if self.editor is None:
            self.editor = Editor("" if self.field.free else self.values[self.field.key])
        return self.editor

    def press(self, key: str) -> None:
        field = self.field
        step = {"left": -1, "right": 1, "-": -1, "+": 1, "space": 1}.get(key, 0)
        if key in ("down", "tab", "up", "shift+tab"):
            self.move_to(self.cursor + (1 if key in ("down", "tab") else -1))
        elif field.is_text and not (field.free and key in ("left", "right")):
            if (is_text(key) or not field.free or self.editor) and self._editor().press(key):
                self.update({field.key: self._editor().text})
        elif field.span:
            self._count(field, field.span, key, step)
        elif step or is_text(key):
            self._cycle(field, key, step)

    def _cycle(self, field: Field, key: str, step: int) -> None:
        options, value = list(field.options), self.values[field.key]
        at = options.index(value) if value in options else -1
        onward = options[at + 1 :] + options[: at + 1]
        starting = (option for option in onward if option.lower().startswith(key.lower()))
        self.editor = None
        self.update(
            {field.key: options[(at + step) % len(options)] if step else next(starting, value)}
        )

    def _count(self, field: Field, span: range, key: str, step: int) -> None:
        value = int(self.values[field.key])
        if step:
            self.editor = None
            self.update({field.key: str(max(span[0], min(span[-1], value + step)))})
        elif key in tuple("0123456789"):
            longer = int(self.editor.text + key) if self.editor else -1
            number = longer if longer in span else int(key)
            if number in span:
                self.update({field.key: str(number)})
                self.editor = Editor(str(number))
                if span[-1] < 10 and self.cursor + 1 < len(self.fields):
                    self.move_to(self.cursor + 1)

    def click(self, row: int) -> None:
        """A click picks a field, and one more steps its value."""
        if 0 <= row < len(self.shown):
            if self.shown[row] == self.cursor and not self.field.is_text:
                self.press("right")
            self.move_to(self.shown[row])

    def lines(self, cells: int, rows: int) -> list[Line]:
        labels = max(len(field.label) for field in self.fields) + 1
        self.shown = window(len(self.fields), rows, self.cursor)
        return [self._line(index, labels, cells) for index in self.shown]

    def _line(self, index: int, labels: int, cells: int) -> Line:
        field, here = self.fields[index], index == self.cursor
        value, room = self.values[field.key], cells - labels - 3
        shown: Line
        value = value if field.is_text or field.span else ink.short(value, room - 5)
        if field.is_text and here and (self.editor or not field.free):
            shown = (self.editor or Editor(value)).line(room, "" if value else field.ghost)
        elif field.is_text and not here:
            shown = [(value, "")] if value else [(field.ghost, "faint")]
        elif here and not field.free and 0 < len("  ".join(field.options)) < room - 2:
            each = (
                [(f"[{o}]", "accent bold") if o == value else (o, "dim")] for o in field.options
            )
            shown = ink.joined(each, " ")
        else:
            shown = [("◀ ", "accent"), (value, "bold"), (" ▶", "accent")] if here else [(value, "")]
            shown += [("    " * (not here) + " ", ""), *field.after(value)] if field.after else []
        line = [
            ("▸ " if here else "  ", "brass"),
            (ink.fit(field.label, labels + 1), "dim"),
            *shown,
        ]
        return ink.tinted(ink.clip(line, cells), "chosen") if here else line
