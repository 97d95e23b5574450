"""The register of games."""

from collections.abc import Mapping
from typing import cast

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import C, Combatant, T, Table
from djinn_rules.core.values import NAME, read_fields, with_fields
from djinn_rules.djinn.ruleset import DJINN
from djinn_rules.ruleset import Ruleset
from djinn_rules.swordplay.ruleset import SWORDPLAY


def _entered(game: Ruleset[T, C]) -> Ruleset:
    """Forget a game's own types. That is safe, as `game_of` pairs it only with its own tables."""
    return cast(Ruleset, game)


GAMES = {"djinn": _entered(DJINN), "swordplay": _entered(SWORDPLAY)}


def game_of(table: Table) -> Ruleset:
    return GAMES[table.game]


def with_rules(table: T, values: Mapping[str, str]) -> T:
    fields = read_fields(type(table.rules), values, game_of(table).rules)
    return evolve(table, rules=with_fields(table.rules, fields))


def rules_of(table: Table) -> dict[str, str]:
    return {name: getattr(table.rules, name.replace("-", "_")) for name in game_of(table).rules}


def modelled_on(
    game: Ruleset, model: Combatant, name: str, values: Mapping[str, str], grimoire: Grimoire
) -> Combatant:
    """Someone like a bestiary's entry, but for their name and any typed `values`."""
    who = evolve(model, name=NAME.check(name.strip(), "name"))
    scratchpad = Play(game.table(everyone=(who,)))
    if values:
        game.characters.correct(scratchpad, who, values, grimoire)
    return scratchpad.table.characters[0]
