"""The character builder. It also edits a character and spends experience."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from attrs import evolve
from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_rules.odds.advice import Advice
from djinn_rules.solo import budget
from djinn_rules.solo.tables import sample
from djinn_tui.background import jobs
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import preview
from djinn_tui.library.tables import sound_tables_for
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts
from djinn_tui.ui.page import Modal
from djinn_tui.ui.palette import PaletteEntry
from djinn_tui.ui.screens.builder_fields import BuilderFields
from djinn_tui.ui.services import Services
from djinn_tui.ui.themes import content
from djinn_tui.ui.widgets.fields import Field, Number
from djinn_tui.ui.widgets.footer import KeyFooter
from djinn_tui.ui.widgets.form import FieldList
from djinn_tui.ui.widgets.lines import Lines, TopBar

KEYS = (("↑↓", "field"), ("←→", "change"), ("digits", "set"))


class BuilderScreen(Modal[list[Command]]):
    """Asks for a character, and answers with the commands that add them or that change `who`."""

    AUTO_FOCUS = ""  # The first field depends on whether someone is being edited.
    BINDINGS = [
        Binding("enter", "done", "done", priority=True, key_display="enter"),
        Binding("ctrl+r", "random", "random"),
        Binding("escape", "dismiss", "back"),
    ]

    def __init__(
        self,
        table: Table,
        services: Services,
        who: Combatant | None = None,
        kind: str = "",
        by_decree: bool = False,
    ) -> None:
        super().__init__(classes="page")
        self.table, self.services, self.by_decree = table, services, by_decree
        self.fields = BuilderFields(table, who, kind)
        self.form = FieldList(self.fields.fields, classes="panel -focal")
        self.notes = Lines(self._notes, "advice", "panel")
        self.drawn: Combatant | None = None
        self.advice: Advice | None = None
        self.rng = Random(table.seed + table.last_id)

    def compose(self) -> ComposeResult:
        who, game = self.fields.who, game_of(self.table)
        title = f"Edit {who.name}" if who else "Character builder"
        self.form.border_subtitle = content(spans.keys(*KEYS))
        yield TopBar(lambda _: [(title, "bold")], lambda: [(game.title, "dim")])
        yield self.form
        yield self.notes
        yield KeyFooter()

    def on_mount(self) -> None:
        first_stat = next(field for field in self.fields.stats.values() if field.wanted())
        self.set_focus(first_stat if self.fields.who else self.fields.name.entry)
        self._weigh()

    def offers(self) -> Iterator[PaletteEntry]:
        yield PaletteEntry("Done", self._submit, "enter")
        if not self.fields.who:
            yield PaletteEntry("Random character", self.action_random, "ctrl+r")
        yield PaletteEntry("Back, changing nothing", self._leave, "escape")

    def _leave(self) -> None:
        self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "random" or not self.fields.who

    @on(Field.Changed)
    async def _changed(self, event: Field.Changed) -> None:
        if event.field is self.fields.kind:
            self.fields.follow_kind()
            await self.form.show_wanted()
        self._weigh()

    @on(events.DescendantFocus)
    def _explain(self) -> None:
        self.notes.redraw()

    def on_key(self, event: events.Key) -> None:
        current = self.form.current
        if current is self.fields.kind and event.character and event.character.isdecimal():
            self.form.action_move(1)  # So that a name, Enter and digits make a character.
            if isinstance(first := self.form.current, Number):
                first.type_digit(event.character)
        elif event.key == "r" and isinstance(current, Number) and not self.fields.who:
            self.action_random()

    async def action_done(self) -> None:
        if self.form.current is self.fields.name and not self.fields.who:
            self.form.action_move(1)
        else:
            await self._submit()

    async def _submit(self) -> None:
        fields = self.fields
        try:
            commands = fields.commands(self.by_decree)
            if self._budgeted(hero := fields.character()) and (
                excess := budget.over(fields.game, hero)
            ):
                raise Refusal(f"{excess} Lower something.")
            for command in commands:
                preview(self.table, command)
        except Refusal as refusal:
            if refusal.key in fields.others and not fields.others[refusal.key].wanted():
                fields.more.value = True
                await self.form.show_wanted()
            await self.form.show_fault(refusal)
        else:
            self.dismiss(commands)

    def _budgeted(self, who: Combatant) -> bool:
        """A new hero in solo play is. So is the first of a quick start, whatever their kind."""
        new_hero = not self.fields.who and (who.is_hero or not self.table.everyone)
        limited = self.fields.game.characters.solo_points_left(who) is not None
        return self.table.is_solo and new_hero and limited

    def action_random(self) -> None:
        fields, game = self.fields, self.fields.game
        if self.table.is_solo and fields.kind.value == game.kinds[0]:
            stats = budget.rolled(game, self.rng)
        else:
            stats = game.characters.random_stats(fields.kind.value, self.rng)
        for stat, value in stats.items():
            fields.stats[stat].follow(value, anyway=True)
        with suppress(Refusal):
            fields.name.input.value = fields.name.input.value or sample(
                sound_tables_for("name"), "name", self.rng
            )
        if self.form.current is fields.name:
            self.form.action_move(1)
        self._weigh()

    def _weigh(self) -> None:
        """Bring the points left, the warnings and the advice up to date with the fields."""
        was, self.drawn = self.drawn, None
        with suppress(Refusal):  # Said at its field, on Enter.
            self.drawn = evolve(self.fields.character(), name="Someone")
        if self.drawn and self.drawn != was:
            left = view_of(self.table).points_left(self.drawn, self.fields.who)
            if self._budgeted(self.drawn):
                left = self.fields.game.characters.solo_points_left(self.drawn)
            self.form.border_title = content(_points(left))
            if self.services.settings.odds != "off":
                self._advise(self.drawn)
        self.notes.redraw()

    @work(exclusive=True)
    async def _advise(self, who: Combatant) -> None:
        bare = type(self.table)(rules=self.table.rules)
        try:
            self.advice = await self.services.worker.ask(jobs.advice, bare, who)
        except Refusal:
            self.advice = None
        self.notes.redraw()

    def _notes(self, cells: int) -> list[Line]:
        field, who = self.form.current, self.drawn
        lines = [spans.titled(field.label), *spans.paragraph(field.hint(), cells)]
        lines += [[]] * max(1, 5 - len(lines))
        if who is None:
            return lines
        if self._budgeted(who):
            lines += [*spans.paragraph(self.fields.game.characters.solo_terms(), cells, "dim"), []]
        for warning in game_of(self.table).characters.warnings(self.table, who):
            lines += [*spans.paragraph(f"! {warning}", cells, "bad"), []]
        if self.advice:
            full = self.services.settings.odds == "full"
            lines += forecasts.advice_lines(self.table, who.kind, self.advice, cells, full)
        return lines


def _points(left: int | None) -> Line:
    if left is None:
        return [("Character", "")]
    if left < 0:
        return [(f"{plural(-left, 'point')} over", "bad")]
    return [(f"{plural(left, 'point')} left", "brass" if left else "good")]
