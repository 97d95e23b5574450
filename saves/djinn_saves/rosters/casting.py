"""A roster's rows as a whole cast: their game, their sides, and all that was guessed on the way."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from attrs import define, field

from djinn_rules.core.refusal import Refusal, listing, plural, quoted
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import fold, read_word
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.rosters import sides
from djinn_saves.rosters.cells import Arrival, Maker, ModelsOf, Slip
from djinn_saves.rosters.rows import RosterRow

MOST_NAMED = 20  # Different values that were left out.


class Unknown(NamedTuple):
    """A value that the Sultan can be asked about, once for all the cells that hold it."""

    key: str
    text: str
    options: tuple[str, ...]


def other_side(side: str) -> str:
    return FOES if side == HEROES else HEROES


def _game_of(rows: Sequence[RosterRow], into: Ruleset) -> Ruleset:
    """By its stats, or else by its kinds. Rows that give neither are of the game in play."""
    filled = {key for row in rows for key in row.cells if row.given(key)}
    by_stats = [game for game in GAMES.values() if filled.intersection(game.stats)]
    kinds = {fold(row.given("kind")) for row in rows}
    by_kinds = [game for game in GAMES.values() if kinds <= set(game.kinds)]
    for fits in (by_stats, by_kinds):
        if len(fits) == 1:
            return fits[0]
    if by_stats or kinds == {""}:
        raise Refusal("its game is unclear. Give the five elements, or the characteristics.")
    return into


@define
class Casting:
    """One import. It adds to `warnings`, and keeps the values that it could not read."""

    into: Ruleset
    grimoire: Grimoire
    bestiary: ModelsOf
    warnings: list[str]
    unknown: list[Unknown] = field(factory=list)
    makers: dict[int, Maker] = field(factory=dict)  # For each of the sheet's tables.

    def of(
        self, rows: list[RosterRow], answers: Sequence[str], switched: Collection[int]
    ) -> list[tuple[Ruleset, Arrival]]:
        for table, own in groupby(rows, lambda row: row.table):
            game = _game_of(list(own), self.into)
            self.makers[table] = Maker(game, self.grimoire, self.bestiary)
        trial = deepcopy(rows)
        self.unknown = self._unknown(trial, self._made(trial, []))
        self._answer(rows, trial, answers)
        arrivals = self._made(rows, self.warnings)
        for at in (at for at in range(len(rows)) if at + 1 in switched):
            rows[at].cells["side"] = other_side(arrivals[at].who.side)
            arrivals[at] = self.makers[rows[at].table].arrival(rows[at])
            self.warnings.append(
                f"You put {arrivals[at].who.name} with the {rows[at].cells['side']}."
            )
        self._name_slips(rows, arrivals)
        arrivals = self._with_blanks_named(rows, arrivals)
        sides = list(dict.fromkeys(each.who.side for each in arrivals))
        if set(sides) - {HEROES, FOES}:
            sides_are = f"These are on {listing(map(quoted, sides))}."
            self.warnings.append(f"Each side fights all others. {sides_are}")
        return [(self.makers[r.table].game, each) for r, each in zip(rows, arrivals, strict=True)]

    def _made(self, rows: Sequence[RosterRow], warnings: list[str]) -> list[Arrival]:
        """The rows as characters, less any doubtful column that proves to hold something else."""
        for row in rows:
            self.makers[row.table].move_side_out_of_kind(row)
        sides.settle(rows, lambda row: self.makers[row.table].side_by_kind(row), warnings)
        for row in rows:
            for key, _, cause in self.makers[row.table].arrival(row).slips:
                if key in row.doubtful:
                    place = f"{row.place}, {row.columns[key]}"
                    warnings.append(f"The whole column is left out because of {place}: {cause}")
                    for other in (other for other in rows if other.table == row.table):
                        other.cells.pop(key, None)
        return [self.makers[row.table].arrival(row) for row in rows]

    def _unknown(self, rows: Sequence[RosterRow], arrivals: Sequence[Arrival]) -> list[Unknown]:
        found: dict[tuple[str, str], Unknown] = {}
        for row, each in zip(rows, arrivals, strict=True):
            values = [(slip.key, slip.text) for slip in each.slips]
            if each.who.side not in (HEROES, FOES) and not sides.is_exported(row):
                values.append(("side", row.cells.get("side") or each.who.side))
            for key, text in values:
                if options := self.makers[row.table].options(key):
                    found.setdefault((key, fold(text)), Unknown(key, text, options))
        return list(found.values())

    def _answer(
        self, rows: Sequence[RosterRow], trial: Sequence[RosterRow], answers: Sequence[str]
    ) -> None:
        """`trial` has the same rows with their sides filled in."""
        if len(answers) > len(self.unknown):
            raise Refusal(f"it has {plural(len(self.unknown), 'unknown value')} to answer for.")
        for (key, text, options), answer in zip(self.unknown, answers, strict=False):
            if answer:
                meant = read_word(answer, options, key)
                self.warnings.append(f"{key.capitalize()} {quoted(text)} is taken as {meant}.")
                for row, tried in zip(rows, trial, strict=True):
                    if fold(tried.cells.get(key, "")) == fold(text):
                        row.cells[key] = meant

    def _name_slips(self, rows: Sequence[RosterRow], arrivals: Sequence[Arrival]) -> None:
        places: defaultdict[Slip, list[RosterRow]] = defaultdict(list)
        for row, each in zip(rows, arrivals, strict=True):
            for slip in each.slips:
                places[slip].append(row)
        for slip, own in list(places.items())[:MOST_NAMED]:
            where = f"{listing((row.place for row in own), most=4)}, {own[0].columns[slip.key]}"
            self.warnings.append(f"{quoted(slip.text)} is left out of {where}: {slip.cause}")
        if (more := len(places) - MOST_NAMED) > 0:
            self.warnings.append(f"So are {plural(more, 'other value')} that could not be read.")

    def _with_blanks_named(
        self, rows: Sequence[RosterRow], arrivals: Sequence[Arrival]
    ) -> list[Arrival]:
        blank: list[str] = []
        absent: dict[str, None] = {}
        marked, unstated = [], ""
        for row, each in zip(rows, arrivals, strict=True):
            maker = self.makers[row.table]
            game = maker.game
            if game.unstated and not maker.is_from_bestiary(row):
                own = [stat for stat in game.stats if stat in row.cells and not row.given(stat)]
                blank += (f"{stat} in {row.place}" for stat in own)
                absent |= {s: None for s in game.stats if s not in row.cells and row.has_unknown}
                each = each._replace(guesses=(*each.guesses, *(f"{stat} blank" for stat in own)))
                unstated = game.unstated
            marked.append(each)
        if blank:
            self.warnings.append(f"Left blank, and taken as {unstated}: {listing(blank, most=6)}.")
        if absent:
            self.warnings.append(f"Not given, and taken as {unstated}: {listing(absent)}.")
        return marked
