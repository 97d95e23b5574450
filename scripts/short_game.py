"""A short game through the installed program, which uses each dependency once.

It plays in a real terminal, so it needs Linux or macOS, and imports nothing of Djinn's own.
"""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

DJINN = [sys.executable, "-m", "djinn_tui"]
WORKBOOK = (
    Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "rosters" / "campaign.xlsx"
)
DOWN, ENTER, ESCAPE = "\x1b[B", "\r", "\x1b"
EVENING = (  # Each key, and words that it brings to the screen.
    ("", "Begin"),
    (DOWN + "4", "ready-made"),
    (ENTER, "Who plays"),
    (ENTER, "comes to the table"),
    (" ]", "Read aloud"),
    ("p", "no fight"),
    ("bath" + ENTER, "Go to this scene"),
    (ENTER, "Masseur"),
    (" 6161", "scratched"),
    ("\x10share the table" + ENTER, "http://127.0.0.1"),
    (ESCAPE, "sharing"),
    ("\x10theme" + ENTER, "quit"),
    ("?", "A roll"),
    (ESCAPE, "Round 1"),
)


def at_the_screen() -> None:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    env = os.environ | {"TERM": "xterm-256color", "DJINN_SHARE_HOST": "127.0.0.1"}
    with subprocess.Popen(DJINN, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as app:
        try:
            for keys, words in EVENING:
                os.write(ours, keys.encode())
                shown, deadline = b"", time.monotonic() + 60
                while words.encode() not in shown or select.select([ours], [], [], 0.3)[0]:
                    if time.monotonic() > deadline or app.poll() is not None:
                        sys.exit(f"{keys!r} never showed {words!r}:\n{shown[-3000:]!r}")
                    if select.select([ours], [], [], 0.1)[0]:
                        shown += os.read(ours, 65536)
        finally:
            app.terminate()
            while app.poll() is None:  # It cannot leave while its terminal is full.
                if select.select([ours], [], [], 0.1)[0]:
                    os.read(ours, 65536)


def djinn(*arguments: str) -> str:
    return subprocess.check_output([*DJINN, *arguments], encoding="utf-8")


def on_the_command_line() -> None:
    Path("party.csv").write_bytes("name,skill\nZoë,4\nAmélie,3\n".encode("cp1252"))
    djinn("new", "short", "--game", "swordplay")
    assert "Zoë joins" in djinn("import", "short", "party.csv")
    assert "joins" in djinn("import", "short", str(WORKBOOK))
    assert "bestiary" in djinn("do", "short", "add Cook foe", "keep Cook", "start", "auto round")
    assert "Chance" in djinn("odds", "short")
    call = [*DJINN, "share", "short", "--json", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as server:
        try:
            link = json.loads(server.stdout.readline() if server.stdout else "")["view"]
            assert b"<html" in build_opener(ProxyHandler({})).open(link, timeout=30).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    at_the_screen()
    on_the_command_line()
    print("The short game was played.")
