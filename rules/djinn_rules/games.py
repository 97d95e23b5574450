"""The register of games."""

from collections.abc import Mapping
from typing import cast

from attrs import evolve

from djinn_rules.core.table import C, T, Table
from djinn_rules.core.values import read_fields, with_fields
from djinn_rules.djinn.ruleset import DJINN
from djinn_rules.ruleset import Ruleset
from djinn_rules.swordplay.ruleset import SWORDPLAY


def _entered(game: Ruleset[T, C]) -> Ruleset:
    """Forget a game's own types. That is safe, as `game_of` pairs it only with its own tables."""
    return cast(Ruleset, game)


GAMES = {game.name: game for game in (_entered(DJINN), _entered(SWORDPLAY))}


def game_of(table: Table) -> Ruleset:
    return GAMES[table.game]


def with_rules(table: T, values: Mapping[str, str]) -> T:
    fields = read_fields(type(table.rules), values, game_of(table).rules)
    return evolve(table, rules=with_fields(table.rules, fields))


def rules_of(table: Table) -> dict[str, str]:
    return {name: getattr(table.rules, name.replace("-", "_")) for name in game_of(table).rules}
