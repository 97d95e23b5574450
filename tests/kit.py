"""What most tests need: a game in memory, the command line, and random play."""

import ctypes.util
import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import find
from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_saves.format.save import Save
from djinn_tui.cli.program import program
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.run import parse, preview
from djinn_tui.session.game import OpenGame, new_table
from djinn_tui.text.json_view import view
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
ODD_NAMES = ["Orc [/]", "[@click=app.quit]x", "Ja'far", "شهرزاد", "孙悟空", "🐉 Drake", 'A "B" <i>']
DUEL = ("add Hassan hero skill=4 strength=3 grace=4", "add Rashid foe skill=3 strength=3", "start")
CONFLICT = (
    "add Zahra djinn fire=4 sand=2 stone=2 glass=1 wish=3",
    "add Drake dragon fire=4 sand=2 stone=2 glass=1",
    "start dice=61",
)
FIGHTS = {"djinn": CONFLICT, "swordplay": DUEL}


class Sultan(OpenGame):
    """The real open game, less the disk."""

    def __init__(self, game, *commands, seed=1, **rules):
        rules = {name.replace("_", "-"): value for name, value in rules.items()}
        super().__init__(None, Save(new_table(game, "Test", rules, seed)))
        self.done = None
        self.play(*commands)

    def _transact(self, work):
        return work()

    def play(self, *commands):
        for command in commands:
            self.done = self.do_line(command)
        return self

    def __getitem__(self, name):
        return find(self.table.characters, name)

    @property
    def view(self):
        return view(self.table, self.done and self.done.outcome)

    @property
    def said(self):
        return " ".join(spans.plain(entry.line) for entry in narration.narrate(self.done.step))

    @property
    def raw(self):
        return b"".join(codec.Encoder().encode(self.save))

    def on_disk(self, path):
        return OpenGame.create(Path(path), codec.decode(self.raw), forgiving=True)


def djinn(*arguments, status=0, input=None):
    result = CliRunner().invoke(program, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def shown(save):
    return json.loads(djinn("show", save, "--json").stdout)


def random_command(rng, table):
    """Any command of the game, likely but not sure to be legal."""
    game = GAMES[table.game]
    names = [quote(who.name) for who in table.characters] or ["Nobody"]
    a, b, stat, n = rng.choice(names), rng.choice(names), rng.choice(game.stats), rng.randint(0, 3)
    actor = quote(table.actor.name) if getattr(table, "actor", None) else a
    beast = rng.choice(["guard", "bandit", "ghul", "roc", "captain", "whelp"])
    side = rng.choice(["heroes", "heroes", "foes", "rivals"])
    benched = [quote(who.name) for who in table.bench]
    common = [
        *[f"add {quote(rng.choice(ODD_NAMES))} {beast} side={side}"] * (4 if len(names) < 5 else 1),
        *[f"attack {actor} {b}"] * 8,
        *["next", "start", "auto turn", "until"] * 2,
        *(f"flee {actor}", f"yield {actor}", f"return {a}", f"return {b}", f"target {a} {b}"),
        *(f"remove {a}", f"copy {a}", "note a [b]note", "auto round", "undo", "redo", "ask"),
        *(f"set {a} {game.harm}={n}", f"set {a} status=fighting", f"set {a} {stat}={n + 1}"),
        *(f"set {a} hidden=yes", f"hand {a} {rng.choice(['wary', 'craven', 'impious', 'back'])}"),
        *(f"bonus {a} {rng.randint(-3, 3)} {rng.choice(['', stat])}", f"pass {actor}"),
        f"stunt {actor} {stat} {b} {rng.choice(game.stats)} {rng.choice(['harm', 'stall', ''])}",
        *(f"condition {a} Hex {stat}=-1 rounds={n}", f"countdown Help {n} brings=guard"),
        rng.choice([f"bench {a}", f"enter {rng.choice([*benched, a])}", "retime Help +1"]),
        rng.choice(["end", "end-story", "auto fight", f"prepare P add X {beast}", "bring P"]),
    ]
    if table.game == "djinn":
        own = [
            f"wish {actor} curse",
            f"hit {a}",
            f"raise {a} fire",
            f"grant heal {a}",
            f"set {a} status=out",
        ]
        own += [f"set {a} initiative={3 * n}", "add Z djinn fire=4 sand=2 stone=2 glass=1 wish=3"]
        return rng.choice(common + own)
    own = [f"fate {rng.choice(['slay', 'wound', 'disarm'])}"] * (60 if table.defeated else 1)
    own += [f"scratch {a}", "rest", f"flee {a} later", f"hide {a}", f"sneak {a} {b}", f"mount {a}"]
    own += [f"cast {a} {rng.choice(['bolt', 'bind', 'veil', 'mend', 'dazzle'])} {b}", f"heal {a}"]
    own += [f"equip {a} weapon={rng.choice(['bow', 'unarmed', 'sword'])}", f"study {a} {b}"]
    own += [f"chase {a} {b}", f"timer {a} {n + 1}"]
    return rng.choice(common + own + [f"set {a} spells=bolt,veil,mend"])


def try_command(sultan, command):
    try:
        sultan.play(command)
    except Refusal:
        return False
    return True


def chances(table, line):
    return list(preview(table, parse(table, line)[0]).chances.values())


# Wine 8 lacks a system library that Rust needs, for the checkers and for workbooks.
needs_rust = pytest.mark.skipif(
    sys.platform == "win32" and not ctypes.util.find_library("bcryptprimitives"),
    reason="Needs bcryptprimitives.dll.",
)
