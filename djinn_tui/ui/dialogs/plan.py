"""One prepared encounter: what it holds, its odds, and what can be done to it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from textual import work

from djinn_rules import prepared
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Prepared, Table
from djinn_tui.background import jobs
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts, sheets
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.services import Services

R = TypeVar("R")


class PlanMenu(Menu[R]):
    """A menu under a summary of the encounter, to which its forecast is added."""

    def __init__(
        self, table: Table, plan: Prepared, services: Services, items: Sequence[Item[R]]
    ) -> None:
        super().__init__(plan.name, items, self._contents)
        self.table, self.plan, self.services = table, plan, services
        self.verdict: Line = []

    @work
    async def on_mount(self) -> None:
        with suppress(Refusal):
            table = prepared.with_heroes(self.table, self.plan)
            if self.services.settings.odds != "off" and len(table.standing_sides) > 1:
                result = await self.services.worker.ask(jobs.rough_forecast, table)
                word: Line = [(f"{result.difficulty.capitalize()}: ", "brass")]
                self.verdict = [*word, *forecasts.headline(result)]
                self.above.redraw()

    def _contents(self, cells: int) -> list[Line]:
        plan = self.plan
        names = ", ".join(sheets.name_and_secrecy(who) for who in plan.characters)
        lines = spans.paragraph(names or "No foes yet.", cells)[:2]
        if cues := prepared.cues_in_words(self.table, plan):
            lines += spans.paragraph(f"{cues[0].upper()}{cues[1:]}.", cells)[:2]
        for timer in plan.countdowns[:2]:
            wave = f", brings {len(timer.brings)} × {timer.brings[0].name}" if timer.brings else ""
            when = f"{timer.name}, after {plural(timer.ends_after_round, 'round')}"
            lines.append([(when, "brass"), (wave, "dim")])
        lines += [[(note, "italic dim")] for note in plan.notes[-1:]]
        return [*lines, self.verdict]
