"""The register of games."""

from collections.abc import Mapping
from typing import cast

from attrs import evolve

from djinn_rules.core.combatant import C, Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import T, Table
from djinn_rules.core.values import NAME, read_word, spell_out, with_fields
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
    known = game_of(table).rules
    typed = ((known[read_word(name, known, "key")], text) for name, text in values.items())
    fields = {rule.field: rule.read(text) for rule, text in typed}
    return evolve(table, rules=with_fields(table.rules, fields))


def rules_of(table: Table) -> dict[str, str]:
    """Each table rule as it would be typed."""
    rules = game_of(table).rules.values()
    return {rule.name: spell_out(getattr(table.rules, rule.field)) for rule in rules}


def modelled_on(
    game: Ruleset, model: Combatant, name: str, values: Mapping[str, str], grimoire: Grimoire
) -> Combatant:
    """Someone like a bestiary's entry, but for their name and any typed `values`."""
    who = evolve(model, name=NAME.check(name.strip(), "name"))
    scratchpad = Play(game.table(everyone=(who,)))
    if values:
        game.characters.correct(scratchpad, who, values, grimoire)
    return scratchpad.table.characters[0]
