"""The chances beside a solo player's options. A page never waits for the slow ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from textual.widget import Widget

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.odds.deadline import Prospect
from djinn_rules.sagas import picks
from djinn_tui.background import jobs
from djinn_tui.background.client import WorkerClient
from djinn_tui.session.session import Session
from djinn_tui.session.waits import Decision
from djinn_tui.text.panels.courses import has_courses

GROUP = "figures"


class Figures:
    """Has the child weigh the options of the present decision. Each list is empty until it has."""

    def __init__(
        self, host: Widget, session: Session, worker: WorkerClient, redraw: Callable[[], None]
    ) -> None:
        self.host, self.session, self.worker, self.redraw = host, session, worker, redraw
        self.table: Table | None = None
        self._courses: Sequence[Prospect] = ()
        self._picks: Sequence[float | None] = ()

    @property
    def courses(self) -> Sequence[Prospect]:
        """In a fight. Those of an earlier table are never shown."""
        return self._courses if self.table is self.session.table else ()

    @property
    def picks(self) -> Sequence[float | None]:
        """Between a saga's fights."""
        return self._picks if self.table is self.session.table else ()

    def follow(self) -> None:
        table, decision = self.session.table, None if self.session.run else self.session.decision
        if table is self.table:
            return
        self.table, self._courses, self._picks = table if decision else None, (), ()
        self.host.workers.cancel_group(self.host, GROUP)
        if decision and has_courses(decision):
            self._weigh_courses(decision)
        elif decision and picks.picks(table):
            self.host.run_worker(partial(self._ask_of_picks, table), group=GROUP)  # type: ignore[arg-type]

    def _weigh_courses(self, decision: Decision) -> None:
        courses = [option.course for option in decision.options if option.course]
        if len(decision.table.characters) <= 2:  # These are quick, and would only blink.
            self._courses = [course.prospect for course in courses]
        else:
            sums = [course.weigh for course in courses]
            self.host.run_worker(partial(self._ask_of_courses, sums), group=GROUP)  # type: ignore[arg-type]

    async def _ask_of_courses(self, sums: Sequence[Callable[[], Prospect]]) -> None:
        with suppress(Refusal):
            self._courses = await self.worker.ask(jobs.one_by_one, sums)
        self.redraw()

    async def _ask_of_picks(self, table: Table) -> None:
        sums = [partial(picks.chance, table, pick) for pick in picks.picks(table)]
        with suppress(Refusal):
            self._picks = await self.worker.ask(jobs.one_by_one, sums)
        self.redraw()
