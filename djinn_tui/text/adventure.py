"""The prepared encounters written out as an adventure, which imports as the same."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from random import Random

from attrs import evolve

from djinn_rules.core.combatant import Combatant, Condition
from djinn_rules.core.plan import Countdown, Prepared
from djinn_rules.core.roster import split_number, with_number
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import as_typed, spell_out
from djinn_rules.games import game_of
from djinn_saves.markdown import words
from djinn_saves.markdown.adventure import as_markdown
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import About, Add, Set
from djinn_tui.commands.verbs.plan_steps import Delay, Hold
from djinn_tui.commands.verbs.table import Bench, Enter, WriteNote
from djinn_tui.commands.verbs.timers import SetCondition, SetCountdown
from djinn_tui.library import grimoire


def _differing(who: Combatant, plain: Combatant, keys: Iterable[str]) -> dict[str, str]:
    return {
        key: spell_out(who.value_of(key))
        for key in keys
        if who.value_of(key) != plain.value_of(key)
    }


def _made(table: Table, who: Combatant, name: str, count: str = "") -> Iterator[Command]:
    """`add` holds a character to the budget, so one who is over it is then corrected."""
    game = game_of(table)
    maker, keys = game.characters, game.characters.keys_of(who.kind)
    stats = {key: spell_out(who.value_of(key)) for key in keys if key in game.stats}
    plain = maker.create(name, who.kind, stats, grimoire.spell, False)
    legal = as_typed(maker.random_stats(who.kind, Random(0))) if maker.off_budget(who) else {}
    counted = {"count": count} if count else {}
    yield Add(name, who.kind, (legal or stats) | _differing(who, plain, keys) | counted)
    state = _differing(
        who, plain, (key for key in game.state_keys if key in maker.state_of(who.kind))
    )
    if corrections := (stats if legal else {}) | state:
        yield Set(who, corrections)
    if who.about:
        yield About(who, who.about)


def _is_plain(table: Table, who: Combatant) -> bool:
    return len(list(_made(table, who, who.name))) == 1


def _characters(table: Table, plan: Prepared) -> Iterator[Command]:
    """Those who are alike, and numbered from 1, take one line."""

    def likeness(who: Combatant) -> object:
        stem, number = split_number(who.name)
        return (
            evolve(who, id=0, name=stem, conditions=()) if number and not plan.band_of(who) else who
        )

    for _, alike in groupby(plan.characters, key=likeness):
        band = list(alike)
        stem = split_number(band[0].name)[0]
        in_order = all(who.name == with_number(stem, n) for n, who in enumerate(band, 1))
        if len(band) > 1 and in_order and _is_plain(table, band[0]):
            yield from _made(table, band[0], stem, str(len(band)))
            continue
        for who in band:
            yield from _made(table, who, who.name, plan.band_of(who) or "")


def _condition(who: Combatant, held: Condition, names: Mapping[int, str]) -> Command:
    span: dict[str, str] = {"until": held.until} if held.until != "encounter" else {}
    if held.turn_of is not None and held.turn_of in names:
        span = {"until": "turn", "of": names[held.turn_of]}
    elif held.ends_after_round is not None:
        span["rounds"] = str(held.ends_after_round)
    shifts: dict[str, str] = {stat: f"{amount:+}" for stat, amount in held.shifts.items()}
    return SetCondition(who.name, held.name, {**shifts, **span})


def _countdown(table: Table, timer: Countdown) -> Iterator[Command]:
    """Its reinforcements are written out, since the reader may have another bestiary."""
    yield SetCountdown(timer.name, timer.ends_after_round, hidden=timer.hidden)
    for who, alike in groupby(timer.brings):
        yield from _made(table, who, who.name)
        yield Delay(who, timer.name, count=len(list(alike)))


def _cues(plan: Prepared, cast: Mapping[int, Combatant]) -> Iterator[Command]:
    sides = {HEROES, FOES, *(who.side for who in cast.values())}
    for cue in plan.cues:
        named = cast.get(cue.who_id) if cue.who_id else cue.name if cue.name in sides else None
        if named:
            yield Enter((named,), hidden=cue.hidden) if cue.comes_on else Bench((named,))


def _commands(table: Table, plan: Prepared, cast: Mapping[int, Combatant]) -> Iterator[Command]:
    names = {who.id: who.name for who in plan.characters}
    if plan.sort != "battle":
        yield Hold(plan.sort)
    # First, so that a reinforcement is never numbered for sharing a name.
    for timer in plan.countdowns:
        yield from _countdown(table, timer)
    yield from _characters(table, plan)
    yield from (_condition(who, held, names) for who in plan.characters for held in who.conditions)
    yield from _cues(plan, cast)
    yield from map(WriteNote, plan.notes)


def _section(table: Table, marks: str, plan: Prepared, cast: Mapping[int, Combatant]) -> str:
    lines = "\n".join(map(str, _commands(table, plan, cast)))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines))])
    block = f"{fence}{table.game}\n{lines}\n{fence}" if lines else ""
    parts = (f"{marks} {words.escaped(plan.name)}", as_markdown(plan.text), block)
    return "\n\n".join(filter(None, parts))


def _cast(table: Table) -> dict[int, Combatant]:
    """The foes who return, by id and with no past, even if this story has seen the last of them."""
    awaited = {cue.who_id for plan in table.prepared for cue in plan.cues}
    fresh = game_of(table).characters.fresh
    written = {who.id: who for each in table.adventures for who in each.opening.characters}
    cast = dict(written)
    for who in table.everyone:
        if (
            who.id in written
            or who.id in awaited
            or who.recurring
            or (who.benched and not who.watching)
        ):
            model = written.get(who.id)
            cast[who.id] = evolve(fresh(who), conditions=model.conditions if model else ())
    return {number: who for number, who in cast.items() if not who.is_hero}


def write(table: Table, name: str) -> str:
    """`name` is the title, if neither an adventure nor the game has one."""
    cast, openings = _cast(table), [each.opening for each in table.adventures]
    title = openings[0].name if len(openings) == 1 else table.title or name
    text = tuple(part for opening in openings for part in opening.text)
    opening = Prepared(title, tuple(cast.values()), text=text)
    scenes = (_section(table, "##", plan, cast) for plan in table.prepared)
    return "\n\n".join((_section(table, "#", opening, cast), *scenes)) + "\n"
