"""Making and changing prepared encounters, while they wait in the drawer."""

from collections.abc import Callable

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Band, Cue, Difficulty, Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.roster import name_key
from djinn_rules.core.table import Table, replaced
from djinn_rules.games import game_of
from djinn_rules.groups import Group

MOST_PREPARED = 100


def sandbox(table: Table, plan: Prepared) -> Table:
    """A table that holds only the plan, on which ordinary commands can work."""
    empty = game_of(table).table(rules=table.rules)
    return evolve(
        empty, everyone=plan.characters, countdowns=plan.countdowns, last_id=table.last_id
    )


def named(table: Table, name: str) -> Prepared:
    """The plan of exactly that name, or a new one."""
    same = (plan for plan in table.prepared if name_key(plan.name) == name_key(name))
    return next(same, Prepared(name))


def keep(play: Play, old: Prepared, new: Prepared) -> None:
    plans = play.table.prepared
    known = any(other is old for other in plans)
    if not known and len(plans) >= MOST_PREPARED:
        raise Refusal(f"A save holds {MOST_PREPARED} prepared encounters. Discard one first.")
    if new.origin and new != old:
        new = evolve(new, origin=evolve(new.origin, edited=True))
    play.table = evolve(play.table, prepared=replaced(plans, old, new) if known else (*plans, new))
    cues = cues_in_words(play.table, new)
    play.say("prepare", text=new.name, number=len(new.characters), detail=cues, secret=True)


def edit(
    play: Play, plan: Prepared, work: Callable[[Play], None], band: Difficulty | None = None
) -> None:
    """Do `work` among the plan's own. With a `band`, the one whom it adds stands for several."""
    inner = Play(sandbox(play.table, plan), outside=play.outside)
    work(inner)
    kept = [each for each in plan.bands if each.who_id in inner.table.by_id]
    if band:
        kept.append(Band(inner.table.characters[-1].id, band))
    new = evolve(
        plan,
        characters=inner.table.characters,
        countdowns=inner.table.countdowns,
        bands=tuple(kept),
        notes=(*plan.notes, *(fact.text for fact in inner.facts if fact.event == "note")),
    )
    play.table = evolve(play.table, last_id=inner.table.last_id)
    keep(play, plan, new)
    play.facts += [evolve(fact, secret=True) for fact in inner.facts if fact.event == "warning"]


def set_band(play: Play, plan: Prepared, who: Combatant, band: Difficulty | None) -> None:
    others = [each for each in plan.bands if each.who_id != who.id]
    keep(play, plan, evolve(plan, bands=(*others, *([Band(who.id, band)] if band else []))))


def _subject(cue: Cue) -> int | str:
    return cue.who_id or cue.name


def _subjects(group: Group) -> set[int | str]:
    return {named if isinstance(named, str) else named.id for named in group}


def set_cues(
    play: Play, plan: Prepared, group: Group, comes_on: bool, hidden: bool = False
) -> None:
    """Have a `group` come on, or sit out, in place of whatever the plan had for them."""
    cues = {_subject(cue): cue for cue in _live_cues(play.table, plan)}
    for named in group:
        if isinstance(named, str):
            cues[named] = Cue(named, comes_on, hidden=hidden)
        else:
            cues[named.id] = Cue(named.name, comes_on, named.id, hidden)
    keep(play, plan, evolve(plan, cues=tuple(cues.values())))


def drop_cues(play: Play, plan: Prepared, group: Group) -> None:
    planned = set(map(_subject, plan.cues))
    for named in group:
        if not _subjects((named,)) <= planned:
            name = f"the {named}" if isinstance(named, str) else named.name
            raise Refusal(f"{plan.name} neither brings on nor benches {name}.")
    kept = (cue for cue in _live_cues(play.table, plan) if _subject(cue) not in _subjects(group))
    keep(play, plan, evolve(plan, cues=tuple(kept)))


def _live_cues(table: Table, plan: Prepared) -> list[Cue]:
    return [cue for cue in plan.cues if not cue.who_id or cue.who_id in table.by_id]


def cues_in_words(table: Table, plan: Prepared) -> str:
    """Such as "coming on: Jafar; sitting out: the heroes", by today's names."""

    def called(cue: Cue) -> str:
        name = table.by_id[cue.who_id].name if cue.who_id else f"the {cue.name}"
        return f"{name}, hidden" if cue.hidden else name

    parts = []
    for label, comes_on in (("coming on", True), ("sitting out", False)):
        if names := [called(cue) for cue in _live_cues(table, plan) if cue.comes_on == comes_on]:
            parts.append(f"{label}: {listing(names)}")
    return "; ".join(parts)


def discard(play: Play, plan: Prepared) -> None:
    play.table = evolve(
        play.table, prepared=tuple(other for other in play.table.prepared if other is not plan)
    )
    if play.table.present == plan.name:
        play.table = evolve(play.table, present="")
    play.say("discard", text=plan.name, secret=True)
