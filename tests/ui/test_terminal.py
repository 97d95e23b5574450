"""The app in a real pty."""

import os
import select
import shutil
import signal
import sys

import pytest

from tests.kit import DUEL, Sultan, djinn, shown

termios = pytest.importorskip("termios")

from scripts.pace import family  # noqa: E402
from scripts.terminal import DJINN, Terminal  # noqa: E402


@pytest.fixture(autouse=True)
def save(home):
    Sultan("swordplay", *DUEL).on_disk(home / "t.json")


def restored(terminal):
    cooked = termios.tcgetattr(terminal.master)[3] & termios.ICANON
    return cooked and terminal.raw.rfind(b"\x1b[?1049l") > terminal.raw.rfind(b"\x1b[?1049h")


def test_a_burst_of_keys_loses_none():
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send(
            b"6161 aOmar\r521\r:note one\rmtwo\r\xff\xfebguard\r3\r" + b"n" * 30 + b"uuUq"
        )
        assert terminal.wait_for_exit() == 0 and restored(terminal)
    view = shown("t")
    names = [who["name"] for who in view["characters"]]
    assert names == ["Hassan", "Rashid", "Omar", "Guard 1", "Guard 2", "Guard 3"]
    assert (view["round"], view["characters"][2]["stats"]["strength"]) == (31, 5)
    log = djinn("log", "t").stdout
    assert "Note: one\nNote: two" in log and "Rashid is scratched" in log


def test_keys_typed_before_the_app_shows_are_kept_and_enter_with_them():
    with Terminal([DJINN, "t"]) as terminal:
        terminal.send(b"aOmar\r521\r:note one\rq")
        assert terminal.wait_for_exit() == 0
    assert [who["name"] for who in shown("t")["characters"]] == ["Hassan", "Rashid", "Omar"]
    assert "Note: one" in djinn("log", "t").stdout


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_keeps_the_game_and_restores_the_terminal_if_it_can(number):
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send("n6")
        terminal.wait_for("Space rolls the rest")
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() != 0
        assert number == signal.SIGKILL or restored(terminal)
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("Round 2")
        terminal.wait_for("Rashid's lower die for Skill:  6  _")


def test_a_closed_terminal_ends_the_app():
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send("n")
        terminal.wait_for("Round 2")
        terminal.hang_up()
        assert terminal.process.wait(30) != 0
    assert shown("t")["round"] == 2


def test_unsaved_steps_outlive_a_kill(home, tmp_path):
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        shutil.rmtree(home)
        terminal.send("n")
        terminal.wait_for("NOT SAVED")
        terminal.process.kill()
        terminal.wait_for_exit()
    assert shown(tmp_path / "t-rescued.json")["round"] == 2


def test_a_bug_says_where_the_save_is(home):
    bug = "import djinn_tui, djinn_rules.swordplay.rounds as r; r.rest = None; djinn_tui.main()"
    with Terminal([sys.executable, "-c", bug, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send("nry\r")
        assert terminal.wait_for_exit() == 1 and restored(terminal)
        assert os.fsencode(home / "t.json") in terminal.raw
        report = terminal.raw[terminal.raw.rindex(b"\x1b[?1049l") :]
        assert b"TypeError" in report and b"locals" not in report  # They hold secrets.
    assert shown("t")["round"] == 2


def test_no_colour_sends_none():
    with Terminal([DJINN, "t"], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("saved")
        terminal.send("11")
        terminal.wait_for("[1]")
        terminal.send("?\rba")
        terminal.wait_for("Bestiary")
        terminal.send("\r\ra")
        terminal.wait_for("Character builder")
        assert b"38;" not in terminal.raw and b"48;" not in terminal.raw


@pytest.mark.parametrize(
    ("keys", "row"),
    [("*\x1b[B", "Rashid"), ("b", "Thug"), ("\x10", "Roll until"), ("H", "Test")],
)
def test_with_no_colour_a_list_underlines_its_chosen_row(keys, row):
    def underlined():
        rows = (terminal.screen.buffer[y].values() for y in range(len(terminal.text.split("\n"))))
        return "".join(cell.data for cells in rows for cell in cells if cell.underscore)

    with Terminal([DJINN, "t"], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("saved")
        terminal.send(keys)
        while row not in underlined():
            assert terminal.read(10), terminal.text


def test_djinn_do_at_a_terminal_is_a_plain_prompt_that_survives_mistakes():
    with Terminal([DJINN, "do", "t"], (160, 40)) as terminal:
        terminal.wait_for("Enter runs: attack Hassan Rashid")
        terminal.send("atack\nnext\n\nodds\nquit\n")
        assert terminal.wait_for_exit() == 0
        assert "Did you mean attack?" in terminal.text and "Hassan v Rashid: Skill" in terminal.text
        assert b"\x1b[?1049h" not in terminal.raw
    assert shown("t")["round"] == 2


def test_bare_modifier_and_lock_keys_do_nothing(home):
    caps_lock, shift = "\x1b[57358;65;65u", "\x1b[57441;2u"
    djinn("do", "t", "set Hassan kind=monster limit=99", "set Rashid kind=monster limit=99")
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send(f"{caps_lock}:note here\rF{shift}")
        terminal.wait_for("The app is playing")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    log = djinn("log", "t").stdout
    assert log.index("Note: here") < log.index("Hassan v") and "Stopped by hand" in log


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="Needs Linux's handle on a process.")
@pytest.mark.parametrize("way", ["q", "kill -9"])
def test_no_child_outlives_the_app(way):
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("heroes win")
        _, child = family(terminal.process.pid)
        handle = os.pidfd_open(child)
        terminal.send("q") if way == "q" else terminal.process.kill()
        terminal.wait_for_exit()
        assert select.select([handle], [], [], 30)[0]
        os.close(handle)


def test_bursts_through_every_sort_of_dialog():
    burst = "m{0}\r\x10note\r{0}\r:note \x1b[200~{0}\nend\x1b[201~\rbthug\r\ru"
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send("".join(burst.format(f"n{number}") for number in range(6)) + "q")
        assert terminal.wait_for_exit(90) == 0
    notes = [line for line in djinn("log", "t").stdout.splitlines() if line.startswith("Note")]
    assert notes == [f"Note: n{n}{end}" for n in range(6) for end in ("", "", " end")]
    assert len(shown("t")["characters"]) == 2


def committed(phrase):
    """As kitty sends the phrase of an input method: one key, numbered 0, that carries its text."""
    return f"\x1b[0;;{':'.join(str(ord(letter)) for letter in phrase)}u"


def test_typed_text_arrives_whole_in_every_sort_of_field():
    phrase, persian, family = "砂漠の商人が来た\u3000", "می\u200cروم", "👩\u200d👩\u200d👧"
    shift_space = "\x1b[32;2;8204u"  # The half-space on a Persian keyboard.
    whole = phrase + persian + family
    under_kitty = f"{committed(phrase)}می{shift_space}روم{committed(family)}"
    with Terminal([DJINN, "t"]) as terminal:
        terminal.wait_for("saved")
        for typed in (whole, under_kitty):
            terminal.send(f"m{typed}\r:note {typed}\rP\x15{typed}\r\x10note\r{typed}\r")
        terminal.send(f"a{under_kitty}\r\rm{committed('砂漠' * 40)}\rq")
        assert terminal.wait_for_exit(90) == 0
    lines = djinn("log", "t").stdout.splitlines()
    notes = [line.removeprefix("Note: ") for line in lines if line.startswith("Note")]
    assert notes == [whole] * 6 + ["砂漠" * 40]
    assert sum(whole in line for line in lines) == 9  # With two scenes and a newcomer.
    assert shown("t")["characters"][2]["name"] == whole


def test_the_app_is_drawn_while_errors_go_to_a_log(tmp_path):
    with Terminal(["sh", "-c", 'exec "$0" t 2>log', DJINN]) as terminal:
        terminal.wait_for("Hassan v Rashid")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0 and restored(terminal)
    assert not (tmp_path / "log").read_bytes()


def test_a_crash_while_a_key_is_read_exits_with_1():
    broken = "from textual._xterm_parser import XTermParser; XTermParser.feed = None"
    program = f"{broken}; from djinn_tui.entry import run; run()"
    with Terminal([sys.executable, "-c", program, "t"]) as terminal:
        terminal.wait_for("saved")
        terminal.send("n")
        assert terminal.wait_for_exit() == 1 and b"Your game is saved at" in terminal.raw
