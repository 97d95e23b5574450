"""The bestiary, the grimoire and the tables: ours, overlaid by the Sultan's own."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from djinn_rules.games import GAMES, Game, game_of
from djinn_rules.quests import MANNERS
from djinn_rules.refusal import Refusal, quoted, way_out
from djinn_rules.roster import Named
from djinn_rules.swordplay.model import Spell
from djinn_rules.table import FOES, Table
from djinn_rules.values import NAME, Letters, fold, read_word
from djinn_saves import disk, folder, rosters, spreadsheet
from djinn_saves.converter import read

DATA = Path(__file__).parent / "data"
ENTRY = Letters(1, 500)
V = TypeVar("V")


class Beast(NamedTuple):
    name: str
    about: str
    suits: tuple[str, ...]  # The sorts of solo quest in which it turns up.
    who: Any
    own: bool


def parse_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = spreadsheet.decode(disk.read_bytes(path, 5 * disk.MB))
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{error}.") from None


@lru_cache(maxsize=16)
def _parsed(path: Path, _version: tuple[int, int]) -> dict[str, Any]:
    return parse_toml(path)


def _gather(name: str, take: Callable[[dict[str, Any], bool], dict[str, V]]) -> dict[str, V]:
    found: dict[str, V] = {}
    for path in (DATA / name, folder.home() / name):
        if path.is_file():
            facts = path.stat()
            try:
                found |= take(
                    _parsed(path, (facts.st_mtime_ns, facts.st_size)), path.parent != DATA
                )
            except Refusal as error:
                raise Refusal(f"Cannot read {path}: {error}") from None
    return found


def _group(value: Any, place: str) -> dict[str, Any]:
    return {fold(key): item for key, item in read(value, dict[str, Any], place).items()}


def _pick(entries: dict[str, V], name: str, what: str) -> V:
    return entries[read_word(name, entries, what)]


def _spell(name: str, fields: Any) -> Spell:
    if "," in name:
        raise Refusal(f"at {name}: a spell's name cannot hold a comma.")
    return read(_group(fields, name) | {"name": name.strip().capitalize()}, Spell, name)


def grimoire() -> dict[str, Spell]:
    return _gather("grimoire.toml", lambda data, _: {fold(k): _spell(k, data[k]) for k in data})


def spell(name: str) -> Spell:
    try:
        return _pick(grimoire(), name, "spell")
    except Refusal as error:
        raise Refusal(str(error), "spells") from None


def _beast(game: Game, name: str, entry: Any, own: bool) -> Beast:
    place = f"{game.name}.{name}"
    fields = _group(entry, place)
    about = read(fields.pop("about", ""), str, f"{place} > about")
    suits = read(fields.pop("suits", ["battle"]), tuple[str, ...], f"{place} > suits")
    values = {"side": FOES} | {key: rosters.cell(value) for key, value in fields.items()}
    kind = values.pop("kind", "dragon" if game.name == "djinn" else "monster")
    try:
        title = NAME.check(name, "name")[:1].upper() + name[1:]
        who = game.create(title, kind, values, spell, False)
        suits = tuple(read_word(sort, MANNERS[game.name], "sort of quest") for sort in suits)
    except Refusal as error:
        raise Refusal(f"at {place}: {error}") from None
    return Beast(name, about, suits, who, own)


def bestiary(game: Game) -> dict[str, Beast]:
    def take(data: dict[str, Any], own: bool) -> dict[str, Beast]:
        games = _group(data, "")
        for stray in games.keys() - GAMES.keys():
            raise Refusal(f"there is no game {quoted(stray)}. {way_out(stray, GAMES)}")
        entries = _group(games.get(game.name, {}), game.name)
        return {name: _beast(game, name, entry, own) for name, entry in entries.items()}

    return _gather("bestiary.toml", take)


def matching(game: Game, words: str) -> list[Beast]:
    beasts = bestiary(game).values()
    return [b for b in beasts if all(w in fold(f"{b.name} {b.about}") for w in fold(words).split())]


def keep_beast(table: Table[Any], who: Any) -> Path:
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


def _entries(name: str, entries: Any) -> tuple[str, ...]:
    lines = read(entries, tuple[str, ...], name)
    if not lines:
        raise Refusal(f"at {name}: a table needs at least one entry.")
    return tuple(ENTRY.check(line, f"an entry of {name}") for line in lines)


@lru_cache(maxsize=2)
def _tables(_own: Path, _version: int) -> dict[str, tuple[str, ...]]:
    return _gather(
        "tables.toml", lambda d, _: {k: _entries(k, v) for k, v in _group(d, "").items()}
    )


def tables() -> dict[str, tuple[str, ...]]:
    """Cached whole, since every scratch draws from them."""
    own = folder.home() / "tables.toml"
    return _tables(own, own.stat().st_mtime_ns if own.is_file() else 0)
