import json
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_tui.cli.program import program
from djinn_tui.commands.games import every_command
from djinn_tui.commands.language.words import Words, quote
from djinn_tui.commands.run import parse
from djinn_tui.library.bestiary import bestiary
from tests.kit import CONFLICT, DUEL, ODD_NAMES, Sultan, djinn, random_command, shown


@pytest.fixture
def fight():
    djinn("new", "t", "--game", "swordplay", "--seed", "7")
    djinn("do", "t", *DUEL)


def test_the_view_has_its_public_fields(fight):
    view = json.loads(djinn("do", "t", "attack Hassan Rashid dice=1413", "--json").stdout)
    expected = {"game": "swordplay", "story": 1, "round": 1, "turn": None, "order": []}
    expected |= dict.fromkeys(["pending", "wish_token", "outcome", "winner"])
    assert view.items() >= expected.items()
    stats = {"strength": 3, "skill": 4, "grace": 4, "wisdom": 2, "bearing": 2, "sorcery": 2}
    hassan = {"name": "Hassan", "kind": "hero", "side": "heroes", "status": "fighting"}
    hassan |= {"stats": stats, "scratches": 1, "recovers_after_round": 7, "weapon": "sword"}
    assert (
        view["characters"][0].items() >= (hassan | {"armour": "none", "target": "Rashid"}).items()
    )


def test_a_refusal_keeps_what_came_before_and_runs_nothing_after(fight):
    result = djinn("do", "t", "--json", status=1, input="# a comment\n\nnext\r\nnxet\nnext\n")
    assert [json.loads(line)["round"] for line in result.stdout.splitlines()] == [2]
    assert result.stderr == 'Line 4: There is no command "nxet". Did you mean next?\n'
    assert shown("t")["round"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_input_in_any_usual_encoding(fight, encoding):
    djinn("do", "t", input="add Zoë foe\r\nnext\r\n".encode(encoding))
    assert (shown("t")["characters"][2]["name"], shown("t")["round"]) == ("Zoë", 2)


def test_spare_dice_are_reported_in_json(fight):
    assert json.loads(djinn("do", "t", "next dice=12", "--json").stdout)["unused_dice"] == "12"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["new", "t", "--game", "djinn"], 1, "already exists"),
        (["new", "u", "--game", "djinn", "--rule", "roll=d6"], 1, "no key"),
        (["new", "no/such/u.json", "--game", "djinn"], 1, "folder is missing"),
        (["new", "u"], 2, "Choose from: djinn, swordplay"),
        (["do", "t", "add", "Bob", "hero"], 1, "in quotes"),
        (["new", "u", "--game", "djinn", "--rule", "under"], 2, "NAME=VALUE"),
        (["show", "tt"], 1, "Did you mean t?"),
        (["shwo", "t"], 2, "shwo"),
        (["odds", "t", "Hassan"], 2, "two characters"),
        (["odds", "t", "Hassan", "hassan"], 1, "someone else"),
        (["import", "t", "absent.csv"], 1, "Cannot import absent.csv: "),
        (["t"], 1, "needs a terminal"),
        (["do", "t", "add \x1b[31mRed foe"], 1, "unprintable"),
        (["show", "x" * 5000 + ".json"], 1, "no save"),
    ],
)
def test_wrong_calls_and_refusals(fight, arguments, status, message):
    result = djinn(*arguments, status=status)
    assert message in result.stderr and "\x1b" not in result.output


def test_a_seed_gives_the_same_rolls_in_one_process_or_many():
    commands = (*DUEL, *["attack Hassan", "next"] * 2, "auto fight")
    for name in "ab":
        djinn("new", name, "--game", "swordplay", "--seed", "7")
    assert djinn("do", "a", *commands).stdout == "".join(
        djinn("do", "b", c).stdout for c in commands
    )


def test_odd_names_are_printed_as_typed(fight):
    djinn("do", "t", *(f"add {quote(name)} hero" for name in ODD_NAMES))
    for call in ("show", "log", "odds"):
        assert all(name in djinn(call, "t").stdout for name in ODD_NAMES[:3])
    assert [who["name"] for who in shown("t")["characters"][2:]] == ODD_NAMES


def test_ascii_output(fight):
    assert djinn("--ascii", "odds", "t").stdout.isascii()


def test_version_help_and_completion(fight):
    assert djinn("--version").stdout.startswith("djinn 2.")
    assert "Examples:" in djinn("--help").stdout
    assert "_DJINN_COMPLETE" in djinn("completion", "zsh").stdout
    env = {"_DJINN_COMPLETE": "bash_complete", "COMP_WORDS": "djinn show ", "COMP_CWORD": "2"}
    assert CliRunner().invoke(program, prog_name="djinn", env=env).stdout == "plain,t\n"


def test_headless_commands_never_import_textual(fight):
    code = """
import sys
from djinn_tui.cli.program import program
for call in ("show t", "do t next", "odds t", "export t", "log t", "bestiary t giant"):
    program(call.split(), standalone_mode=False)
sys.exit("textual" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_bestiary_shows_danger_and_takes_the_sultans_own_entries(fight, home):
    (home / "bestiary.toml").write_text(
        "# Mine\n[swordplay.Guard]\nstrength = 7\nskill = 7\n", "utf-16"
    )
    djinn("do", "t", "keep Rashid")
    assert "# Mine" in (home / "bestiary.toml").read_text()
    assert "hopeless" in djinn("bestiary", "t", "guard").stdout
    assert "rashid" in djinn("bestiary", "t", "ras").stdout


@pytest.mark.parametrize(
    ("name", "text", "command", "message"),
    [
        ("bestiary", "[swordplay.imp]\nskill = 9", "add X imp", "swordplay.imp: skill must be"),
        ("bestiary", "[swordpaly.imp]", "add X imp", "Did you mean swordplay?"),
        ("bestiary", "[swordplay.imp", "keep Rashid", "line 1"),
        ("grimoire", "[zap]\nefect = 'bind'", "cast Hassan zap", "Did you mean effect?"),
        ("tables", "scene = []", "draw scene", "at least one entry"),
    ],
)
def test_a_slip_in_the_sultans_own_file_is_named(fight, home, name, text, command, message):
    (home / f"{name}.toml").write_text(text + "\n")
    answer = djinn("do", "t", command, status=1).stderr
    assert message in answer and f"{name}.toml" in answer
    djinn("do", "t", "add Y foe", "scratch Y")
    assert (home / f"{name}.toml").read_text() == text + "\n"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_bestiarys_people_are_legal(game):
    assert [b.name for b in bestiary(game).values() if game.characters.off_budget(b.who)] == []


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])))
def test_any_text_can_be_quoted_as_one_word(text):
    words = Words(f"{quote(text)} next")
    assert (words.take(), words.take()) == (text, "next")


KEYS = [
    "count",
    "limit",
    "fire",
    "skill",
    "hits",
    "scratches",
    "status",
    "name",
    "side",
    "rounds",
    "brings",
    "dice",
    "spells",
]
WORDS = st.one_of(
    st.sampled_from(
        ["Hassan", "Zahra", "d", "r", "guard", "hero", "fire", "skill", '"', '""', "curse", "bolt"]
    ),
    st.builds("{}={}".format, st.sampled_from(KEYS), st.integers(-1, 12) | st.text(max_size=3)),
    st.integers().map(str),
    st.text(st.characters(), max_size=6),
)
VERBS = [entry.verb for entry in every_command() if entry.verb not in ("keep", "quest")]


@given(
    st.sampled_from(list(GAMES)),
    st.sampled_from(VERBS) | st.integers(),
    st.lists(WORDS, max_size=5),
)
def test_any_line_gives_a_result_or_a_refusal(game, start, words):
    sultan = Sultan(game, *(CONFLICT if game == "djinn" else DUEL))
    start = start if isinstance(start, str) else random_command(Random(start), sultan.table)
    with suppress(Refusal):
        assert sultan.play(" ".join([start, *words])).said
    assert codec.decode(b" " + sultan.raw).table == sultan.table


@pytest.mark.parametrize("game", GAMES)
def test_a_command_reads_back_from_its_own_text(game):
    rng, sultan = Random(0), Sultan(game)
    for _ in range(600):
        line = random_command(rng, sultan.table)
        with suppress(Refusal):
            command, _ = parse(sultan.table, line)
            again, _ = parse(sultan.table, str(command))
            assert type(again) is type(command) and str(again) == str(command), line
            assert again.arguments == command.arguments or command.verb == "prepare", line
            sultan.play(line)


def test_flavour_is_off_for_a_sultan_and_on_in_solo_play():
    def flavoured(sultan):
        return any(fact.event == "flavour" for fact in sultan.done.step.facts)

    assert not flavoured(Sultan("swordplay", *DUEL, "scratch Hassan"))
    solo = (DUEL[0], "quest easy battle", "start", "scratch Hassan")
    assert flavoured(Sultan("swordplay", *solo))
    assert not flavoured(Sultan("swordplay", "flavour off", *solo))


def test_bookkeeping_is_answered_but_not_logged(home):
    Sultan("djinn", *CONFLICT, "next", "set Zahra hits=2").on_disk(home / "t.json")
    assert "Prepared: P" in djinn("do", "t", "prepare P add X guard").stdout
    djinn("do", "t", "attack Drake dice=166")
    log = djinn("log", "t").stdout
    assert log.endswith("Zahra is out!\n") and "Prepared" not in log
