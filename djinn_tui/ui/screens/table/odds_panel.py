"""The odds on screen. Each is asked of the child only when what it rests on has changed."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.odds.forecast import Forecast
from djinn_tui.background import jobs
from djinn_tui.background.jobs import Matchup
from djinn_tui.session.session import Session
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import forecasts
from djinn_tui.ui.services import Services

STALE = 0.4  # Seconds for which an old figure stands in for the new, so that nothing flickers.


class PairOdds(NamedTuple):
    """A duel's odds, and the two whom they were worked out for."""

    odds: Matchup
    who: Combatant
    foe: Combatant

    @property
    def ids(self) -> set[int]:
        return {self.who.id, self.foe.id}


class OddsPanel:
    """Keeps the table's forecast and the selected pair's duel fresh, for the screen to show."""

    def __init__(
        self, host: Widget, session: Session, services: Services, redraw: Callable[[], None]
    ) -> None:
        self.host, self.session, self.services, self.redraw = host, session, services, redraw
        self.forecast: Forecast | None = None
        self.gist: object = None
        self.matchup: PairOdds | None = None
        self.matchup_gist: object = None

    @property
    def full(self) -> bool:
        return self.services.settings.odds == "full"

    @property
    def most_chances(self) -> int:
        """How many of a roll's chances may show. Quiet odds are two of these and the forecast."""
        return {"full": 9, "quiet": 2, "off": 0}[self.services.settings.odds]

    def follow(self) -> None:
        """Ask again for whichever figure the latest change has made stale."""
        fight = len(self.session.table.standing_sides) > 1
        wanted = fight and self.most_chances > 0 and not self.session.run
        # The quick one goes first, since a busy child is slow to take in a second question.
        self._follow_matchup(self._pair() if wanted else None)
        self._follow_forecast(wanted)

    def _follow_forecast(self, wanted: bool) -> None:
        table = self.session.table
        gist = jobs.gist(table) if wanted else None
        if gist == self.gist:
            return
        self.gist = gist
        self.host.workers.cancel_group(self.host, "forecast")
        if wanted:
            self._start("forecast", partial(self._forecast, table))
        else:
            self.forecast = None

    def _follow_matchup(self, pair: tuple[Combatant, Combatant] | None) -> None:
        table = self.session.table
        gist = (pair, table.round, table.rules, table.manner) if pair else None
        if gist == self.matchup_gist:
            return
        self.matchup_gist = gist
        self.host.workers.cancel_group(self.host, "matchup")
        if not pair or (self.matchup and self.matchup.ids != {who.id for who in pair}):
            self.matchup = None
        if pair:
            self._start("matchup", partial(self._matchup, table, *pair))

    def _start(self, group: str, job: Callable[[], Coroutine[None, None, None]]) -> None:
        self.host.run_worker(job, group=group)  # type: ignore[arg-type]

    def _pair(self) -> tuple[Combatant, Combatant] | None:
        """Whose duel to work out. Quiet odds want one only if a player might do better to run."""
        table, who = self.session.table, self.session.selected
        if not self.full and not any(table.rounds_to_recover(c) for c in table.characters):
            return None
        foe = self.session.opponent
        if not who or not foe or who.side == foe.side or {who.status, foe.status} - {*STANDING}:
            return None
        mine = (c for c in (who, foe) if not c.auto)
        return (who, foe) if self.full or any(map(table.rounds_to_recover, mine)) else None

    async def _forecast(self, table: Table) -> None:
        late = asyncio.get_running_loop().call_later(STALE, self._show, None)
        try:
            self._show(await self.services.worker.ask(jobs.rough_forecast, table))
        except Refusal:
            self._show(None)
        finally:
            late.cancel()

    def adopt(self, finer: Forecast) -> None:
        """Show a figure that the forecast's own page has worked out."""
        self.host.workers.cancel_group(self.host, "forecast")
        self._show(finer)

    def _show(self, forecast: Forecast | None) -> None:
        self.forecast = forecast
        self.host.call_later(self.redraw)

    async def _matchup(self, table: Table, who: Combatant, foe: Combatant) -> None:
        found = None
        with suppress(Refusal):
            odds = await self.services.worker.ask(jobs.matchup, table, who, foe)
            found = PairOdds(odds, who, foe)
        self.matchup = found
        self.redraw()

    def advice(self) -> Line:
        return forecasts.run_advice(*self.matchup) if self.matchup and not self.full else []

    def pair_lines(self) -> list[Line]:
        if not self.matchup:
            return []
        table = self.session.table
        odds, who, foe = self.matchup
        standing = [each for each in table.characters if each.status in STANDING]
        alone = len(standing) == 2 and not any(timer.brings for timer in table.countdowns)
        lines = forecasts.matchup_lines(odds, who, foe, alone)
        return [*lines, view_of(table).stakes(table, who, foe)]
