from collections import Counter
from pathlib import Path

import pytest
from textual import events

from djinn_rules.core.refusal import Refusal
from djinn_saves.story import notes
from djinn_tui.library.tables import tables
from djinn_tui.session import sidecar
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan, djinn


def written(game):
    return [note.text for note in notes.written(game.save.history.told_back())][::-1]


def test_the_journal_never_changes_a_fights_dice():
    asides = ("roll 9d6", "draw idea", "draw event", "ask", "person add Maha", "draw person")
    plain, busy = (Sultan("djinn", *CONFLICT, *more, "auto fight") for more in ((), asides))
    assert plain.said == busy.said


def test_free_dice_show_every_face_about_as_often():
    sultan = Sultan("djinn")
    seen = Counter(sultan.play("roll d4").done.outcome for _ in range(400))
    assert set(seen) == {"1", "2", "3", "4"} and min(seen.values()) > 70


def test_only_a_double_brings_an_event_and_it_can_touch_the_lists():
    sultan = Sultan("djinn", "thread add The lost ring", "person add Maha")
    assert "unexpected" not in sultan.play("ask dice=12").said
    events = [sultan.play("ask dice=22").said for _ in range(30)]
    assert all("unexpected" in said and "{" not in said for said in events)
    assert any("The lost ring" in said for said in events) and any("Maha" in e for e in events)


def test_a_list_has_its_limits():
    sultan = Sultan("djinn", *(f"thread add Thread {n}" for n in range(50)))
    for line in ("thread add One more", f"person add {'x' * 121}"):
        with pytest.raises(Refusal, match="most"):
            sultan.play(line)


def test_a_rewording_finds_its_own_note_among_twins():
    sultan = Sultan("swordplay", *DUEL, "note Same", "next", "note Same", "note Last")
    sultan.play("reword 3 First", "note Same", "strike 3", "reword 3 First again")
    assert written(sultan) == ["First again", "Last", "Same"]
    assert written(sultan.play("amend 7 drop")) == ["First again", "Last", "Same"]
    assert written(sultan.play("undo", "undo", "undo")) == ["First", "Same", "Last", "Same"]


def test_the_printed_log_has_a_notes_paragraphs_and_its_new_words(home):
    djinn("new", "t", "--game", "djinn")
    djinn("do", "t", "note Drizle")
    djinn("do", "t", "reword 1 Drizzle.\r\n\r\nThen C:\\new sun.")
    assert djinn("log", "t").stdout.startswith("Note: Drizzle.\n  Then C:\\new sun.\n")


@playing
async def test_a_note_has_paragraphs_and_its_draft_survives_esc_and_a_restart(home):
    async with player(Sultan("djinn").on_disk(home / "t.json")) as solo:
        await solo.press("m", "One [/]", "<tab>", "<escape>", "m", "Two")
        assert written(solo.session.game) == []
        game = solo.session.game
    sidecar.of.cache_clear()
    async with player(type(game).open(game.file.path)) as solo:
        await solo.press("m", "<ctrl+j>")
        solo.app.gate.admit(events.Paste("Three\r\n\tFour"))
        await solo.press("<enter>")
        assert written(solo.session.game) == ["One [/]↵↵Two↵Three↵    Four"]
        await solo.press("m")
        assert "For the chronicle" in await solo.sees()


@playing
async def test_a_refused_note_stays_in_its_dialog(home):
    async with player(Sultan("djinn").on_disk(home / "t.json")) as solo:
        await solo.press("m")
        solo.app.gate.admit(events.Paste("word " * 2001))
        await solo.press("<enter>")
        seen = await solo.sees()
        assert "10,000 is the most" in seen and "word word" in seen


@playing
async def test_an_old_note_is_found_and_edited_in_its_place(home):
    filler = [f"roll d{n}" for n in range(2, 252)]
    story = ("scene The Quay", "note Šahrazād waits", "scene The Road", *filler, "note Dust")
    async with player(Sultan("djinn", *story).on_disk(home / "t.json")) as solo:
        await solo.press("/", "sahrazad")
        await solo.settle()
        seen = await solo.sees()
        assert "1 found" in seen
        assert any("Šahrazād waits" in row and "The Quay" in row for row in seen.splitlines())
        await solo.press("<enter>", " no more", "<enter>")
        assert written(solo.session.game) == ["Šahrazād waits no more", "Dust"]
        await solo.press("/", "dust", "<enter>", *["<backspace>"] * 4, "<enter>")
        assert written(solo.session.game) == ["Šahrazād waits no more"]
        assert "Dust" not in await solo.sees()


@playing
async def test_the_oracle_answers_on_one_enter_and_brings_the_solo_keys(home):
    async with player(Sultan("swordplay", DUEL[0]).on_disk(home / "t.json")) as solo:
        assert "oracle" not in (await solo.sees()).splitlines()[-1]
        await solo.press("o", "Is it far?", "<enter>")
        seen = await solo.sees()
        assert "“Is it far?” The oracle" in seen and not solo.session.waiting
        assert all(key in seen.splitlines()[-1] for key in ("oracle", "note", "draw", "scene"))
        await solo.press("o", "<down>", "<down>", "26", "<enter>")
        assert solo.session.last.outcome == "yes, and"


@playing
async def test_a_question_leaves_half_typed_dice_alone(home):
    async with player(Sultan("swordplay", *DUEL).on_disk(home / "t.json")) as solo:
        await solo.press("6", "o", "<enter>", "161")
        assert solo["Rashid"].harm == 1


@playing
async def test_the_draw_menu_has_only_what_is_meant_for_the_player(home):
    (home / "tables.toml").write_text('weather = ["Hail"]')
    async with player(Sultan("djinn").on_disk(home / "t.json")) as solo:
        await solo.press("M", "<enter>", "The ring", "<enter>", "O")
        labels = {item.label.lower() for item in solo.app.screen.items}
        assert labels == {
            *("idea", "motive", "event", "thread", "scene", "complication", "name", "twist"),
            *("weather", "dice"),
        }
        await solo.press("idea", "<enter>")
        action, theme = solo.session.last.step.facts[0].text.split(" / ")
        assert action in tables()["action"].entries and theme in tables()["theme"].entries
        await solo.press("M", "<up>", "<enter>", "D", "3d8", "<enter>", "D", "<enter>")
        assert not solo.table.threads and solo.session.last.step.facts[0].text == "3d8"


@playing
async def test_exporting_again_updates_the_file_unless_it_was_edited(home):
    async with player(Sultan("djinn", "note One").on_disk(home / "t.json")) as solo:
        await solo.press("X", "o", "<enter>", "m", "Two", "<enter>")
        sidecar.of.cache_clear()
        await solo.press("X", "<enter>")
        (path,) = Path().glob("*.md")
        assert path.name == "t.obsidian.md" and "> Two" in path.read_text(encoding="utf-8")
        mine = path.read_bytes().replace(b"Two", b"Six")
        path.write_bytes(mine)
        await solo.press("X")
        assert "You have edited t.obsidian.md" in await solo.sees()
        await solo.press("<enter>", "X", "<down>", "<down>", path.name, "<enter>")
        assert "already exists" in await solo.sees()
    assert path.read_bytes() == mine and len(list(Path().glob("*.md"))) == 2
