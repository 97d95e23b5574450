"""Each house rule against the plain attack, played to win: python -m scripts.house_rules"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple, cast

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import GAMES, game_of
from djinn_rules.swordplay.house import assailant
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_tui.commands.run import parse
from scripts.quests import played

LONGEST = 400  # Rounds, after which a duel is not won.

Tactic = Callable[[Table], str | None]  # A's command, or None for the plain attack.


def _a(table: Table) -> Fighter:
    return cast(Fighter, table.characters[0])


def _b(table: Table) -> Fighter:
    return cast(Fighter, table.characters[1])


def _is_pressed(table: Table) -> bool:
    return assailant(cast(SwordTable, table), _a(table)) is not None


def always(command: str) -> Tactic:
    return lambda _: command


def at_first(command: str, tricks: int = 2) -> Tactic:
    """A trick, for as long as an edge of 2 makes up for its wear."""
    return lambda table: command if table.characters[0].tricks < tricks else None


def dazzling(table: Table) -> str | None:
    return None if _b(table).conditions else "cast A dazzle B"


def mending(table: Table) -> str | None:
    return "cast A mend" if _a(table).scratches and not _a(table).spells_spent else None


def sneaking(table: Table) -> str | None:
    return None if _a(table).opening else "sneak A B"


def studying(table: Table) -> str | None:
    return None if _a(table).weak_spots or _is_pressed(table) else "study A B"


def mounting(table: Table) -> str | None:
    return None if _a(table).mounted or _is_pressed(table) else "mount A"


def recovering(way_out: str) -> Tactic:
    """Get out of reach whenever B is ahead, and stay there until the scratch has faded."""

    def tactic(table: Table) -> str | None:
        if _a(table).hiding:
            return "pass A" if _a(table).scratches else None
        return way_out if _a(table).scratches > _b(table).scratches else None

    return tactic


def _move(play: Play, tactic: Tactic) -> None:
    table, tactics = play.table, game_of(play.table).tactics
    hero, line = table.characters[0], None
    if hero.status == "away" and not hero.harm:
        line = "return A"
    elif table.is_up(hero) and not table.defeated:
        line = tactic(table) or "attack A B"
    if line:
        parse(table, line)[0].run(play)
    else:
        tactics.perform(play, tactics.upcoming(table, False))


def wins(table: Table, tactic: Tactic) -> bool:
    play = Play(played(table, "start"))
    while not winner_of(play.table) and play.table.round < LONGEST:
        _move(play, tactic)
        play.facts.clear()
    return winner_of(play.table) == HEROES


class Duel(NamedTuple):
    """A hero, and the foes whom they meet: an equal, and then a better."""

    game: str
    hero: str
    foes: tuple[str, str]


def _swords(hero: str = "", foe: str = "foe", skill: int = 3) -> Duel:
    equal, better = (f"{foe} skill={rank} strength={rank}" for rank in (3, 4))
    return Duel("swordplay", f"hero skill={skill} strength=3 {hero}", (equal, better))


PLAIN, NIMBLE, CASTER = _swords(), _swords("grace=4"), _swords("sorcery=4")
SCHOLAR = _swords("wisdom=4", "monster limit=2")
DRAGONS = ("dragon fire=3 sand=3 stone=2 glass=1", "dragon fire=4 sand=4 stone=3 glass=1")
DJINN = Duel("djinn", "djinn fire=3 sand=4 stone=2 glass=2 wish=1", DRAGONS)

WAYS: dict[str, tuple[Duel, Tactic]] = {
    "The sword": (PLAIN, always("attack A B")),
    "The sword, with the two points put into Skill": (_swords(skill=5), always("attack A B")),
    "Running to recover, by the game's own rule": (NIMBLE, recovering("flee A")),
    "A stunt for harm, always": (NIMBLE, always("stunt A grace B wisdom harm")),
    "A stunt for harm, twice": (NIMBLE, at_first("stunt A grace B wisdom harm")),
    "A stall, twice": (NIMBLE, at_first("stunt A grace B wisdom stall")),
    "Sneaking, always": (NIMBLE, sneaking),
    "Hiding to recover": (NIMBLE, recovering("hide A")),
    "Mounting, if there is a horse": (PLAIN, mounting),
    "Studying a monster, untrained": (_swords(foe="monster limit=2"), studying),
    "Studying a monster": (SCHOLAR, studying),
    "Bolt, untrained": (PLAIN, always("cast A bolt B")),
    "Bolt": (CASTER, always("cast A bolt B")),
    "Bind, twice": (CASTER, at_first("cast A bind B")),
    "Dazzle, untrained": (PLAIN, dazzling),
    "Dazzle, whenever it has worn off": (CASTER, dazzling),
    "Mend, untrained": (PLAIN, mending),
    "Mend, once scratched": (CASTER, mending),
    "Veil, to recover": (_swords("sorcery=4 grace=4"), recovering("cast A veil")),
    "A Djinn's attack": (DJINN, always("attack A B")),
    "A Djinn's stunt for harm, always": (DJINN, always("stunt A sand B glass harm")),
    "A Djinn's stunt for harm, twice": (DJINN, at_first("stunt A sand B glass harm")),
    "A Djinn's stall, twice": (DJINN, at_first("stunt A sand B glass stall")),
}


def rates(way: str, duels: int) -> Iterator[float]:
    """How often it wins against the equal, and against the better."""
    duel, tactic = WAYS[way]
    for foe in duel.foes:
        table = played(GAMES[duel.game].table(), f"add A {duel.hero}", f"add B {foe} auto=yes")
        yield fmean(wins(evolve(table, seed=seed), tactic) for seed in range(duels))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=500)
    count = parser.parse_args().duels
    print("| The hero's way | Against an equal | Against a better |\n|---|---|---|")
    for name in WAYS:
        print(f"| {name} |", *(f"{rate:.0%} |" for rate in rates(name, count)), flush=True)
