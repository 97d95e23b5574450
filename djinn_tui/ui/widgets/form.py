"""A column of fields. One is mounted only when it is first wanted, since mounting is what costs."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from djinn_rules.core.refusal import Refusal
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.fields import Field


class FieldList(VerticalScroll, can_focus=False):
    """Shows a form's fields, moves the focus among them, and puts a refusal under its field."""

    BINDINGS = [
        Binding("down,tab", "move(1)", show=False),
        Binding("up,shift+tab", "move(-1)", show=False),
    ]

    def __init__(self, fields: Sequence[Field], classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.fields = fields
        for field in fields:
            field.labels = max(len(other.label) for other in fields)

    @property
    def wanted(self) -> list[Field]:
        return [field for field in self.fields if field.wanted()]

    @property
    def current(self) -> Field:
        # An answer from the child may still ask, just after the screen has closed.
        focused = self.screen.focused if self.is_attached else None
        wanted = self.wanted
        return next((field for field in wanted if field.entry is focused), wanted[0])

    def compose(self) -> ComposeResult:
        yield from self.wanted

    def go_to(self, field: Field) -> None:
        self.current.refresh()
        self.screen.set_focus(field.entry)
        field.refresh()

    def action_move(self, step: int) -> None:
        wanted = self.wanted
        self.go_to(wanted[(wanted.index(self.current) + step) % len(wanted)])

    async def show_wanted(self) -> None:
        above = self.fields[0]
        for field in self.fields:
            if field.is_attached:
                field.display = bool(field.wanted())
                above = field
            elif field.wanted():
                await self.mount(field, after=above)
                above = field

    async def on_field_changed(self, event: Field.Changed) -> None:
        if event.field.entry is self.screen.focused:
            await self.remove_children("#fault")
        await self.show_wanted()
        if event.done and self.current is event.field and event.field is not self.wanted[-1]:
            self.action_move(1)

    async def show_fault(self, refusal: Refusal) -> None:
        """Show a refusal under the field that it names, or else under the one in hand."""
        field = next((field for field in self.wanted if field.key == refusal.key), self.current)
        await self.remove_children("#fault")
        fault = Static(content([(str(refusal), "")]), id="fault")
        await self.mount(fault, after=field)
        self.go_to(field)
        self.call_after_refresh(fault.scroll_visible, animate=False)
