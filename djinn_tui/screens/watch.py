"""The players' view: large, calm and read-only."""

from contextlib import suppress
from itertools import islice
from typing import Any

from textual.app import ComposeResult

from djinn_rules import secrets
from djinn_rules.facts import Fact
from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal
from djinn_rules.table import HEROES, STANDING
from djinn_tui import ink, narration, sheets
from djinn_tui.game import OpenGame
from djinn_tui.ink import Line, cell_len
from djinn_tui.screens.page import Page, top_bar
from djinn_tui.widgets.dice import big_dice
from djinn_tui.widgets.panel import Panel, box, titled, window

POLL = 0.1  # A look at the file's date works on every system, and costs next to nothing.
WIDEST = 110


class WatchScreen(Page):
    SMALLEST = (60, 16)

    def __init__(self, game: OpenGame) -> None:
        super().__init__()
        self.game = game
        self._look()

    def _look(self) -> None:
        """From here on, only what the players may see is at hand."""
        self.table: Any = secrets.public_table(self.game.table)
        self.facts: list[Fact] = []  # Newest first.
        with suppress(Refusal):
            for step in islice(self.game.save.history.newest_first(), 200):
                self.facts += reversed(secrets.public_facts(self.game.table, step.facts[-200:]))
                if len(self.facts) > 12:
                    break
        del self.facts[12:]

    def build(self) -> ComposeResult:
        yield Panel(self._top, "top", ground="raised")
        yield Panel(self._lines, "view")

    def on_mount(self) -> None:
        self.set_interval(POLL, self._follow)

    def _follow(self) -> None:
        try:
            changed = self.game.refresh()
        except Refusal:  # Perhaps half edited. The last good table stays up until the next change.
            self.game.file.ignore_this_version()
        else:
            if changed:
                self._look()
                self.redraw()

    def press(self, key: str) -> None:
        if key == "q":
            self.app.leave()

    def _top(self, cells: int, rows: int) -> list[Line]:
        return top_bar([(game_of(self.table).title, "bold")], ink.keys(("q", "quit")), cells)

    def _row(self, who: Any, names: int) -> Line:
        table = self.table
        up = who.id == getattr(table, "turn", None)
        tone = "faint" if who.status not in STANDING else "accent" if who.side == HEROES else ""
        pips = [
            (" ".join(text) + " " if set(text) <= {"●", "○"} and text else text, role)
            for text, role in sheets.pips(who, who.side == HEROES)
        ]
        timer = sheets.recovery(table, who) if table.game == "swordplay" else []
        return [
            ("▶ " if up else "  ", "brass"),
            (ink.fit(ink.short(who.name, names), names) + "  ", f"{tone} bold"),
            *ink.clip(pips, max(9, ink.width(pips))),
            *ink.joined([timer, sheets.notes(table, who, secrets=False)]),
        ]

    def _cast(self, cells: int, most: int) -> list[Line]:
        table = self.table
        listed = table.listed
        timers = sheets.countdowns(table)[:3]
        room = most - len(timers)
        extra = len(listed) - room + 1 if len(listed) > room else 0
        if extra:  # The hurt come first, since theirs are the timers to watch.
            room, timers = room - 1, [[(f"  and {extra} more", "dim")], *timers]
            if table.game == "swordplay":
                listed.sort(key=lambda who: (who.recovers_after_round is None, who.side != HEROES))
        at = next((at for at, who in enumerate(listed) if who.id == getattr(table, "turn", 0)), 0)
        names = min(max([10, *(cell_len(who.name) for who in listed)]), max(24, cells - 56))
        gap: list[Line] = [[]] * (2 * len(listed) < room)
        lines = list(gap)
        for index in window(len(listed), room, at):
            row = self._row(listed[index], names)
            lines += [
                ink.tinted(ink.clip(row, cells), "chosen") if row[0][0] == "▶ " else row,
                *gap,
            ]
        return (lines if listed else [[("Waiting for the Sultan.", "dim")]]) + timers

    def _lines(self, cells: int, rows: int) -> list[Line]:
        table, wide = self.table, min(cells, WIDEST)
        inner, tall = wide - 4, rows >= 12 + max(10, len(table.characters))
        cast = self._cast(inner, rows - (12 if tall else 6))
        when = f"Round {table.round}" if table.running else "Between encounters"
        lines = box(cast, wide, len(cast) + 2, titled(when))
        dice = big_dice(self.facts, inner) if tall else []
        heroes = {who.name for who in table.characters if who.side == HEROES}
        told = [
            row
            for fact in reversed(self.facts)
            for row in ink.wrap(narration.sentence(fact, heroes), inner, 2)
        ]
        room = rows - len(lines) - 2 - len(dice) - bool(dice)
        story = [*dice, *[[]] * bool(dice), *told[-max(1, room) :]]
        lines += box(story, wide, rows - len(lines), titled("The dice"))
        return [ink.centre(line, cells) for line in lines]
