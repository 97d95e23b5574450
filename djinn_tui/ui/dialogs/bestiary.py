"""The bestiary, to search and choose from."""

from contextlib import suppress

from textual import work

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_tui.background import jobs
from djinn_tui.library.bestiary import Beast, bestiary
from djinn_tui.text import sheets, spans
from djinn_tui.text.games import view_of
from djinn_tui.text.spans import Line
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.services import Services


class Bestiary(Menu[Beast]):
    """Each entry's danger to the heroes is filled in as it is worked out."""

    def __init__(self, table: Table, services: Services) -> None:
        self.table, self.services = table, services
        self.weighed = services.settings.odds != "off" and HEROES in table.standing_sides
        items = []
        for beast in bestiary(game_of(table)).values():
            who = beast.who
            traits = (sheets.stats_in_words(table, who), *view_of(table).gear(who), who.temperament)
            about = f"{beast.about} {', '.join(traits)}.".strip()
            note = [*sheets.pips(table, who), (" " * 17 * self.weighed, "")]
            items.append(Item(who.name + " (yours)" * beast.own, beast, note, about))
        super().__init__("Bestiary" + ", and how the heroes fare against one" * self.weighed, items)

    @work
    async def on_mount(self) -> None:
        full = self.services.settings.odds == "full"
        for index, item in enumerate(self.items if self.weighed else ()):
            with suppress(Refusal):
                if result := await self.services.worker.ask(
                    jobs.danger, self.table, [item.value.who]
                ):
                    chance = spans.percent(result.win[result.ours]) * full
                    verdict: Line = [
                        (f"{result.difficulty:>12}", "brass"),
                        (f"{chance:>5}", "accent"),
                    ]
                    self.annotate(index, [*item.note[:-1], *verdict])
