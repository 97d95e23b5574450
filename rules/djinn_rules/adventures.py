"""Taking an adventure into a game, or bringing the game's copy of it up to date."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import attrs
from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Outcome
from djinn_rules.core.plan import Adventure, Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.roster import name_key
from djinn_rules.core.scene import still_read
from djinn_rules.core.table import Table
from djinn_rules.core.values import with_fields
from djinn_rules.drawer import MOST_PREPARED
from djinn_rules.games import game_of

PARTS = {
    "text": "text",
    "characters": "foes",
    "countdowns": "countdowns",
    "cues": "cast",
    "sort": "contest",
}


def known(table: Table, title: str, file: str) -> Adventure | None:
    """The game's copy of an adventure, whose file may have been moved or given a new title."""
    titled = (each for each in table.adventures if name_key(each.title) == name_key(title))
    return next(titled, None) or next((a for a in table.adventures if a.file == file), None)


def take_in(play: Play, adventure: Adventure, scenes: Sequence[Prepared]) -> None:
    """The cast is in the adventure's `opening`, and the cues of the `scenes` go by its ids."""
    old = known(play.table, adventure.title, adventure.file)
    told = len(play.facts)
    cast = {who.id: _cast(play, who, old) for who in adventure.opening.characters}
    ids = {number: who.id for number, who in cast.items()}
    plans = _merged(play, [with_cues_for(scene, ids) for scene in scenes], old)
    if len(plans) > MOST_PREPARED:
        raise Refusal(
            f"with its scenes the save would have {len(plans)} prepared encounters, and it holds "
            f"{MOST_PREPARED}. Discard some first."
        )
    text = still_read(old.opening.text if old else (), adventure.opening.text)
    if old and text != old.opening.text:
        play.say("revise", text="The introduction", outcome="differs", secret=True)
    opening = evolve(adventure.opening, characters=tuple(cast.values()), text=text)
    others = (each for each in play.table.adventures if each is not old)
    adventures = (*others, evolve(adventure, opening=opening))
    play.table = game_of(play.table).soundness.mended(
        evolve(play.table, prepared=tuple(plans), adventures=adventures)
    )
    outcome: Outcome = "" if old is None else "differs" if play.facts[told:] else "kept"
    play.say("adventure", text=adventure.title, number=len(scenes), outcome=outcome, secret=True)


def with_cues_for(plan: Prepared, ids: Mapping[int, int]) -> Prepared:
    cues = (evolve(cue, who_id=ids.get(cue.who_id, cue.who_id)) for cue in plan.cues)
    return evolve(plan, cues=tuple(cues))


def _namesake(cast: Iterable[Combatant], who: Combatant) -> Combatant | None:
    same = (other for other in cast if name_key(other.name) == name_key(who.name))
    return next((other for other in same if other.is_hero == who.is_hero), None)


def _differences(old: Combatant, new: Combatant) -> dict[str, object]:
    keys = (key for key in attrs.fields_dict(type(new)) if key not in ("id", "name"))
    return {key: getattr(new, key) for key in keys if getattr(old, key) != getattr(new, key)}


def _cast(play: Play, who: Combatant, old: Adventure | None) -> Combatant:
    """Put one of the recurring cast on the bench, unless the story has or has had them.

    Returns them as the file has them, with their id in the story.
    """
    was = _namesake(old.opening.characters if old else (), who)
    if was and was.id not in play.table.by_id:
        return evolve(who, id=was.id)  # They have been slain or removed, and stay so.
    if now := play.table.by_id[was.id] if was else _namesake(play.table.everyone, who):
        if was:  # Only what the file has changed, so that all that play has done stands.
            _update(play, now, was, _differences(was, who))
        else:
            play.say("revise", now, outcome="spared", secret=True)
        return evolve(who, id=now.id)
    quietly = Play(play.table, outside=play.outside)
    seated = roster.seat(quietly, who)
    game_of(play.table).seating.bench(quietly, seated)
    play.table = quietly.table
    if old:
        play.say("revise", seated, text=seated.name, outcome="now", secret=True)
    return evolve(who, id=seated.id)


def _update(play: Play, now: Combatant, was: Combatant, values: Mapping[str, object]) -> None:
    if "conditions" in values:
        own = [held for held in now.conditions if held not in was.conditions]
        values = {**values, "conditions": (*own, *with_fields(was, values).conditions)}
    if "alias" in values:
        now = evolve(now, seen_as="")
    changed = _differences(now, with_fields(now, values))
    if changed:
        edits = roster.edits(now, play.put(with_fields(now, changed)), changed, longest=200)
        play.say("revise", now, outcome="mended", edits=edits, secret=True)


def _former(scenes: Sequence[Prepared], table: Table, title: str) -> dict[int, Prepared]:
    """The prepared encounter that each scene is already, by the scene's place in the file."""
    own = [plan for plan in table.prepared if plan.origin and plan.origin.adventure == title]
    free = [*own, *(plan for plan in table.prepared if plan.origin is None)]
    found: dict[int, Prepared] = {}
    for same in (_same_heading, _same_but_for_its_heading):
        for place, scene in enumerate(scenes):
            plan = next((plan for plan in free if same(plan, scene)), None)
            if plan and place not in found:
                found[place] = plan
                free = [other for other in free if other is not plan]
    return found


def _same_heading(plan: Prepared, scene: Prepared) -> bool:
    return name_key(plan.origin.heading if plan.origin else plan.name) == name_key(scene.name)


def _same_but_for_its_heading(plan: Prepared, scene: Prepared) -> bool:
    if not plan.origin or not scene.origin:
        return False
    shared = {part.markdown for part in plan.text} & {part.markdown for part in scene.text}
    return plan.origin.checksum == scene.origin.checksum or 2 * len(shared) > len(plan.text)


def _lost(plan: Prepared, scene: Prepared) -> str:
    """The parts in which the file would overwrite work that was done in the app."""
    if plan.origin and not plan.origin.edited:
        return ""

    def part(of: Prepared, key: str) -> object:
        return (
            [(evolve(who, id=0), of.band_of(who)) for who in of.characters]
            if key == "characters"
            else getattr(of, key)
        )

    words = [word for key, word in PARTS.items() if part(plan, key) != part(scene, key)]
    return listing([*words, *(["notes"] if plan.notes != scene.notes else [])])


def _revised(play: Play, plan: Prepared, scene: Prepared) -> Prepared:
    old, new = plan.origin, scene.origin
    renamed_here = old is not None and old.heading != plan.name
    name = plan.name if renamed_here or plan.played else scene.name
    if old and new and old.checksum == new.checksum:
        if name != plan.name:
            play.say("rearrange", text=plan.name, detail=name, outcome="instead", secret=True)
        return evolve(plan, name=name, origin=evolve(new, edited=old.edited))
    if plan.played:
        play.say("revise", text=plan.name, outcome="skipped", secret=True)
        return evolve(plan, origin=new and evolve(new, checksum=old.checksum if old else 0))
    lost = _lost(plan, scene)
    play.say(
        "revise", text=name, outcome="instead" if lost else "differs", detail=lost, secret=True
    )
    return evolve(scene, name=name)


def free_name(name: str, plans: Iterable[Prepared]) -> str:
    taken = {name_key(plan.name) for plan in plans}
    names = (roster.with_number(name, number) if number > 1 else name for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def _merged(play: Play, scenes: Sequence[Prepared], old: Adventure | None) -> list[Prepared]:
    """Every prepared encounter, with the adventure's scenes as the file now has them."""
    title = old.title if old else ""
    former, plans = _former(scenes, play.table, title), list(play.table.prepared)
    for plan in play.table.prepared:
        dropped = all(plan is not other for other in former.values())
        if dropped and plan.origin and plan.origin.adventure == title and not plan.played:
            lost = "with its changes in the app" if plan.origin.edited else ""
            play.say("revise", text=plan.name, outcome="struck", detail=lost, secret=True)
            plans = [other for other in plans if other is not plan]
    plans = _in_the_files_order(play, plans, [former[place] for place in sorted(former)])
    at = next((n for n, plan in enumerate(plans) if plan in former.values()), len(plans))
    for place, scene in enumerate(scenes):
        if known := former.get(place):
            new, at = _revised(play, known, scene), plans.index(known)
            del plans[at]
        else:
            new = scene
            if old:
                play.say("revise", text=scene.name, outcome="now", secret=True)
        plans.insert(at, evolve(new, name=free_name(new.name, plans)))
        at += 1
    return plans


def _in_the_files_order(
    play: Play, plans: list[Prepared], ordered: Sequence[Prepared]
) -> list[Prepared]:
    """Scenes that were moved in the app stay moved, unless the file has moved some too."""
    places = [plan.origin.place for plan in ordered if plan.origin]
    if places == sorted(places):
        return plans
    play.say("revise", text="The order of the scenes", outcome="differs", secret=True)
    waiting = iter(ordered)
    return [next(waiting) if plan in ordered else plan for plan in plans]


def adopt(play: Play, plans: Sequence[Prepared], arrivals: Mapping[int, int]) -> None:
    """Take in another save's encounters. `arrivals` has each of its cast's id in this story."""
    for plan in plans:
        if len(play.table.prepared) >= MOST_PREPARED:
            raise Refusal(f"A save holds {MOST_PREPARED} prepared encounters. Discard some first.")
        cues = tuple(cue for cue in plan.cues if not cue.who_id or cue.who_id in arrivals)
        name = free_name(plan.name, play.table.prepared)
        new = with_cues_for(evolve(plan, name=name, cues=cues, origin=None), arrivals)
        highest = max((who.id for who in plan.characters), default=0)
        play.table = evolve(
            play.table,
            prepared=(*play.table.prepared, new),
            last_id=max(play.table.last_id, highest),
        )
        play.say("revise", text=name, outcome="now", secret=True)
