"""The players' view. Nothing is at hand in it but what `secrets` lets through."""

from contextlib import suppress
from itertools import islice

from djinn_rules import secrets
from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Combatant
from djinn_saves.save import Save
from djinn_tui.text import ink, narration, roster, sheets
from djinn_tui.text.ink import Line, cell_len
from djinn_tui.text.rolls import big_dice

FACTS = 12


class PlayersView:
    def __init__(self, save: Save) -> None:
        self.table = secrets.public_table(save.table)
        self.facts: list[Fact] = []  # Newest first.
        with suppress(Refusal):
            for step in islice(save.history.newest_first(), 200):
                self.facts += reversed(secrets.public_facts(save.table, step.facts[-200:]))
                if len(self.facts) > FACTS:
                    break
        del self.facts[FACTS:]

    def _row(self, who: Combatant, names: int, cells: int) -> Line:
        table, up = self.table, who is self.table.actor
        pips = [
            (" ".join(text) + " " if set(text) <= {"●", "○"} and text else text, role)
            for text, role in sheets.pips(table, who, who.side == HEROES)
        ]
        stance = sheets.status(table, who) or sheets.aim(table, who)
        row = [
            ("▶ " if up else "  ", "brass"),
            (ink.fit(ink.short(who.name, names), names) + "  ", f"{roster.tone(who)} bold"),
            *ink.clip(pips, max(9, ink.width(pips))),
            *ink.joined([sheets.recovery(table, who), stance, *sheets.notes(table, who, False)]),
        ]
        return ink.tinted(ink.clip(row, cells), "chosen") if up else row

    def cast(self, cells: int, most: int) -> list[Line]:
        table, listed = self.table, list(self.table.listed)
        timers = sheets.countdowns(table)[:3]
        room = most - len(timers)
        if len(listed) > room:
            room, timers = room - 1, [[(f"  and {len(listed) - room + 1} more", "dim")], *timers]
            if not table.actor:  # The hurt come first, since theirs are the timers to watch.
                listed.sort(key=lambda who: (not table.rounds_to_recover(who), who.side != HEROES))
        at = listed.index(table.actor) if table.actor else 0
        first = max(0, min(at - room // 2, len(listed) - room))
        names = min(max([10, *(cell_len(who.name) for who in listed)]), max(24, cells - 56))
        gap: list[Line] = [[]] * (2 * len(listed) < room)
        rows = (self._row(who, names, cells) for who in listed[first : first + room])
        lines = [*gap, *(line for row in rows for line in (row, *gap))]
        return (lines if listed else [[("Waiting for the Sultan.", "dim")]]) + timers

    def story(self, cells: int, rows: int) -> list[Line]:
        dice = big_dice(self.facts, cells) if rows >= 8 else []
        heroes = {who.name for who in self.table.characters if who.side == HEROES}
        sentences = (narration.sentence(fact, heroes) for fact in reversed(self.facts))
        told = [row for line in sentences for row in ink.wrap(line, cells, 2)]
        above: list[Line] = [*dice, []] if dice else []
        return above + told[-max(1, rows - len(above)) :]
