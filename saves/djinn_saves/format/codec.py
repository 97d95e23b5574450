"""A save to bytes and back. docs/files.md describes the format."""

import json

from attrs import evolve, frozen

from djinn_rules.core.refusal import Refusal, quoted, way_out
from djinn_rules.core.table import Table
from djinn_rules.core.values import Count, with_fields
from djinn_rules.games import GAMES
from djinn_saves import jsontext
from djinn_saves.converter import Json, read, shown, write
from djinn_saves.format import changes, early_names, layout, soundness
from djinn_saves.format.history import Step, Steps
from djinn_saves.format.save import Draft, Save
from djinn_saves.legacy import migrations

HISTORY = b',\n"history": [\n'
FUTURE = b'\n],\n"future": [\n'
END = b"\n]\n}\n"
LISTS = ("characters", "bench", "countdowns", "prepared")  # Written an item to a line.
LEADING = ("id", "name", "kind")  # A person looks for these first in a character's line.


@frozen(kw_only=True)
class Document:
    format: int
    revision: Count = 0
    game: str
    table: dict[str, Json]
    draft: Draft | None = None
    archives: Count = 0
    undone: tuple[tuple[int, int], ...] = ()
    checksums: tuple[int, ...] = ()  # Of history and future as written, so they can go unparsed.
    history: tuple[Json, ...] = ()
    future: tuple[Json, ...] = ()


def _text(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False)


def _line(record: object) -> str:
    data = write(record)
    data.pop("benched", None)  # The list that a character stands in says so.
    return "\n    " + _text({key: data[key] for key in LEADING if key in data} | data)


class Encoder:
    """Remembers the line of each character, countdown and plan, since a step changes few."""

    def __init__(self) -> None:
        self.lines: dict[int, tuple[object, str]] = {}  # By the identity of the record kept here.

    def encode(self, save: Save) -> list[bytes | bytearray]:
        table = layout.laid_out(save.table)
        bare = with_fields(table, dict.fromkeys(LISTS, ()))
        fields = {key: _text(value) for key, value in write(bare).items()}
        known, self.lines = self.lines, {}
        for key in LISTS:
            items = getattr(table, key)
            for item in items:
                self.lines[id(item)] = known.get(id(item)) or (item, _line(item))
            if items or key in fields:
                fields[key] = f"[{','.join(self.lines[id(item)][1] for item in items)}\n  ]"
        keys = ",".join(f'\n  "{key}": {value}' for key, value in fields.items())
        head = {
            "format": migrations.FORMAT,
            "revision": save.revision,
            "game": _text(save.table.game),
            "table": f"{{{keys}\n}}",
            "draft": _text(write(save.draft)),
            "archives": save.archives,
            "undone": json.dumps(save.undone),
            "checksums": [save.history.checksum, save.future.checksum],
        }
        text = "{" + ",".join(f'\n"{key}": {value}' for key, value in head.items())
        return [text.encode(), HISTORY, save.history.block, FUTURE, save.future.block, END]


def decode(raw: bytes) -> Save:
    document, save = _decode_as_written(raw) or _decode_edited(raw)
    if document.format == 3:
        early_names.put_right(save)
    return save


def decode_head(raw: bytes) -> Save | None:
    """The save without its steps, from its first bytes, if they are laid out as we write them."""
    found = _head(raw)
    return found and found[1]


def _head(raw: bytes) -> tuple[Document, Save] | None:
    end = raw.find(HISTORY)
    if end < 0 or not raw.startswith(b'{\n"format": '):
        return None
    try:
        return _open(jsontext.parse(raw[:end] + b"}"))
    except Refusal:
        return None


def _decode_as_written(raw: bytes) -> tuple[Document, Save] | None:
    found, middle = _head(raw), raw.rfind(FUTURE)
    if found is None or middle < 0 or not raw.endswith(END):
        return None
    (document, save), view = found, memoryview(raw)
    save.history = Steps(view[raw.find(HISTORY) + len(HISTORY) : middle])
    save.future = Steps(view[middle + len(FUTURE) : -len(END)])
    return found if document.checksums == (save.history.checksum, save.future.checksum) else None


def _decode_edited(raw: bytes) -> tuple[Document, Save]:
    document, save = _open(jsontext.parse(raw))
    save.history = _steps(document.history, save.table, "history")
    save.future = _steps(document.future, save.table, "future")
    return document, save


def _open(data: Json) -> tuple[Document, Save]:
    if not isinstance(data, dict):
        raise Refusal(f"it holds {shown(data)}, so it is no Djinn save.")
    document = read(migrations.migrate(data), Document, "")
    document = evolve(document, format=int(data["format"]))  # As written, for what steps need.
    if (game := GAMES.get(document.game.lower())) is None:
        hint = way_out(document.game, GAMES)
        raise Refusal(f"at game: it cannot be {quoted(document.game)}. {hint}")
    saved = read(document.table, layout.model(game.name), "table")
    table = soundness.checked(layout.gathered(game.name, saved))
    if document.draft and document.draft.digits.strip("123456"):
        raise Refusal("at draft > digits: dice are the digits 1 to 6.")
    return document, Save(
        table,
        draft=document.draft,
        revision=document.revision,
        archives=document.archives,
        undone=document.undone,
    )


def _steps(items: tuple[Json, ...], table: Table, name: str) -> Steps:
    steps, bare = Steps(), evolve(table, everyone=())
    for number, item in enumerate(items, 1):
        place = f"{name} > step {number}"
        step = read(item, Step, place)
        for each in (step, *step.retold):
            list(each.facts)  # Reading them checks them. A long run's are read only on demand.
            changes.apply(bare, each.changes, f"{place} > changes")
        steps.push(step)
    return steps
