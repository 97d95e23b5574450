"""The register of each game's commands."""

from collections.abc import Mapping
from functools import cache
from typing import cast

from djinn_rules.core.refusal import Refusal, listing, quoted, way_out
from djinn_rules.core.table import Table
from djinn_rules.core.values import fold
from djinn_rules.games import GAMES, game_of
from djinn_tui.commands.language.command import COMMANDS, Command
from djinn_tui.commands.verbs import (
    amend,
    characters,
    djinn,
    house,
    importing,
    improvising,
    journal,
    plans,
    quests,
    revealing,
    sagas,
    solo,
    swordplay,
    table,
    tales,
    timers,
)
from djinn_tui.commands.verbs.game_commands import GameCommands

# Each is given only its own game's tables and characters.
GAME_COMMANDS = {
    "djinn": cast(GameCommands, djinn.DjinnCommands()),
    "swordplay": cast(GameCommands, swordplay.SwordCommands()),
}

# The modules that declare commands, in the order of the help and the manual.
SHARED = (
    characters,
    improvising,
    table,
    journal,
    solo,
    importing,
    timers,
    revealing,
    plans,
    tales,
    quests,
    sagas,
    amend,
)
OWN = {"djinn": (djinn,), "swordplay": (swordplay, house)}


def game_commands(table: Table) -> GameCommands:
    return GAME_COMMANDS[table.game]


def every_command() -> list[type[Command]]:
    both = (entry for game in GAME_COMMANDS for entry in commands_of(game).values())
    return list(dict.fromkeys(both))


@cache
def commands_of(game: str) -> Mapping[str, type[Command]]:
    """The shared commands by their verbs, and then the game's own."""
    modules = [module.__name__ for module in (*SHARED, *OWN[game])]
    return {each.verb: each for name in modules for each in COMMANDS if each.__module__ == name}


def named(verb: str, table: Table) -> type[Command]:
    known, verb = commands_of(table.game), fold(verb)
    if verb in known:
        return known[verb]
    if verb == "help":
        raise Refusal(f"The commands are {listing(known, most=99)}.")
    if not verb:
        raise Refusal("The command is empty. Try one such as: next.")
    for other in every_command():
        if other.verb == verb and other.game:
            owner = GAMES[other.game].title
            raise Refusal(f"{verb} belongs to {owner}, and this game is {game_of(table).title}.")
    raise Refusal(f"There is no command {quoted(verb)}. {way_out(verb, known)}")
