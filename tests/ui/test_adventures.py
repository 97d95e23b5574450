"""An adventure at the screen."""

import pytest

from tests.ferry import FERRY, PARTY, ferry, importing, names
from tests.keyboard import player, playing
from tests.kit import Sultan


@pytest.fixture
def begun(home, tmp_path):
    return lambda *commands, **how: ferry(tmp_path, *commands, **how).on_disk(home / "t.json")


@playing
async def test_a_wide_screen_holds_the_scene_and_the_selected_foes_note(begun):
    text = FERRY.replace("> A lantern", "A NOTE [/] [@click=app.quit]here.\n\n> A lantern")
    async with player(begun("bring The Far Bank", "start", text=text), (120, 40)) as sultan:
        await sultan.select("Qasim")
        screen = await sultan.sees()
    for words in ("A NOTE [/] [@click=app.quit]here.", "A lantern is raised.", "Cannot swim"):
        assert words in screen


@playing
async def test_in_a_small_fight_one_key_shows_the_scene_and_the_log_keeps_eight_lines(begun):
    async with player(begun("bring The Far Bank", "start")) as sultan:
        for shown in (False, True, False):
            assert ("A lantern is raised." in await sultan.sees()) == shown
            assert sultan.table_screen.log_view.size.height >= 8
            await sultan.press("[")


@playing
async def test_a_passage_that_is_read_in_a_small_fight_comes_into_view(begun):
    text = FERRY.replace("> A lantern", "Notes.\n\n" * 20 + "> Hush.\n>\n> A lantern")
    async with player(begun("bring The Far Bank", "start", text=text)) as sultan:
        await sultan.press("]")
        await sultan.settle()
        assert "│ A lantern is raised." in await sultan.sees()


@playing
async def test_one_key_reads_each_passage_and_then_offers_them_again(begun):
    async with player(begun()) as sultan:
        await sultan.press(" ]")
        assert sultan.table.recital.words == "The river is high, and one boat is left."
        await sultan.press("]")
        assert sultan.table.recital.words == "He counts your coins twice."
        await sultan.press("]", "<enter>")
        assert sultan.table.recital.words.startswith("The river")


@playing
async def test_an_edited_file_comes_in_with_two_keys_and_is_shown_first(begun, tmp_path):
    async with player(begun("prepare Midstream add Eel foe")) as sultan:
        importing(tmp_path, FERRY.replace("knocks", "scrapes"))
        await sultan.press("I")
        assert "Overwritten: Midstream" in await sultan.sees()
        assert "Eel" in names(sultan.table.prepared[1].characters)
        await sultan.press("<enter>")
        assert "scrapes" in sultan.table.prepared[1].text[0].markdown


@playing
async def test_slips_are_listed_and_a_mended_file_is_tried_again(begun, tmp_path):
    async with player(begun()) as sultan:
        importing(tmp_path, FERRY.replace("guard count=2", "gaurd").replace('parts" 5', 'parts"'))
        await sultan.press("I")
        screen = await sultan.sees()
        assert "Line 28: countdown needs" in screen and "Line 42: There is no kind" in screen
        importing(tmp_path, FERRY.replace("count=2", "count=1"))
        await sultan.press("<enter>", "<enter>")
        assert names(sultan.table.prepared[2].characters) == ["Guard 1"]


@playing
async def test_the_list_gives_each_scenes_difficulty_and_jumps_to_any(begun):
    async with player(begun()) as sultan:
        await sultan.press("p")
        await sultan.settle()
        rows = (await sultan.sees()).splitlines()
        assert "no fight" in next(row for row in rows if "│  The Landing" in row)
        assert "fair" in next(row for row in rows if "│  Midstream" in row)
        await sultan.press("far", "<enter>", "<enter>")
        assert sultan.table.scene == "The Far Bank"


@playing
async def test_a_scene_is_written_renamed_moved_and_retimed_in_the_app(begun):
    async with player(begun()) as sultan:
        await sultan.press("p", "mid", "<enter>", "write", "<enter>")
        await sultan.press("<enter>", "<enter>", "> More.", "<escape>")
        await sultan.press("rope", "<enter>", "<down>", "9", "<enter>")
        await sultan.press("rename", "<enter>", "Rapids", "<down>", "1", "<enter>")
        plan = sultan.table.prepared[0]
    assert (plan.name, plan.countdowns[0].ends_after_round) == ("Rapids", 9)
    assert [part.markdown for part in plan.text] == ["> Something knocks on the hull.", "> More."]


@playing
async def test_a_game_begins_from_a_file_with_the_party_of_another_save(home, tmp_path):
    Sultan("djinn", *PARTY["djinn"], "add Ghul ghul", "prepare Old").on_disk(home / "old.json")
    importing(tmp_path)
    async with player() as sultan:
        await sultan.press("a", str(tmp_path / "ferry.md"), "<enter>")
        await sultan.press("<down>", "<down>", "old", "<enter>", "<enter>")
        assert (sultan.table.game, sultan.table.title) == ("djinn", "The Last Ferry")
        assert names(sultan.table.everyone) == ["Layla", "Omar", "Qasim"]
        assert names(sultan.table.prepared) == ["The Landing", "Midstream", "The Far Bank"]


@playing
async def test_print_writes_the_sheets_and_opens_them(begun, monkeypatch, tmp_path):
    opened = []
    async with player(begun()) as sultan:
        monkeypatch.setattr(sultan.app, "open_url", opened.append)
        await sultan.press("<ctrl+p>", "print", "<enter>", str(tmp_path), "<enter>")
    assert opened == [(tmp_path / "t.sheets.html").as_uri()]
    assert "Layla" in (tmp_path / "t.sheets.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("key", "unticked"), [("3", 0), ("4", 2)])
@playing
async def test_a_ready_adventure_is_played_to_its_end_by_space(key, unticked):
    async with player() as sultan:
        await sultan.press(key, "<enter>", *[" ", "<down>"] * unticked, "<enter>")
        assert len(sultan.table.characters) == 4 - unticked
        for plan in sultan.table.prepared:
            await sultan.press(" ]")
            if not sultan.table_screen.is_active:  # It asks which ending to read.
                await sultan.press("<enter>")
            assert sultan.table.recital.scene == plan.name
            if plan.brings_someone:
                await sultan.press(" E", "<down>", "<enter>")
        await sultan.press(" ")
        assert sultan.table.story == 2


@playing
async def test_a_passage_for_one_outcome_is_never_read_unasked(begun):
    text = "## End\n> [!quote] If they won\n> Joy.\n\n> [!quote] If they lost\n> Woe."
    async with player(begun("bring End", text=text)) as sultan:
        await sultan.press("]")
        assert sultan.table.recital is None
        await sultan.press("<down>", "<enter>")
        assert sultan.table.recital.words == "Woe."


@playing
async def test_a_scene_is_left_unfought_or_called_for_the_heroes(begun):
    async with player(begun("bring Midstream")) as sultan:
        await sultan.press("E", "<down>", "<enter>")
        assert sultan.table.scene == "The Far Bank"
        await sultan.press(" E", "<down>", "<down>", "<enter>")
        assert "ends in victory for the heroes" in await sultan.sees()


@playing
async def test_ending_a_fight_whose_foes_have_all_run_is_a_victory(begun):
    async with player(begun("add Thug guard", "start", "flee Thug")) as sultan:
        await sultan.press("E")
        assert "ends in victory for the heroes" in await sultan.sees()
