"""The bestiary, to search and choose from."""

from contextlib import suppress

from textual import work

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.odds.fitting import FittedBand
from djinn_tui.background import jobs
from djinn_tui.library.bestiary import Beast, bestiary
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts, sheets
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.services import Services


class Bestiary(Menu[Beast]):
    """A menu of beasts. How many of each make a fair fight is filled in as it is worked out."""

    def __init__(self, table: Table, services: Services) -> None:
        self.table, self.services = table, services
        self.weighed = services.settings.odds != "off" and HEROES in table.standing_sides
        title = "Bestiary, and how many make a fair fight" if self.weighed else "Bestiary"
        super().__init__(title, [self._item(beast) for beast in bestiary(game_of(table)).values()])

    def _item(self, beast: Beast) -> Item[Beast]:
        who, table = beast.who, self.table
        traits = (sheets.stats_in_words(table, who), *view_of(table).gear(who), who.temperament)
        about = f"{beast.about} {', '.join(traits)}.".strip()
        label = f"{who.name} (yours)" if beast.own else who.name
        return Item(label, beast, self._note(beast), about)

    def _note(self, beast: Beast, band: FittedBand | None = None) -> Line:
        note = sheets.pips(self.table, beast.who)
        if self.weighed:
            words = forecasts.band_in_words(*band) if band else ""
            note.append((spans.fit(words, 19, right=True), "brass"))
        if self.weighed and self.services.settings.odds == "full":
            chance = spans.percent(band.forecast.win[HEROES], roughly=True) if band else ""
            note.append((spans.fit(chance, 6, right=True), "accent"))
        return note

    @work
    async def on_mount(self) -> None:
        for index, item in enumerate(self.items if self.weighed else ()):
            with suppress(Refusal):
                band = await self.services.worker.ask(jobs.fair_band, self.table, item.value.who)
                self.annotate(index, self._note(item.value, band))
