"""Ready-made foes."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomlkit

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, listing, quoted, way_out
from djinn_rules.core.table import FOES, Table
from djinn_rules.core.values import NAME, fold, loosely, read_word, spell_out
from djinn_rules.games import GAMES, game_of
from djinn_rules.ruleset import Ruleset
from djinn_saves.converter import Json, read
from djinn_saves.storage import disk, folder
from djinn_tui.library.files import LARGEST, gather, group, pairs, parse_text, read_text
from djinn_tui.library.grimoire import spell


class Beast(NamedTuple):
    """One entry of the bestiary."""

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
        who = game.characters.create(title, kind, values, spell, False)
        suits = tuple(read_word(sort, game.quests, "sort of quest") for sort in suits)
    except Refusal as error:
        raise Refusal(f"at {place}: {error}") from None
    return Beast(name, about, suits, who, own)


def _take(game: Ruleset, data: dict[str, Json], own: bool) -> dict[str, Beast]:
    """[Swordplay.marid] and [swordplay.Marid] may share a file, and neither hides the other."""
    entries: list[tuple[str, Json]] = []
    for title, section in pairs(data, ""):
        if title not in GAMES:
            raise Refusal(f"there is no game {quoted(title)}. {way_out(title, GAMES)}")
        entries += pairs(section, title) if title == game.name else []
    latest = dict(entries)
    for name, entry in entries:
        if latest[name] is not entry:
            latest[next(f"{name} {n}" for n in count(2) if f"{name} {n}" not in latest)] = entry
    return {name: _beast(game, name, entry, own) for name, entry in latest.items()}


def bestiary(game: Ruleset) -> dict[str, Beast]:
    return gather("bestiary.toml", partial(_take, game))


def matching(game: Ruleset, words: str) -> list[Beast]:
    beasts = bestiary(game).values()
    wanted = loosely(words).split()
    return [b for b in beasts if all(word in loosely(f"{b.name} {b.about}") for word in wanted)]


class Addition(NamedTuple):
    """The Sultan's own bestiary with one more entry, ready to be written."""

    path: Path
    text: str

    def carry_out(self) -> None:
        folder.made(self.path.parent)
        backup = self.path.with_suffix(".toml.bak")
        try:
            disk.write_atomically(self.path.resolve(), [self.text.encode()], backup)
        except OSError as error:
            raise Refusal(f"Cannot write {self.path}: {disk.cause(error)}.") from None


def adding(table: Table, who: Combatant) -> tuple[str, Addition | None]:
    """A remark on what was there before, and what would put `who` at the end of the bestiary."""
    game, name = game_of(table), fold(who.name)
    known = bestiary(game).get(name)  # Refuses a file that cannot be read.
    path = folder.home() / "bestiary.toml"
    entry = _entry(game, who)
    if known and known.own:
        theirs = _entry(game, known.who)
        others = [
            f"{key} {spell_out(value) or 'none'}"
            for key, value in theirs.items()
            if entry.get(key) != value
        ]
        if not others:
            return "it was there already, just the same", None
        raise Refusal(
            f"{path} already has {name}, with {listing(others)}. "
            "Rename the character, or take that entry out first."
        )
    try:
        old = read_text(path) if path.exists() else ""
        added = tomlkit.dumps({game.name: {name: entry}})
        if old:
            added = ("\n" if old.endswith("\n") else "\n\n") + added
        text = old + (added.replace("\n", "\r\n") if "\r\n" in old else added)
        if len(text.encode()) > LARGEST:
            raise Refusal(f"it would pass the limit of {LARGEST / disk.MB:g} MB.")
        _take(game, parse_text(text), True)  # What could not be read back is never written.
    except Refusal as error:
        raise Refusal(f"Cannot add {name} to {path}, which is unchanged: {error}") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {disk.cause(error)}.") from None
    return f"in place of the built-in {name}" if known else "", Addition(path, text)


def _entry(game: Ruleset, who: Combatant) -> dict[str, str | int | list[str]]:
    keys = (
        key
        for key in game.characters.keys_of(who.kind)
        if key not in ("side", "hidden", "auto", "alias")
    )
    return {key: _plain(who.value_of(key)) for key in ("kind", *keys)}


def _plain(value: object) -> str | int | list[str]:
    if isinstance(value, tuple):
        return [fold(spell.name) for spell in value]
    return value if isinstance(value, int) else str(value)
