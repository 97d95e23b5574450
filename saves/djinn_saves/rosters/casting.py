"""A roster's rows as a whole cast: their game, their sides, and all that was guessed on the way."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import groupby

from attrs import define, evolve, field

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, listing, plural, quoted
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import fold, read_word
from djinn_rules.crossing import cross
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.rosters import sides
from djinn_saves.rosters.cells import Arrival, Maker, ModelsOf, Slip
from djinn_saves.rosters.headings import columns_of
from djinn_saves.rosters.rows import RosterRow, other_side, side_in
from djinn_saves.rosters.survey import Candidate, ImportRequest, Survey, Unknown

MAY_BE_SEVERAL = re.compile(r"\d+ \D+s|\D+\(\d+\)")  # Such as "2 Guards" and "Bandit (4)".
MOST_NAMED = 20  # Different values that were left out.


def converted(who: Combatant) -> Combatant:
    """One of either game as one of the other (B3)."""
    return evolve(cross(who), id=who.id, benched=who.benched, about=who.about)


def crossed(each: Arrival, game: Ruleset, into: Ruleset) -> Arrival:
    """One of `game` as they arrive in `into`, with what is to be said of that."""
    if game is into:
        return each._replace(remark=game.characters.off_budget(each.who))
    return each._replace(who=converted(each.who), remark=f"Converted from {game.title}.")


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
    """One import. It fills in the survey's candidates, unknown values and warnings."""

    into: Ruleset
    grimoire: Grimoire
    bestiary: ModelsOf
    request: ImportRequest
    survey: Survey
    makers: dict[int, Maker] = field(factory=dict)  # For each of the file's tables.

    def cast(self, rows: list[RosterRow]) -> None:
        for table, own in groupby(rows, lambda row: row.table):
            game = _game_of(list(own), self.into)
            self.makers[table] = Maker(game, self.grimoire, self.bestiary)
        trial = deepcopy(rows)
        self.survey.unknown = self._unknown(self._settled(trial, []))
        self._answer(rows, trial)
        listed = sorted(self._settled(rows, self.survey.warnings), key=lambda row: bool(row.seems))
        self.survey.candidates = [self._candidate(n, row) for n, row in enumerate(listed, 1)]
        pairs = zip(listed, self.survey.candidates, strict=True)
        self._name_guesses([(row, c.arrival) for row, c in pairs if c.arrival and c.is_taken])
        self._name_left_out(rows, listed)

    def _tried(self, row: RosterRow) -> Arrival | None:
        with suppress(Refusal):
            return self.makers[row.table].arrival(row)
        return None

    def _settled(self, rows: Sequence[RosterRow], warnings: list[str]) -> list[RosterRow]:
        """The rows with their sides, less labels and any column that holds something else."""
        rows = [row for row in rows if not row.is_label]
        for row in rows:
            self.makers[row.table].move_side_out_of_kind(row)
        sides.settle(rows, lambda row: self.makers[row.table].side_by_kind(row), warnings)
        for row in (row for row in rows if not row.seems and row.doubtful & row.filled.keys()):
            for key, _, cause in each.slips if (each := self._tried(row)) else ():
                if key in row.doubtful:
                    place = f"{row.place}, {row.columns[key]}"
                    warnings.append(f"The whole column is left out because of {place}: {cause}")
                    for other in (other for other in rows if other.table == row.table):
                        other.cells.pop(key, None)
        return rows

    def _unknown(self, rows: Sequence[RosterRow]) -> list[Unknown]:
        found: dict[tuple[str, str], Unknown] = {}
        for row in rows:
            if row.seems or not (each := self._tried(row)):
                continue
            values = [(slip.key, slip.text) for slip in each.slips]
            if each.who.side not in (HEROES, FOES) and not sides.is_exported(row):
                values.append(("side", row.cells.get("side") or each.who.side))
            for key, text in values:
                if options := self.makers[row.table].options(key):
                    found.setdefault((key, fold(text)), Unknown(key, text, options))
        return list(found.values())

    def _answer(self, rows: Sequence[RosterRow], trial: Sequence[RosterRow]) -> None:
        """`trial` has the same rows with their sides filled in."""
        unknown, answers = self.survey.unknown, self.request.answers
        if len(answers) > len(unknown):
            raise Refusal(f"it has {plural(len(unknown), 'unknown value')} to answer for.")
        for (key, text, options), answer in zip(unknown, answers, strict=False):
            if answer:
                meant = read_word(answer, options, key)
                self._warn(f"{key.capitalize()} {quoted(text)} is taken as {meant}.")
                for row, tried in zip(rows, trial, strict=True):
                    if fold(tried.cells.get(key, "")) == fold(text):
                        row.cells[key] = meant

    def _candidate(self, number: int, row: RosterRow) -> Candidate:
        maker, request = self.makers[row.table], self.request
        is_taken = number not in request.skipped and (not row.seems or number in request.kept)
        cause = row.seems and f"{row.place} ({quoted(row.title)}) seems to be {row.seems}."
        try:
            each = maker.arrival(row)
        except Refusal as error:
            if not row.seems and not is_taken:
                self._warn(f"You left out {error}")
            cause = cause if cause and not is_taken else str(error)
            return Candidate(row.title, None, False, cause, must_be_settled=is_taken)
        if number in request.switched:
            row.cells["side"], row.side_guess = other_side(each.who.side), ""
            each = maker.arrival(row)
            self._warn(f"You put {each.who.name} with the {each.who.side}.")
        blanks = (f"{stat} blank" for stat in self._unstated(row) if stat in row.cells)
        each = crossed(each._replace(guesses=(*each.guesses, *blanks)), maker.game, self.into)
        is_open = row.is_unclear and number not in (*request.skipped, *request.kept)
        return Candidate(row.title, each, is_taken, cause, is_open)

    def _unstated(self, row: RosterRow) -> list[str]:
        """The stats for which the game's own default stands in."""
        maker = self.makers[row.table]
        has_defaults = maker.game.unstated and not maker.is_from_bestiary(row)
        return [stat for stat in maker.game.stats if has_defaults and not row.given(stat)]

    def _warn(self, warning: str) -> None:
        self.survey.warnings.append(warning)

    def _name_guesses(self, taken: Sequence[tuple[RosterRow, Arrival]]) -> None:
        guessed: defaultdict[str, list[str]] = defaultdict(list)  # Whom or what each is about.
        slips: defaultdict[Slip, list[RosterRow]] = defaultdict(list)
        for row, each in taken:
            game = self.makers[row.table].game
            default = game.unstated
            for key in sorted(row.filled.keys() - {*columns_of(game), *game.aliases, "count"}):
                guessed[f"Left out, since {game.title} has no such thing"].append(key)
            if MAY_BE_SEVERAL.fullmatch(row.title) and not row.given("count"):
                guessed["Taken as one each, for want of a count column"].append(each.who.name)
            if row.side_guess:
                guessed[row.side_guess].append(each.who.name)
            for stat in self._unstated(row):
                if stat in row.cells:
                    guessed[f"Left blank, and taken as {default}"].append(f"{stat} in {row.place}")
                elif row.has_unknown:
                    guessed[f"Not given, and taken as {default}"].append(stat)
            for slip in each.slips:
                slips[slip].append(row)
        for guess, names in guessed.items():
            self._warn(f"{guess}: {listing(dict.fromkeys(names), most=6)}.")
        for slip, own in list(slips.items())[:MOST_NAMED]:
            where = f"{listing((row.place for row in own), most=4)}, {own[0].columns[slip.key]}"
            self._warn(f"{quoted(slip.text)} is left out of {where}: {slip.cause}")
        if (more := len(slips) - MOST_NAMED) > 0:
            self._warn(f"So are {plural(more, 'other value')} that could not be read.")
        all_sides = dict.fromkeys(each.who.side for _, each in taken)
        if all_sides.keys() - {HEROES, FOES}:
            self._warn(
                f"Each side fights all others. These are on {listing(map(quoted, all_sides))}."
            )

    def _name_left_out(self, rows: Sequence[RosterRow], listed: Sequence[RosterRow]) -> None:
        said = (*self.request.kept, *self.request.skipped)
        # A label that gives a side is told of with those whom it heads.
        used = {row.label for row in listed if row.is_by_label}
        left_out = [r for r in rows if r.is_label and not side_in(r.title) and r.title not in used]
        cure = ""
        for number, row in enumerate(listed, 1):
            if row.seems and number not in said:
                left_out.append(row)
                if not cure and self.survey.candidates[number - 1].arrival:
                    cure = f" If {quoted(row.title)} is a character, add keep={number}."
        if places := [f"{row.place} ({quoted(row.title)})" for row in left_out]:
            told = f"Left out, as a total or a lone label: {listing(places, most=6)}."
            self.survey.left_out.append(told + cure)
