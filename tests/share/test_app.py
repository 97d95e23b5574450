"""Sharing from the app."""

import asyncio
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from djinn_tui.share.links import Links, LinksFile
from djinn_tui.share.qr import qr_rows
from tests.keyboard import player, playing
from tests.share.kit import LOOPBACK, Phone, eventually, listening, request, send_die

SHARE = ("<ctrl+p>", "share the table", "<enter>")
LINK = r"http://127\.0\.0\.1:\d+/[\w-]{24}"


async def shows(sultan, text):
    async with asyncio.timeout(30):
        while not re.search(text, screen := await sultan.sees()):
            await asyncio.sleep(0.02)
    return screen


def scanned(rows):
    """What a camera would read, if the blocks are dark."""
    if not shutil.which("zbarimg"):
        pytest.skip("Reading a QR code needs zbarimg on PATH.")
    bits = [[int(cell in half) for cell in row] for row in rows for half in ("▀█", "▄█")]
    lines = [" ".join(f"{bit} " * 4 for bit in row) for row in bits for _ in range(4)]
    Path("code.pbm").write_text(f"P1 {4 * len(bits[0])} {len(lines)}\n" + "\n".join(lines))
    call = ["zbarimg", "--quiet", "--raw", "--nodbus", "code.pbm"]
    return subprocess.run(call, capture_output=True, text=True).stdout.strip()


@playing
async def test_the_code_on_a_small_screen_is_the_link(party):
    async with player(party) as sultan:
        await sultan.press(*SHARE)
        await shows(sultan, "Sharing the table")
        await sultan.press("<down>")
        screen, link = await sultan.sees(), sultan.table_screen.phones.sharing.places[1].link
    rows = screen.splitlines()
    top = next(at for at, row in enumerate(rows) if "Sharing the table" in row) + 1
    left = rows[top].index("│") + 2
    assert link in screen and scanned([row[left : left + 37] for row in rows[top:][:19]]) == link


def test_the_longest_usual_link_fits_80_by_24():
    rows = qr_rows("http://192.168.100.100:65535/" + Links().view, dark=True)
    assert len(rows) <= 21 and len(rows[0]) <= 41  # The frame and the link take three rows.


@playing
async def test_a_fight_with_a_seat(party):
    async with player(party) as sultan:
        await sultan.press(*SHARE)
        await shows(sultan, LINK)
        view, hassan, layla = (place.link for place in sultan.table_screen.phones.sharing.places)
        phones = [Phone(link) for link in (view, hassan, layla)]
        await sultan.press("<escape>")
        assert "Waiting for Hassan" in await shows(sultan, r"sharing: Hassan, Layla \+1")
        await sultan.press("<down>")
        assert send_die(layla, phones[2].asked()["ticket"], 6)[0] == 200
        assert "Rashid's lower die" in await shows(sultan, "Layla threw 6")
        await sultan.press("1")
        ticket = phones[2].asked()["ticket"]
        await sultan.press("61")  # In her place: 6 + 2 against 1 + 3.
        assert send_die(layla, ticket, 1)[0] == 409
        assert sultan["Rashid"].harm == 1

        await sultan.press(*SHARE, "r", "<down>", "<enter>")
        await shows(sultan, f"(?!{view}){LINK}")
        assert request(view).status == 404
        while phones[0].next():
            pass
        await sultan.press("s")
        assert "sharing" not in await shows(sultan, "Sharing has stopped")
        assert not listening(view)

        await sultan.press(*SHARE)
        await shows(sultan, LINK)
        await sultan.press("<escape>", "H")  # To the home screen.
        await asyncio.to_thread(eventually, lambda: not listening(view))


@playing
async def test_a_busy_port_offers_another(party):
    with socket.create_server((LOOPBACK, 0)) as taken:
        LinksFile(party.file.path).keep(Links(taken.getsockname()[1]))
        async with player(party) as sultan:
            await sultan.press(*SHARE)
            assert "is busy" in await shows(sultan, "Use another port")
            await sultan.press("<down>", "<enter>")
            assert request(re.search(LINK, await shows(sultan, LINK))[0]).status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pty.")
def test_sharing_dies_with_an_app_that_is_killed(party):
    from scripts.terminal import DJINN, Terminal

    with Terminal([DJINN, str(party.file.path)]) as terminal:
        terminal.wait_for("quit")
        terminal.send("\x10share the table\r")
        terminal.wait_for("stop sharing")
        link = re.search(LINK, terminal.text)[0]
        assert request(link).status == 200
        terminal.process.kill()
        eventually(lambda: not listening(link))


def test_a_table_that_never_shares_imports_none_of_it():
    code = "import sys, djinn_tui.cli.program, djinn_tui.ui.launch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "djinn_tui.ui.screens.table.actions" in loaded
    assert not loaded & {"djinn_tui.share", "starlette", "uvicorn", "segno", "ifaddr"}
