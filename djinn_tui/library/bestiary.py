"""Ready-made foes."""

from pathlib import Path
from typing import NamedTuple

from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.roster import Named
from djinn_rules.core.table import FOES, Combatant, Table
from djinn_rules.core.values import NAME, fold, read_word, spell_out
from djinn_rules.games import GAMES, game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves import disk, folder, spreadsheet
from djinn_saves.converter import Json, read
from djinn_tui.library.files import gather, group
from djinn_tui.library.grimoire import spell


class Beast(NamedTuple):
    name: str
    about: str
    suits: tuple[str, ...]  # The sorts of solo quest in which it turns up.
    who: Combatant
    own: bool


def _beast(game: Ruleset, name: str, entry: Json, own: bool) -> Beast:
    place = f"{game.name}.{name}"
    fields = group(entry, place)
    about = read(fields.pop("about", ""), str, f"{place} > about")
    suits = read(fields.pop("suits", ["battle"]), tuple[str, ...], f"{place} > suits")
    values = {"side": FOES} | {key: spell_out(value) for key, value in fields.items()}
    kind = values.pop("kind", game.beast)
    try:
        title = NAME.check(name, "name")[:1].upper() + name[1:]
        who = game.create(title, kind, values, spell, False)
        suits = tuple(read_word(sort, game.quests, "sort of quest") for sort in suits)
    except Refusal as error:
        raise Refusal(f"at {place}: {error}") from None
    return Beast(name, about, suits, who, own)


def bestiary(game: Ruleset) -> dict[str, Beast]:
    def take(data: dict[str, Json], own: bool) -> dict[str, Beast]:
        games = group(data, "")
        for stray in games.keys() - GAMES.keys():
            raise Refusal(f"there is no game {quoted(stray)}. {way_out(stray, GAMES)}")
        entries = group(games.get(game.name, {}), game.name)
        return {name: _beast(game, name, entry, own) for name, entry in entries.items()}

    return gather("bestiary.toml", take)


def matching(game: Ruleset, words: str) -> list[Beast]:
    beasts = bestiary(game).values()
    return [b for b in beasts if all(w in fold(f"{b.name} {b.about}") for w in fold(words).split())]


def keep_beast(table: Table, who: Combatant) -> Path:
    """Write a character into the Sultan's own bestiary, leaving the rest of it as it is."""
    import tomlkit

    game = game_of(table)
    bestiary(game)  # Refuses a file that cannot be read, which must not be overwritten.
    path = folder.made(folder.home()) / "bestiary.toml"
    document = tomlkit.parse(spreadsheet.decode(path.read_bytes()) if path.exists() else "")
    keys = (key for key in game.keys_of(who.kind) if key not in ("side", "hidden", "auto"))
    entry = {key: _plain(who.stats.get(key) or getattr(who, key)) for key in ("kind", *keys)}
    document.setdefault(game.name, tomlkit.table(is_super_table=True))[fold(who.name)] = entry
    try:
        disk.write_atomically(path, [tomlkit.dumps(document).encode()])
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {disk.cause(error)}.") from None
    return path


def _plain(value: str | int | tuple[Named, ...]) -> str | int | list[str]:
    return [fold(item.name) for item in value] if isinstance(value, tuple) else value
