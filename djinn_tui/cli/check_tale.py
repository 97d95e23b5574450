"""`djinn check-tale`: a tale's mistakes or, if it has none, how it plays."""

from collections import Counter
from typing import TypedDict

import click

from djinn_rules.core.refusal import listing, plural
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales.model import Script
from djinn_rules.tales.script import ENDINGS
from djinn_saves.storage import folder
from djinn_tui.cli import console
from djinn_tui.library.tale_check import check
from djinn_tui.session import playtest

TELLINGS = 100


class Report(TypedDict):
    """How a tale went in one game."""

    tellings: int
    endings: dict[str, int]
    unreached: list[str]  # The scenes that no telling came to.


def _played(game: Ruleset, script: Script) -> Report:
    player = playtest.Player(playtest.at_random, playtest.pressing_on)
    tables = (playtest.with_a_rolled_hero(game, seed) for seed in range(TELLINGS))
    told = [playtest.play_out(playtest.begun(game, table, script), player) for table in tables]
    ends = Counter(each.ending for each in told)
    seen = {scene for each in told for scene in each.scenes}
    return {
        "tellings": TELLINGS,
        "endings": {ending: ends[ending] for ending in ENDINGS},
        "unreached": [key for key in script.scenes if key not in seen],
    }


def _say(script: Script, reports: dict[str, Report]) -> None:
    console.say(f"{script.title} has no mistakes.")
    for name, report in reports.items():
        ends = ", ".join(f"{ending} {count}" for ending, count in report["endings"].items())
        console.say(f"{GAMES[name].title}, {TELLINGS} tellings with random choices: {ends}.")
        if report["unreached"]:
            console.say(f"  No telling reached {listing(report['unreached'])}.")


@click.command("check-tale", epilog="Example: djinn check-tale ferry.toml")
@click.argument("file", type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check_tale(file: str, as_json: bool) -> None:
    """Name every mistake in a tale's file, or else play it many times."""
    mistakes, script = check(folder.typed_path(file))
    reports = {name: _played(GAMES[name], script) for name in script.games} if script else {}
    if as_json:
        console.say_json({"mistakes": mistakes, "games": reports})
    elif script:
        _say(script, reports)
    else:
        console.say(f"{file} has {plural(len(mistakes), 'mistake')}.")
        for mistake in mistakes:
            console.say(f"  {mistake}")
    if mistakes:
        click.get_current_context().exit(1)
