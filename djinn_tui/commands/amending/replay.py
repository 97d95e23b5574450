"""Playing one old step again, so that only what the amendment touched comes out differently.

The step is also played on its own old table. Where that does not give what was saved, the cause
is an edit by hand, an older rule or a file that has changed, and what was saved stands.
"""

from collections.abc import Sequence

from attrs import evolve

from djinn_rules.core.dice import Replayed
from djinn_rules.core.facts import Fact
from djinn_rules.core.play import Outside
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table
from djinn_saves.format import changes
from djinn_tui.commands.amending.former_ids import FormerIds
from djinn_tui.commands.amending.merging import Merge
from djinn_tui.commands.amending.past import Past
from djinn_tui.commands.games import named
from djinn_tui.commands.language.words import Digits
from djinn_tui.commands.run import Result, Run
from djinn_tui.commands.verbs.timers import Lift


def unused_digits(past: Past) -> str:
    """Typed dice stay with their step, for an amendment after which it needs them."""
    return "".join(fact.text for fact in past.step.facts if fact.event == "unused")


def start(
    past: Past, table: Table, digits: Digits, ids: FormerIds, place: int, retyped: bool = False
) -> tuple[Run, Replayed]:
    """The step about to be played on `table`, with the dice and the files that it had."""
    command = past.command(table)
    dice = Replayed(table.seed, table.rolled, *digits, past.rolls, retyped)
    outside = Outside(dict(past.step.taken), former_id=ids.for_step(place, command, table))
    return Run(table, command, dice=dice, outside=outside), dice


def _gist(facts: Sequence[Fact]) -> list[object]:
    """What happened to whom and by which dice, whatever anyone was called."""
    return [
        (f.event, f.who_id, f.whom_id, f.outcome, f.number, [roll.faces for roll in f.rolls])
        for f in facts
        if not f.meaning.remark
    ]


def _moves_before_the_stop(past: Past) -> int | None:
    """None if the step was not stopped by hand."""
    facts = past.step.facts
    stop = next((fact for fact in facts if fact.event == "stopped"), None)
    if stop is None:
        return None
    if stop.number:
        return stop.number
    # Formats 1 and 2 kept no count, so see how many moves it takes to tell as much.
    run, _ = start(past, past.before, Digits(), FormerIds([past]), 0)
    told = len(_gist(facts))
    while told > 0:
        known = len(run.play.facts)
        if not run.advance():
            break
        told -= len(_gist(run.play.facts[known:]))
    return run.played


def play_out(run: Run, past: Past) -> None:
    """To the end, or to the move at which the old step was stopped."""
    last = _moves_before_the_stop(past)
    while run.advance():
        if last is not None and run.played >= last:
            run.stop()


def _rerun(past: Past, table: Table) -> Result | None:
    """The step on its own old table, or None if it is refused there."""
    key = table.rolled, table.last_id
    if key not in past.reruns:
        then = past.counted_as(table)
        try:
            run, _ = start(then, then.before, Digits(unused_digits(past)), FormerIds([past]), 0)
            play_out(run, then)
            past.reruns[key] = run.finish()
        except Refusal:
            past.reruns[key] = None
    return past.reruns[key]


def by_an_older_rule(past: Past, table: Table) -> bool:
    """Whether the step now wants dice that it never had, so that nobody should be asked for any."""
    rerun = _rerun(past, table)
    return rerun is not None and _gist(rerun.facts) != _gist(past.step.facts)


def _only_newcomers(table: Table, rerun: Result, saved: Table) -> Table:
    """`table`, with what was saved of those whom the step brought in."""
    cast = []
    for who in table.everyone:
        if who.id not in rerun.before.by_id and who.id in rerun.after.by_id:
            base = rerun.after.by_id[who.id]
            who = Merge()(base, who, saved.by_id.get(who.id, base))
        cast.append(who)
    return evolve(table, everyone=tuple(cast))


def reconciled(result: Result, past: Past) -> Result:
    """A step as played again, but for whatever playing it again does not account for."""
    rerun, saved = _rerun(past, result.before), past.counted_as(result.before).after
    if rerun is None or (rerun.after == saved and rerun.facts == list(past.step.facts)):
        return result
    if _gist(rerun.facts) != _gist(result.facts):
        return result._replace(after=changes.sound(_only_newcomers(result.after, rerun, saved)))
    facts = result.facts if rerun.facts == list(past.step.facts) else past.step.facts
    after = changes.sound(Merge()(rerun.after, result.after, saved))
    return result._replace(facts=facts, after=after)


def carried_over(past: Past, table: Table, aside: bool) -> Table | None:
    """`table` after the step as it was saved, or None if the step has to be played again."""
    then = past.counted_as(table)
    if then.before == table:
        return then.after
    if not aside and _rerun(past, table):
        return None
    merge = Merge(yielding=aside)
    after = merge(then.before, table, then.after)
    if aside:
        return after
    people = {number for fact in past.step.facts for number in (fact.who_id, fact.whom_id)}
    absent = people & (past.before.by_id.keys() - table.by_id.keys())
    return None if merge.clashed or absent else changes.sound(after)


def need_the_same_subjects(result: Result, past: Past) -> None:
    """Refuse a step that has found someone or something else in place of what has gone."""
    old = past.step.facts
    # A target that was left unsaid is chosen afresh, unless the old one never came.
    deed = next((fact for fact in old if fact.rolls and fact.whom_id), None)
    gone = past.before.by_id.keys() - result.before.by_id.keys()
    if deed and deed.whom_id in gone and not named(past.step.verb, past.before).paced:
        raise Refusal(f"{deed.whom} is not there.")
    # The start of a name is enough to find a timer or a plan, and may now fit another.
    lifting = past.step.verb == Lift.verb
    meant, found = (
        [
            f.text
            for f in facts
            if f.meaning.found_by_name or (lifting and f.event == "condition-ends")
        ]
        for facts in (old, result.facts)
    )
    if meant and not set(found) <= set(meant):
        raise Refusal(f"There is no {listing(dict.fromkeys(meant))} by then.")
