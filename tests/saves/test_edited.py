"""People open the JSON."""

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from djinn_rules.core.refusal import Refusal
from djinn_saves.format import codec
from djinn_saves.legacy import migrations
from djinn_saves.storage import folder, store
from djinn_tui.session.game import OpenGame
from djinn_tui.text.log import narration
from tests.kit import CONFLICT, DUEL, Sultan, djinn, shown, try_command

FIGHT = Sultan("swordplay", *DUEL, "attack Hassan dice=6161", "set Hassan grace=5", "next")
RICH = [
    Sultan(
        "swordplay", *DUEL, "add M sorcerer", "prepare P add T thug", "auto round", "next", "undo"
    ).raw,
    Sultan(
        "djinn",
        *CONFLICT,
        "condition Zahra X fire=1 rounds=2",
        "countdown C 0 brings=roc",
        "wish Zahra curse",
    ).raw,
]


def edited(change):
    document = json.loads(FIGHT.raw)
    change(document)
    return json.dumps(document).encode()


def hassan(**fields):
    return lambda document: document["table"]["characters"][0].update(fields)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_the_way_a_file_is_saved_makes_no_difference(rewrite):
    save = codec.decode(rewrite(FIGHT.raw.decode()))
    assert save.table == FIGHT.table
    assert list(save.history.told()) == list(FIGHT.save.history.told())


def test_the_table_is_near_the_top():
    assert b'"name": "Hassan", "kind": "hero"' in FIGHT.raw[:400]


def test_an_edit_holds_through_undo_and_redo(home):
    (home / "t.json").write_bytes(
        FIGHT.raw.replace(b'"Hassan", "kind"', b'"Hasan", "kind"').replace(
            b'"skill": 4', b'"skill": 6'
        )
    )
    djinn("do", "t", "undo", "undo", "undo")
    hero, foe = shown("t")["characters"]
    assert (hero["name"], hero["stats"]["skill"], hero["stats"]["grace"], foe["scratches"]) == (
        "Hasan",
        6,
        4,
        0,
    )
    djinn("do", "t", *["undo"] * 3, *["redo"] * 6)
    hero, foe = shown("t")["characters"]
    assert (hero["name"], hero["stats"]["skill"], foe["target"]) == ("Hasan", 6, "Hasan")


def test_undo_survives_a_character_deleted_by_hand():
    def delete(document):
        del document["table"]["characters"][1], document["table"]["characters"][0]["target"]

    save = codec.decode(edited(delete))
    while save.history:
        save.undo()
    assert save.table.characters == ()


def test_what_follows_from_an_edit_is_put_right():
    assert codec.decode(edited(hassan(scratches=1))).table.characters[0].recovers_after_round == 8
    table = codec.decode(
        Sultan("djinn", *CONFLICT).raw.replace(b'"hits": 0', b'"hits": 3', 1)
    ).table
    assert (table.characters[0].status, table.actor.name) == ("out", "Drake")


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (
            edited(hassan(skill="4")),
            '"Hassan" > skill: it must be a whole number, not the text "4"',
        ),
        (edited(hassan(skill=3.7)), "skill: it must be a whole number, not 3.7"),
        (edited(hassan(skill=True)), "not true"),
        (edited(hassan(skill=9)), "from 1 to 7, not 9"),
        (edited(hassan(name=None)), "name: it must be text in quotes, not null"),
        (edited(hassan(name="x" * 61)), "60 is the most"),
        (edited(hassan(name="\x1b[2J")), "unprintable"),
        (edited(hassan(name="\ud800")), "unprintable"),
        (edited(hassan(name="RASHID")), "two characters have that name"),
        (edited(hassan(hidden="false")), "true or false"),
        (edited(hassan(skil=3)), 'no key "skil". Did you mean skill?'),
        (edited(hassan(weapon="swrod")), "Did you mean sword?"),
        (edited(hassan(target=9)), '"Hassan" > target: nobody else has the id 9'),
        (edited(hassan(conditions="dazed")), "a list in square brackets"),
        (edited(lambda d: d["table"]["characters"][0].pop("kind")), 'the key "kind" is missing'),
        (
            edited(lambda d: d["history"][3]["changes"].update(table={"roled": 1})),
            "history > step 4",
        ),
        (FIGHT.raw.replace(b'"round":1,', b'"round":"1",', 1), "history > step 4 > round"),
        (FIGHT.raw.replace(b'"skill": 4', b'"skill": 4, "skill": 5'), "given twice"),
        (FIGHT.raw.replace(b'"skill": 4,', b'"skill": 4'), "at line 9"),
        (FIGHT.raw[:-40], "cut off"),
        (b"", "empty"),
        (b"[]", "no Djinn save"),
        (b"[" * 100_000, "nested"),
        (b'{"format": 1, "x": ' + b"[" * 40 + b"]" * 40 + b"}", "nested"),
        (edited(lambda d: d.update(format=99, novelty=1)), "newer version"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_with_its_place_and_left_alone(home, raw, message):
    (home / "t.json").write_bytes(raw)
    answer = djinn("do", "t", "note hello", status=1).stderr
    assert message in answer and "\x1b" not in answer and answer.count("\n") <= 2
    assert (home / "t.json").read_bytes() == raw


def test_an_oversize_file_is_refused_unread(home, monkeypatch):
    with (home / "big.json").open("wb") as file:
        file.truncate(100_000_001)
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda _: pytest.fail("It was read."))
    assert "limit of 100 MB" in djinn("show", "big", status=1).stderr


def test_near_the_limit_old_history_moves_beside_the_save(home, monkeypatch):
    monkeypatch.setattr(store, "LARGEST", 30_000)
    djinn("new", "t", "--game", "djinn")
    notes = [f"note {n} {'x' * 1000}" for n in range(40)]
    assert "oldest history moved to" in djinn("do", "t", *notes).stdout
    assert (home / "t.json").stat().st_size <= 30_000
    chronicle = djinn("export", "t").stdout
    assert [chronicle.count(f"> {n} x") for n in range(40)] == [1] * 40
    assert "moved to a file" in djinn("do", "t", *["undo"] * 40, status=1).stderr


def test_the_limits_of_a_table():
    sultan = Sultan("swordplay", f"add {'n' * 60} foe count=500", f"note {'n' * 10_000}")
    assert len(codec.decode(sultan.raw).table.characters) == 500
    assert not try_command(sultan, "add More foe")
    assert not try_command(sultan, f"note {'n' * 10_001}")
    assert not try_command(Sultan("swordplay"), f"add {'n' * 61} foe")


def test_an_older_format_is_migrated_step_by_step(monkeypatch):
    def rename(document):
        document["table"]["title"] += " again"
        return document

    old = FIGHT.raw
    now = migrations.FORMAT
    monkeypatch.setattr(migrations, "FORMAT", now + 2)
    monkeypatch.setattr(migrations, "MIGRATIONS", {now: rename, now + 1: rename})
    assert codec.decode(old).table.title == "Test again again"


@pytest.mark.parametrize(
    "name", ["..", ".hidden", "a*b" if os.name == "nt" else "a\\b", "C:x", "nul", "", "a\x1b"]
)
def test_a_name_cannot_lead_out_of_the_saves_folder(name):
    with pytest.raises(Refusal):
        folder.path_for(name)


@pytest.mark.parametrize("title", ["../../etc/x", "/tmp/x", "..", "CON", "شهرزاد"])
def test_nor_can_a_title(home, title):
    assert folder.new_path(title).parent == home


def test_an_edit_made_while_the_game_is_open_is_honoured(home):
    game = FIGHT.on_disk(home / "t.json")
    game.file.path.write_bytes(edited(hassan(name="Hasan")))
    game.do_line("note still here")
    assert OpenGame.open(game.file.path).table.characters[0].name == "Hasan"


@pytest.mark.skipif(os.name == "nt", reason="Needs named pipes.")
def test_a_pipe_or_a_folder_is_refused(home):
    os.mkfifo(home / "pipe.json")
    for path in (home / "pipe.json", home):
        assert "not a file" in djinn("show", path, status=1).stderr


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def opens_or_is_refused(raw):
    """If it opens, it must also play on, and write a save that opens."""
    sultan = Sultan("djinn")
    try:
        sultan.save = codec.decode(raw)
    except Refusal as refusal:
        assert str(refusal)
        return
    for step in sultan.save.history.told():
        narration.narrate(step)
    for command in ("redo", "auto turn", "next", "undo", "undo", "undo", "undo", "undo", "end"):
        try_command(sultan, command)
    assert codec.decode(sultan.raw).table == sultan.table


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield node, key
        if isinstance(node[key], list | dict):
            yield from places(node[key])


@given(st.sampled_from(RICH), st.integers(0, 10_000), JSON, st.booleans())
def test_any_value_anywhere_gives_a_save_or_a_refusal(raw, place, value, delete):
    document = json.loads(raw)
    everywhere = list(places(document))
    node, key = everywhere[place % len(everywhere)]
    if delete:
        del node[key]
    else:
        node[key] = value
    opens_or_is_refused(json.dumps(document).encode())


@given(st.sampled_from(RICH), st.integers(0, 10_000), st.integers(0, 20), st.binary(max_size=6))
def test_any_damage_to_the_bytes_gives_a_save_or_a_refusal(raw, at, cut, noise):
    at %= len(raw)
    opens_or_is_refused(raw[:at] + noise + raw[at + cut :])


def test_fewer_hits_by_hand_bring_a_character_back():
    raw = Sultan("djinn", *CONFLICT, "set Drake status=out").raw
    drake = codec.decode(raw.replace(b'"hits": 3', b'"hits": 1')).table.characters[1]
    assert (drake.hits, drake.status) == (1, "fighting")


def test_redo_will_not_mistake_a_character_added_by_hand_for_its_own():
    document = json.loads(Sultan("swordplay", *DUEL[:2], "undo").raw)
    cast = document["table"]["characters"]
    cast.append(cast[0] | {"id": 2, "name": "Hand"})
    with pytest.raises(Refusal, match="give Hand a high id"):
        codec.decode(json.dumps(document).encode()).redo()
