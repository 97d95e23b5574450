"""Prepared encounters as the scenes of an evening: their order, their names and their text."""

from collections.abc import Callable, Sequence

from attrs import evolve

from djinn_rules import drawer, prepared
from djinn_rules.core import story
from djinn_rules.core.facts import Outcome
from djinn_rules.core.plan import Countdown, Prepared
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, plural, quoted
from djinn_rules.core.scene import Paragraph, Recital, still_read
from djinn_rules.core.table import Table, replaced
from djinn_rules.core.values import BREAK, Between
from djinn_rules.games import game_of


def present(table: Table) -> Prepared | None:
    """The scene that was brought last or, before any, the introduction of an adventure."""
    if plan := prepared.brought_last(table):
        return plan
    begun = {plan.origin.adventure for plan in table.prepared if plan.played and plan.origin}
    openings = (adventure.opening for adventure in table.adventures)
    return next((each for each in openings if each.name not in begun and each.text), None)


def is_last(table: Table) -> bool:
    """Whether the present scene closes an adventure."""
    plan = prepared.brought_last(table)
    return plan is not None and plan.origin is not None and prepared.unplayed(table) is None


def passages(plan: Prepared) -> list[Paragraph]:
    return [part for part in plan.text if part.passage]


def next_passage(plan: Prepared) -> int | None:
    """The number of the one after the last that was read, since a Sultan may pass some over."""
    read = [number for number, part in enumerate(passages(plan), 1) if part.read]
    number = max(read, default=0) + 1
    return number if number <= len(passages(plan)) else None


def _put(play: Play, old: Prepared, new: Prepared) -> None:
    table = play.table
    adventures = (evolve(a, opening=new) if a.opening is old else a for a in table.adventures)
    play.table = evolve(
        table, prepared=replaced(table.prepared, old, new), adventures=tuple(adventures)
    )


def read_aloud(play: Play, number: int | None, in_words: Callable[[str], str]) -> None:
    """Show the players a passage of the present scene. `in_words` takes its marks out."""
    if (plan := present(play.table)) is None:
        raise Refusal("No prepared scene is on the table, so there is nothing to read aloud.")
    if not (own := passages(plan)):
        raise Refusal(f"{plan.name} has no passage to read aloud.")
    if (number := number or next_passage(plan)) is None:
        raise Refusal(f"The last passage of {plan.name} has been read.")
    if number > len(own):
        raise Refusal(f"{plan.name} has {plural(len(own), 'passage')}, so there is no {number}.")
    part = own[number - 1]
    if not (words := in_words(part.markdown)):
        raise Refusal(f"Passage {number} of {plan.name} has no words to read.")
    _put(play, plan, evolve(plan, text=replaced(plan.text, part, evolve(part, read=True))))
    play.table = evolve(play.table, recital=Recital(plan.name, words, play.table.round))
    fought = plan.played and not play.table.running and not play.table.scene
    for paragraph in filter(None, words.split(BREAK)):
        outcome: Outcome = "epilogue" if fought else ""
        play.say("read-aloud", text=paragraph, detail=plan.name, number=number, outcome=outcome)


def write(play: Play, plan: Prepared, text: Sequence[Paragraph]) -> None:
    drawer.keep(play, plan, evolve(plan, text=still_read(plan.text, text)))


def rename(play: Play, plan: Prepared, name: str) -> None:
    table, twin = play.table, drawer.named(play.table, name)
    if twin is not plan and twin in table.prepared:
        raise Refusal(f"There is already a prepared encounter called {quoted(twin.name)}.", "name")
    _put(play, plan, evolve(plan, name=name))
    if table.present == plan.name:
        scene = name if table.scene == plan.name else table.scene
        play.table = evolve(play.table, present=name, scene=scene)
    play.say("rearrange", text=plan.name, detail=name, outcome="instead", secret=True)


def move(play: Play, plan: Prepared, place: int) -> None:
    Between(1, len(play.table.prepared)).check(place, "Its place")
    others = [other for other in play.table.prepared if other is not plan]
    others.insert(place - 1, plan)
    play.table = evolve(play.table, prepared=tuple(others))
    play.say("rearrange", text=plan.name, number=place, secret=True)


def own_countdowns(table: Table) -> list[Countdown]:
    """Those that the present scene brought, and that still run."""
    plan = prepared.brought_last(table)
    names = {timer.name for timer in plan.countdowns} if plan else set()
    return [timer for timer in table.countdowns if timer.name in names]


def go_to(play: Play, plan: Prepared) -> None:
    """Leave the present scene, fought or not, and bring another."""
    table, game = play.table, game_of(play.table)
    if table.in_tale or table.self_played:
        raise Refusal("A tale or a quest is being played. Finish it first.")
    awaited = prepared.staying_for(table, plan)
    if table.running:
        game.encounters.end(play, awaited)
    else:
        game.seating.bench(play, *awaited)
        story.clear_away(play)
        story.drop_stakes(play)
        others = tuple(c for c in play.table.countdowns if c not in own_countdowns(table))
        play.table = evolve(play.table, countdowns=others, numbered={}, numbers_seen={})
    prepared.bring(play, plan)
