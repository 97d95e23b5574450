"""The prepared encounters: their list, and each one with its odds and what can be done to it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from textual import work

from djinn_rules import drawer, prepared
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Table
from djinn_tui.background import jobs
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts, sheets
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.services import Services

R = TypeVar("R")


async def _odds(services: Services, table: Table, plan: Prepared) -> jobs.SceneOdds | None:
    if services.settings.odds != "off" and plan.brings_someone:
        with suppress(Refusal):
            return await services.worker.ask(jobs.scene_forecast, table, plan)
    return None


def standing(table: Table, plan: Prepared, difficulty: str = "") -> Line:
    """What the list says beside an encounter's name."""
    now = plan.name == table.present and (table.running or table.scene == plan.name)
    when = "now" if now else "played" if plan.played else ""
    when = "next" if plan is prepared.unplayed(table) else when
    hard = difficulty if plan.brings_someone else "no fight"
    return [
        (spans.fit(when, 7), "good" if plan.played else "accent"),
        (spans.fit(hard, 12, right=True), "brass" if plan.brings_someone else "dim"),
    ]


class PlanList(Menu[R]):
    """The first items are the table's plans. Each one's difficulty is filled in as it is found."""

    def __init__(self, table: Table, services: Services, items: Sequence[Item[R]]) -> None:
        title = table.adventures[-1].title if table.adventures else "Prepared encounters"
        super().__init__(title, items)
        self.table, self.services = table, services

    @work
    async def on_mount(self) -> None:
        plans, following = self.table.prepared, prepared.unplayed(self.table)
        first = plans.index(following) if following and following.text else 0
        self.options.highlighted = first
        for at in (*range(first, len(plans)), *range(first)):
            if odds := await _odds(self.services, self.table, plans[at]):
                self.annotate(at, standing(self.table, plans[at], odds.forecast.difficulty))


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
        if odds := await _odds(self.services, self.table, self.plan):
            word: Line = [(f"{odds.forecast.difficulty.capitalize()}: ", "brass")]
            foes = f", against {odds.foes}" if self.plan.bands else ""
            self.verdict = [*word, *forecasts.headline(odds.forecast), (foes, "dim")]
            self.above.redraw()

    def _called(self, who: Combatant) -> str:
        band = self.plan.band_of(who)
        return sheets.name_and_secrecy(who) + (f" (as many as make it {band})" if band else "")

    def _contents(self, cells: int) -> list[Line]:
        plan = self.plan
        none = "" if plan.brings_someone else "No foes." if plan.text else "No foes yet."
        names = ", ".join(map(self._called, plan.characters)) or none
        lines = spans.paragraph(names, cells)[:2] if names else []
        if cues := drawer.cues_in_words(self.table, plan):
            lines += spans.paragraph(f"{cues[0].upper()}{cues[1:]}.", cells)[:2]
        for timer in plan.countdowns[:2]:
            wave = f", brings {len(timer.brings)} × {timer.brings[0].name}" if timer.brings else ""
            when = f"{timer.name}, after {plural(timer.ends_after_round, 'round')}"
            lines.append([(when, "brass"), (wave, "dim")])
        lines += [[(note, "italic dim")] for note in plan.notes[-1:]]
        return [*lines, self.verdict]
