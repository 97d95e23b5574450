"""What the Sultan has in front of them: the open game, the selection, and the next roll."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from djinn_rules.dice import DieNeeded
from djinn_rules.facts import QUIET
from djinn_rules.games import game_of
from djinn_rules.odds.duel import Duel
from djinn_rules.odds.forecast import Forecast
from djinn_rules.odds.sketch import Work
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import advice, blows
from djinn_rules.swordplay.model import RECOVERING, SwordTable
from djinn_saves.changes import Changes
from djinn_saves.history import Step
from djinn_saves.save import Draft
from djinn_tui import forecasts
from djinn_tui.game import Done, OpenGame
from djinn_tui.ink import Line
from djinn_tui.language.run import Preview, Run, preview
from djinn_tui.language.words import split_dice
from djinn_tui.obvious import obvious
from djinn_tui.settings import Settings

NO_ROLL = Preview("", {})


def _prominence(who: Any) -> tuple[bool, bool]:
    """With no move to follow, the selection goes to a runner, and never to the fallen."""
    return who.status != "away", who.status != "fighting"


class Desk:
    def __init__(self, game: OpenGame, settings: Settings) -> None:
        self.game, self.settings = game, settings
        self.run: Run | None = None  # While the app plays, move by move.
        self.chosen: int | None = None  # The Sultan's own pick, until the next step.
        self.message: Line = []
        self.last: Done | None = None
        self.duel: Duel | None = None
        self.running_wins: dict[int, float] = {}
        self.forecast: Forecast | None = None
        self.forecast_for: Any = None
        self.look_ahead()

    @property
    def table(self) -> Any:
        return self.run.play.table if self.run else self.game.table

    @property
    def draft(self) -> Draft | None:
        return self.game.save.draft

    @property
    def selected(self) -> Any:
        who, whom = self.next.who, self.next.whom
        # On the app's move, the keys should still act for the player.
        up = whom if whom and who and who.auto and not whom.auto else who
        chosen = self.table.by_id.get(self.chosen) or up
        return chosen or min(self.table.characters, key=_prominence, default=None)

    def steps(self) -> Iterator[Step]:
        """Newest first."""
        if run := self.run:
            yield Step(run.text, run.before.round, tuple(run.play.facts), Changes())
        yield from self.game.save.history.newest_first()

    def recent(self, count: int) -> list[Step]:
        with suppress(Refusal):
            return list(islice(self.steps(), count))
        return []

    def look_ahead(self) -> None:
        """Work out the next move, its dice and its pair, after anything has changed."""
        table, draft = self.table, self.draft
        self.next = obvious(table, table.by_id.get(self.chosen))
        self.roll = NO_ROLL
        with suppress(Refusal):
            if draft:
                self.roll = preview(table, draft.command, draft.digits)
            if self.next.rolls_like and (not draft or draft.command == self.next.command):
                like = preview(table, self.next.rolls_like, draft.digits if draft else "")
                self.roll = like._replace(roll=self.roll.roll or like.roll)
        self.pair = self._pair()
        self.duel = None
        if self.settings.odds and self.pair[1]:
            # A duel of ordinary length is solved in these few turns of the sum.
            work = self._weigh_duel()
            for _ in islice(work, 12):
                pass

    def _pair(self) -> tuple[Any, Any]:
        table, who = self.table, self.selected
        foe = self.next.whom if who is self.next.who and self.next.whom is not who else None
        if foe is None and who is self.next.whom and self.chosen is None:
            foe = self.next.who if self.next.who is not who else None
        if who and foe is None:
            foe = game_of(table).aim(table, who) if who.status in RECOVERING else None
            others = (c for c in table.characters if c.side != who.side)
            foe = foe or min(others, key=_prominence, default=None)
        return who, foe

    def _weigh_duel(self) -> Work[None]:
        with suppress(Refusal):
            self.duel = yield from forecasts.duel_of(self.table, *self.pair)

    def weigh_pair(self) -> Work[None]:
        """The duel if it was too long to do at once, and whether either should run."""
        table, (who, foe) = self.table, self.pair
        if foe and self.duel is None:
            yield from self._weigh_duel()
        wins = {}
        if foe and isinstance(table, SwordTable) and table.running and self.duel:
            for runner, other in ((who, foe), (foe, who)):
                if runner.scratches and runner.status == "fighting" and blows.in_reach(other):
                    with suppress(Refusal):
                        wins[runner.id] = yield from advice.win_by_running(table, runner, other)
        self.running_wins = wins

    def weigh_encounter(self) -> Work[None]:
        table = self.table
        if self.forecast_for is not table:
            contested = len(table.standing_sides) > 1
            self.forecast = (yield from forecasts.forecast_of(table)) if contested else None
            self.forecast_for = table

    def select(self, who: Any) -> None:
        self.chosen = who.id
        self.look_ahead()

    def move_selection(self, step: int) -> None:
        if listed := self.table.listed:
            at = next(at for at, who in enumerate(listed) if who.id == self.selected.id)
            self.select(listed[(at + step) % len(listed)])

    def do(self, line: str, stay: bool = False) -> None:
        """Run a command. If its typed dice run out, it waits as a draft. Refusals pass through."""
        selected = self.selected
        try:
            done = self.game.do(line)
        except DieNeeded:
            command, digits = split_dice(line)
            self.game.set_draft(Draft(command, digits or ""))
            self.look_ahead()
        else:
            self.settle(done, selected.id if stay and selected else None)

    def offer(self, command: str, stay: bool = False) -> None:
        """Like `do`, but a command with dice waits for Space or digits, showing its chances."""
        self.do(f"{command} dice=", stay)

    def settle(self, done: Done, chosen: int | None = None) -> None:
        self.run, self.last, self.chosen = None, done, chosen
        if done.travel or any(fact.event not in QUIET for fact in done.step.facts):
            self.forecast, self.running_wins = None, {}  # Better none than one that is far off.
        if done.travel:
            word = "Undone" if done.travel == "undo" else "Redone"
            self.message = [(f"{word}: {done.step.command[:200]}", "accent")]
        if notice := self.game.take_notice():
            self.message = [(notice, "brass")]
        self.look_ahead()

    def roll_on(self) -> None:
        draft = self.draft or Draft(self.next.command)
        self.do(f"{draft.command} dice={draft.digits}+")

    def type_die(self, face: str) -> None:
        if not self.draft and not self.roll.roll:
            raise Refusal("No die of yours is needed now. Space does the next thing.")
        draft = self.draft or Draft(self.next.command)
        self.do(f"{draft.command} dice={draft.digits}{face}")

    def take_back(self, whole: bool = False) -> None:
        """The last digit typed, or the `whole` draft."""
        if draft := self.draft:
            shorter = Draft(draft.command, draft.digits[:-1])
            gone = whole or not draft.digits or shorter == Draft(self.next.command)
            self.game.set_draft(None if gone else shorter)
            self.look_ahead()
