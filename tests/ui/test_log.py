"""The log under the roster, and the full one."""

from tests.keyboard import player, playing
from tests.kit import DUEL


@playing
async def test_the_log_scrolls_and_its_text_can_be_copied(table):
    notes = [f"note Line {number}" for number in range(60)]
    async with player(table("swordplay", *DUEL, *notes)) as sultan:
        await sultan.press(*["<pageup>"] * 12)
        assert "Hassan joins" in await sultan.sees()
        await sultan.pilot.mouse_down("LogView", offset=(1, 0))
        await sultan.pilot.hover("LogView", offset=(7, 0))
        await sultan.pilot.mouse_up("LogView", offset=(7, 0))
        await sultan.press("<ctrl+c>")
        assert sultan.app.clipboard.startswith("Hassan") and sultan.app.is_running


@playing
async def test_the_log_reads_on_from_its_beginning(table):
    notes = [f"note Line {number}." for number in range(150)]
    async with player(table("swordplay", *DUEL, *notes)) as sultan:
        await sultan.press("l", "<home>")
        assert "Hassan joins" in await sultan.sees()
        seen = ""
        for _ in range(9):
            await sultan.press(" ")
            seen += await sultan.sees()
        assert all(f"Line {number}." in seen for number in range(20, 150))
        await sultan.press("<home>", "<end>")
        assert "Line 149." in await sultan.sees()


@playing
async def test_the_full_log_has_a_notes_new_words_and_can_be_searched(table):
    async with player(table("swordplay", *DUEL, "note Dusk", "reword 1 Dawn")) as sultan:
        for key in ("l", "<home>"):
            await sultan.press(key)
            assert "Dawn" in await sultan.sees() and "Dusk" not in await sultan.sees()
        await sultan.press("/")
        assert "The journal" in await sultan.sees()
