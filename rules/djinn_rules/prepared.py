"""Bringing a prepared encounter to the table."""

from collections.abc import Iterable
from operator import eq

from attrs import evolve

from djinn_rules import bands, groups
from djinn_rules.core import match, story, timers
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.roster import name_key, split_number
from djinn_rules.core.table import HEROES, Table, replaced
from djinn_rules.core.values import BREAK, NOTE_LETTERS
from djinn_rules.core.verdict import routed, winner_of
from djinn_rules.drawer import sandbox
from djinn_rules.games import game_of
from djinn_rules.odds.sketch import finish


def bring(play: Play, plan: Prepared) -> None:
    """The plan stays in the drawer, marked as played, to be used again."""
    table = play.table
    play.say("bring", text=plan.name, secret=True)
    unread = tuple(evolve(part, read=False) for part in plan.text)
    plans = replaced(table.prepared, plan, evolve(plan, played=True, text=unread))
    play.table = evolve(table, prepared=plans, scene=table.scene if table.running else plan.name)
    if not table.running:
        _set_up(play, plan)
    if plan.text or not table.running:  # Mere reinforcements leave the scene as it is.
        play.table = evolve(play.table, present=plan.name, recital=None)
    _set_out(play, _fitted(play.table, plan) if plan.bands else plan)


def _set_up(play: Play, plan: Prepared) -> None:
    """Ready the plan's race or debate, or put away that of the scene before."""
    last = brought_last(play.table)
    if plan.sort != "battle" or (last and last.sort != "battle"):
        play.table = game_of(play.table).encounters.set_up(play.table, plan.sort)


def _fitted(table: Table, plan: Prepared) -> Prepared:
    def trial(mustered: Prepared) -> Table:
        play = Play(table)
        _set_out(play, mustered)
        return play.table

    return finish(bands.fitted(plan, trial))


def _set_out(play: Play, plan: Prepared) -> None:
    if not play.table.running and all(who.is_hero for who in play.table.characters):
        # The last scene had no fight, so no ending has brought back those who sat it out.
        game_of(play.table).seating.enter(play, *match.onlookers(play.table))
    cues = ((who, plan.cue_for(who)) for who in play.table.characters)
    sitting_out = [who for who, cue in cues if cue and not cue.comes_on]
    _come_with_conditions(play, plan)
    _come_on_cue(play, plan)
    _sit_out(play, sitting_out)
    for timer in plan.countdowns:
        timers.set_countdown(play, timer.name, timer.ends_after_round, timer.hidden, timer.brings)
    for note in plan.notes:
        play.write_note(note)


def _sit_out(play: Play, cast: Iterable[Combatant]) -> None:
    """They look on from the bench, and are back when the encounter ends."""
    onlookers = [play.put(evolve(play.now(who), watching=True)) for who in cast]
    game_of(play.table).seating.bench(play, *onlookers)


def _is_meant(known: Combatant, planned: Combatant) -> bool:
    """Whether a plan's character is a foe who is on the bench already, and no mere namesake."""
    one_of_a_band = split_number(planned.name)[1] > 0
    sheets = ((who.side, who.kind, who.limit, who.stats) for who in (known, planned))
    return known.benched and not one_of_a_band and eq(*sheets)


def _as_planned(known: Combatant, planned: Combatant) -> Combatant:
    """One from the bench, with the disguise and the note that the plan gives them."""
    if planned.alias not in ("", known.alias):
        known = evolve(known, alias=planned.alias, seen_as="")
    about = BREAK.join(dict.fromkeys(filter(None, (known.about, planned.about))))
    known = evolve(known, hidden=known.hidden or planned.hidden, about=about[:NOTE_LETTERS])
    return evolve(known, auto=True, temperament=planned.temperament) if planned.auto else known


def _come_with_conditions(play: Play, plan: Prepared) -> None:
    """Conditions come last, since one may last until the turn of another of the plan's."""
    seated = {who.id: came for who in plan.characters if (came := _come(play, who))}
    for who in plan.characters:
        for held in who.conditions if who.id in seated else ():
            bearer, rounds = seated[who.id], held.ends_after_round
            if whose := seated.get(held.turn_of or 0):
                until_turn = game_of(play.table).encounters.until_turn
                until_turn(play, bearer, held.name, held.shifts, play.now(whose))
            else:
                timers.set_condition(play, bearer, held.name, held.shifts, rounds, held.until)


def _come(play: Play, who: Combatant) -> Combatant | None:
    """An ally who stayed and a villain on the bench are the very ones that the plan means."""
    table, game = play.table, game_of(play.table)
    twin = next((c for c in table.everyone if name_key(c.name) == name_key(who.name)), None)
    if twin and twin.side == who.side == HEROES:
        where = "on the bench" if twin.benched else "at the table"
        play.say("warning", twin, text=f"Already {where}, so not brought again.")
        return None
    if twin and _is_meant(twin, who):
        _bring_on(play, [_as_planned(twin, who)])
    else:
        game.seating.join(play, evolve(who, conditions=()))
    seated = play.table.characters[-1]
    if twin and twin.benched and seated.id != twin.id and not split_number(who.name)[1]:
        text = f"The {who.name} on the bench has other numbers, so this one is {seated.name}."
        play.say("warning", text=text, secret=True)
    return seated


def _come_on_cue(play: Play, plan: Prepared) -> None:
    coming = []
    for who in play.table.bench:
        cue = plan.cue_for(who)
        if cue and cue.comes_on and who.status != "slain":
            coming.append(evolve(who, hidden=who.hidden or cue.hidden))
    for cue in plan.cues:
        if not cue.comes_on or not cue.who_id:
            continue
        if (awaited := play.table.by_id.get(cue.who_id)) is None:
            play.say("warning", text=f"{cue.name} has left the story, and does not come on.")
        elif awaited.status == "slain":
            play.say("warning", awaited, text="Slain, and so does not come on.")
        elif cue.hidden and not play.table.benched(awaited):
            play.put(evolve(awaited, hidden=True))
    _bring_on(play, coming)


def _bring_on(play: Play, cast: Iterable[Combatant]) -> None:
    """One who ran from the last fight, or gave it up, has done neither in this one."""
    back = (evolve(c, status="fighting") if c.status in ("away", "yielded") else c for c in cast)
    groups.bring_on(play, back)


def unplayed(table: Table) -> Prepared | None:
    """The next plan that has not been brought, and that would bring someone or tell something.

    An adventure goes on from the present scene, and never back to one that was passed over.
    """
    plans = table.prepared
    last = brought_last(table) or next((p for p in reversed(plans) if p.played and p.origin), None)
    if last and (last.origin or last.text):
        at = plans.index(last)
        plans = (*plans[at:], *(plan for plan in plans[:at] if not plan.origin))
    worth = (plan for plan in plans if plan.brings_someone or plan.text or plan.origin)
    return next((plan for plan in worth if not plan.played), None)


def brought_last(table: Table) -> Prepared | None:
    return next((plan for plan in table.prepared if plan.name == table.present), None)


def may_press_on(table: Table) -> bool:
    """Whether the heroes hold the field, though some foes may only have run."""
    return winner_of(table) == HEROES or (table.running and routed(table))


def press_on(play: Play, plan: Prepared) -> None:
    """From a victory straight into the next fight, with all harm and every timer as they are."""
    if not may_press_on(play.table):
        raise Refusal("The heroes press on only after a victory. In a fight, use bring.")
    game, staying = game_of(play.table), staying_for(play.table, plan)
    ran = [who for who in play.table.characters if not who.is_hero and who.status == "away"]
    game.seating.bench(play, *{who.id: who for who in (*ran, *staying)}.values())
    play.say("press-on", text=plan.name)
    story.clear_away(play)
    story.drop_stakes(play)
    _set_up(play, plan)
    play.table = evolve(
        play.table,
        scene=plan.name,
        present=plan.name,
        recital=None,
        encounters=play.table.encounters + 1,
    )
    game.encounters.press_on(play)
    game.seating.enter(play, *match.onlookers(play.table))
    bring(play, plan)


def staying_for(table: Table, plan: Prepared) -> list[Combatant]:
    """The foes who stay when `plan` comes next, even if it has been played before."""
    return story.staying(evolve(table, prepared=(*table.prepared, evolve(plan, played=False))))


def with_heroes(table: Table, plan: Prepared) -> Table:
    """The plan set out against the heroes, with everyone rested, for its forecast."""
    play = Play(table)
    match.make_up(play)
    everyone = [game_of(table).characters.rested(who) for who in play.table.everyone]
    staying = {who.id for who in staying_for(table, plan)}
    heroes, bench = [], []
    for who in everyone:
        if who.is_hero and (who.watching or not table.benched(who)):
            heroes.append(evolve(who, benched=False))
        elif table.benched(who) or who.id in staying:
            bench.append(evolve(who, benched=True))
    play = Play(evolve(sandbox(table, Prepared(plan.name)), everyone=(*heroes, *bench)))
    bring(play, plan)
    return play.table
