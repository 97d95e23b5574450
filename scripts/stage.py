"""Saves for the benchmarks to open."""

from itertools import count
from pathlib import Path

from attrs import evolve

from djinn_rules.core.table import Table
from djinn_saves.format.save import Save
from djinn_saves.storage.store import SaveFile
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Run, parse
from djinn_tui.session.game import new_table
from djinn_tui.session.next_move import next_move

HERO = {
    "djinn": "djinn fire=4 sand=2 stone=3 glass=1 wish=2",
    "swordplay": "hero strength=4 skill=5 grace=3 armour=sound",
}


def do(save: Save, *steps: str | Command) -> None:
    for step in steps:
        table = save.table
        run = Run(table, *parse(table, step)) if isinstance(step, str) else Run(table, step)
        result = run.finish()
        save.record(result.step, result.after)


def _set_out(save: Save, fighters: int) -> None:
    if save.table.defeated:
        do(save, "fate wound")
    if save.table.running:
        do(save, "end")
    do(save, *(f'remove "{who.name}"' for who in save.table.characters))
    heroes = f"add Hero {HERO[save.table.game]} count={fighters // 3}"
    do(save, heroes, f"add Guard guard count={fighters - fighters // 3}", "start")


def by_space(table: Table, keys: int) -> list[Table]:
    """The table before each Space and after the last, as far as each is a move of the fight."""
    tables = [table]
    while len(tables) <= keys and (up := next_move(tables[-1])).command and up.move:
        tables.append(Run(tables[-1], up.command).finish().after)
    return tables


def make_save(path: Path, game: str, fighters: int, steps: int, keys: int) -> Save:
    """`steps` of history, and then a fresh fight that will last for `keys` presses of Space."""
    save = Save(new_table(game, "Benchmark", {}, seed=1))
    while (left := steps - len(save.history)) > 0:
        _set_out(save, fighters)
        for _ in range(left):
            if save.table.running:
                do(save, next_move(save.table).command or "fate wound")
    _set_out(save, fighters)
    seeded = (evolve(save.table, seed=seed) for seed in count())
    save.table = next(table for table in seeded if len(by_space(table, keys)) > keys)
    SaveFile(path).create(save)
    return save
