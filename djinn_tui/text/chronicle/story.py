"""The history sorted into encounters, with only what is worth telling."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from attrs import define, field

from djinn_rules.core.facts import QUIET, Fact
from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import Combatant, Table
from djinn_rules.games import game_of
from djinn_saves.history import Step
from djinn_tui.text import narration, sheets
from djinn_tui.text.games import view_of
from djinn_tui.text.ink import Line, joined
from djinn_tui.text.rolls import contests, working

# Housekeeping, which no reader misses.
# fmt: off
UNTOLD = {
    "start", "cast-list", "scene", "cleared", "warning", "unused", "target", "prepare", "bring",
    "discard", "kept", "hand", "take-back", "stopped", "restart", "idle", "round", "will-flee",
}
# fmt: on
CLOSING = ("flavour", "end-story", "experience", "heal", "repair")
DEEDS = {"hit": " lands a Hit on ", "scratch": " scratches "}


class Moment(NamedTuple):
    round: int
    fact: Fact
    line: Line
    cause: Fact | None = None  # The roll behind it, if that is not told on its own.

    @property
    def aside(self) -> bool:
        """It stands apart from the blow-by-blow."""
        return self.fact.event in ("note", "oracle", "draw")


@define
class Encounter:
    story: int
    number: int
    scene: str = ""
    cast: dict[str, str] = field(factory=dict)  # Each name's side.
    moments: list[Moment] = field(factory=list)
    started: bool = False
    battle: bool = True

    @property
    def title(self) -> str:
        return self.scene or (f"Encounter {self.number}" if self.started else "Between encounters")

    @property
    def sides(self) -> dict[str, str]:
        names = self.cast.items()
        return {
            s: listing((n for n, own in names if own == s), most=99) for s in self.cast.values()
        }


class Chronicle(NamedTuple):
    title: str
    game: str
    table: Table
    encounters: list[Encounter]
    dice: bool

    def sheet(self, who: Combatant) -> list[str]:
        """What a character sheet says besides the stats."""
        view = view_of(self.table)
        state = [] if who.status == "fighting" else [who.state]
        blows = plural(who.limit, view.blow)
        harm = f"falls to {blows}" + (f" (has {who.harm})" if who.harm else "")
        points = view.character_fields(self.table, who).get("experience")
        spare = [f"experience {points}"] if points else []
        held = [sheets.condition_in_words(self.table, condition) for condition in who.conditions]
        return [
            f"{who.kind.capitalize()} among the {who.side}",
            harm,
            *state,
            *view.gear(who),
            *spare,
            *held,
        ]


def _told(fact: Fact, running: bool, dice: bool) -> bool:
    if fact.event in UNTOLD or (fact.event in ("add", "remove") and not running):
        return False
    if fact.event == "why":
        return dice or fact.text.startswith("is ")  # Temperament, as against choice of target.
    return (
        dice or fact.event not in (QUIET | {"set", "rule", "defeat"}) or fact.outcome == "success"
    )


def _line(fact: Fact, before: Fact | None, dice: bool, battle: bool) -> Line:
    """Without the dice, a Hit or a scratch has to say who dealt it."""
    if not dice and fact.event in DEEDS and before and before.outcome in ("hit", "scratch"):
        by = before.who if before.whom == fact.who else before.whom
        if fact.who in (before.who, before.whom):
            deed = DEEDS[fact.event] if battle else " gets the better of "
            return [(by, "bold"), (deed, ""), (fact.who, "bold"), (".", "")]
    sums = ([*line, (".", "")] for line in islice(working(fact), len(contests(fact))) if dice)
    return joined([narration.sentence(fact, dice=dice), *sums], " ")


def gather(table: Table, steps: Iterable[Step], dice: bool, name: str) -> Chronicle:
    found: list[Encounter] = []
    now = Encounter(1, 1)
    for step in steps:
        before: Fact | None = None
        for number, fact in narration.dated(step):
            if fact.event in ("scene", "start") and fact.text:
                now.scene = fact.text
            if fact.event == "start":
                now.started, now.story, now.battle = True, fact.number, not fact.outcome
            if fact.event == "cast-list" or (fact.event == "add" and number):
                now.cast[fact.who] = fact.text
            if _told(fact, number > 0, dice):
                # What follows an encounter's end in the same breath still belongs to it.
                closing = not now.moments and fact.event in CLOSING
                home, when = (found[-1], 0) if closing and found else (now, number)
                when = 0 if fact.event == "end" else when
                rolled = before and before.rolls and not _told(before, True, dice)
                cause = before if rolled and fact.event in (*DEEDS, "fate", "spectacular") else None
                home.moments.append(
                    Moment(when, fact, _line(fact, before, dice, now.battle), cause)
                )
            if fact.event == "end" or (fact.event == "end-story" and now.moments):
                found.append(now)
                now = Encounter(now.story, now.number + now.started)
            if fact.event == "end-story":
                now.story, now.number = fact.number + 1, 1
            before = fact
    if now.moments or now.started:
        found.append(now)
    return Chronicle(table.title or name, game_of(table).title, table, found, dice)
