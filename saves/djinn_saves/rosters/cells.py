"""One row's cells as a character. An optional cell that cannot be read is left out, and named."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve, frozen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, way_out
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import COUNT, NO, YES, choices, fold, hint_of, read_flag, read_number
from djinn_rules.games import modelled_on
from djinn_rules.ruleset import Ruleset
from djinn_saves.rosters import condition_cells
from djinn_saves.rosters.headings import columns_of
from djinn_saves.rosters.rows import RosterRow, side_in, side_of

WEAPONS = {"none": "unarmed", "fists": "unarmed", "scimitar": "sword", "sabre": "sword"}

ModelsOf = Callable[[Ruleset], Mapping[str, Combatant]]


class Slip(NamedTuple):
    """A cell that was left out."""

    key: str
    text: str
    cause: str


class Arrival(NamedTuple):
    """Someone whom a roster would bring."""

    who: Combatant
    number: int = 1  # How many like them.
    guesses: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()
    remark: str = ""  # That they were converted, or are off the point budget.


@frozen
class Maker:
    """Makes one game's characters from rows."""

    game: Ruleset
    grimoire: Grimoire
    bestiary: ModelsOf  # It is read only if a kind is none of the game's own.

    def _beast(self, kind: str) -> Combatant | None:
        return None if kind in ("", *self.game.kinds) else self.bestiary(self.game).get(kind)

    def is_from_bestiary(self, row: RosterRow) -> bool:
        return self._beast(fold(row.given("kind"))) is not None

    def move_side_out_of_kind(self, row: RosterRow) -> None:
        kind = fold(row.given("kind"))
        if side_of(kind) and kind not in self.game.kinds and not self._beast(kind):
            word = row.cells.pop("kind")
            row.cells["side"] = row.cells.get("side") or word

    def side_by_kind(self, row: RosterRow) -> str | None:
        """Only the kind hero puts anyone among the heroes. None is for a kind that is unknown."""
        kind = fold(row.given("kind"))
        if beast := self._beast(kind):
            return beast.side
        if kind not in self.game.kinds:
            return None if kind else ""
        return side_of(kind) or (FOES if kind == self.game.beast else "")

    def options(self, key: str) -> tuple[str, ...]:
        """What an unknown value in that column may have meant."""
        if key in ("kind", "side"):
            return tuple(self.game.kinds) if key == "kind" else (HEROES, FOES)
        with suppress(KeyError):
            flag = hint_of(self.game.character, key) is bool
            return ("yes", "no") if flag else choices(self.game.character, key)
        return ()

    def _values(self, row: RosterRow) -> dict[str, str]:
        own = (*columns_of(self.game), *self.game.aliases)
        keys = (key for key in own if key not in ("name", "kind") and row.given(key))
        values = {key: row.cells[key] for key in keys}
        if side := row.cells.get("side"):
            values["side"] = side  # Even "-" is a word.
        if fold(values.get("wish", "")) in ("0", "0.0", "none"):
            del values["wish"]
        if fold(values.get("armour", "")) in YES + NO:
            values["armour"] = "sound" if fold(values["armour"]) in YES else "none"
        if "weapon" in values:
            values["weapon"] = WEAPONS.get(fold(values["weapon"]), values["weapon"])
        return values

    def _of_kind(self, name: str, kind: str, values: Mapping[str, str]) -> Combatant:
        """A sheet may fill in a limit that the kind has anyway."""
        characters = self.game.characters
        fixed = [key for key in ("limit", "actions") if key not in characters.keys_of(kind)]
        free = {key: text for key, text in values.items() if key not in fixed}
        who = characters.create(name, kind, free, self.grimoire, True)
        for key in fixed:
            if key in values and not re.fullmatch(rf"{getattr(who, key)}([.,]0+)?", values[key]):
                characters.create(name, kind, values, self.grimoire, True)  # Says why not.
        return who

    def _create(self, row: RosterRow, kind: str, given: Mapping[str, str]) -> Combatant:
        game, name, values = self.game, row.cells.get("name", ""), dict(given)
        conditions = values.pop("conditions", "")
        benched = read_flag(values.pop("benched", "no"), "benched")
        if values.get(game.harm, "0") != "0" and "status" not in row.cells:
            raise Refusal(
                f"{game.harm} could be those taken or the most they can take. Call the column "
                "limit, or add a status column to mean those taken."
            )
        if fold(values.get("status", "")) == "defeated":
            raise Refusal("their fate is still owed. Write slain, wounded or disarmed.")
        if beast := self._beast(kind):
            who = modelled_on(game, beast, name or beast.name, values, self.grimoire)
        else:
            who = self._of_kind(name, kind or game.characters.likely_kind(values), values)
        return evolve(who, conditions=condition_cells.parse(conditions, who), benched=benched)

    def _with_what_reads(self, row: RosterRow, kind: str, slips: list[Slip]) -> Combatant:
        """A stat is never left out, since that would make someone else of them."""
        values = self._values(row)
        with suppress(Refusal):
            return self._create(row, kind, values)
        own = self.game.characters.keys_of(kind) if kind in self.game.kinds else values
        kept = {key: text for key, text in values.items() if key in self.game.stats and key in own}
        try:
            who = self._create(row, kind, kept)
        except Refusal as error:
            column = row.columns.get(error.key)
            raise Refusal(f"{row.place}{f', {column}' if column else ''}: {error}") from None
        for key in [key for key in values if key not in kept]:
            try:
                who = self._create(row, kind, kept | {key: values[key]})
                kept[key] = values[key]
            except Refusal as error:
                slips.append(Slip(key, row.cells[key], str(error)))
        return who

    def arrival(self, row: RosterRow) -> Arrival:
        if row.fault:
            raise Refusal(row.fault)
        kind, number, slips = fold(row.given("kind")), 1, list[Slip]()
        if self.side_by_kind(row) is None:
            hint = way_out(kind, [*self.game.kinds, *self.bestiary(self.game)])
            slips.append(Slip("kind", row.cells["kind"], f"There is no such kind. {hint}"))
            kind = ""
        who = self._with_what_reads(row, kind, slips)
        try:
            number = read_number(row.given("count").strip("x× ") or "1", "count", COUNT)
        except Refusal as error:
            slips.append(Slip("count", row.cells["count"], str(error)))
        guesses = ("side guessed",) if row.side_guess and not side_in(row.label) else ()
        return Arrival(who, number, guesses, tuple(slips))
