"""How encounters and stories open and close, as far as the games agree."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from djinn_rules.core import match, roster, timers
from djinn_rules.core.combatant import STANDING, C, Combatant
from djinn_rules.core.facts import Outcome
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import HEROES, Storyline, Table
from djinn_rules.core.verdict import winner_of


def need_two_sides(play: Play) -> None:
    if len(play.table.standing_sides) < 2:
        raise Refusal("An encounter needs two sides that can fight. Add someone to another side.")


def open_encounter(play: Play, manner: str, between: Sequence[Combatant] = ()) -> None:
    """Begin round 1, for those named `between` or else for everyone."""
    if play.table.running:
        raise Refusal(
            "The encounter has already started.",
            remedy=Remedy("end", "Close it with {} before the next."),
        )
    match.arrange(play, between)
    need_two_sides(play)
    play.say("start", text=play.table.scene, number=play.table.story, detail=manner)
    for who in play.table.characters:
        if who.status in STANDING:
            play.say("cast-list", who, text=who.side)
    recital = play.table.recital if play.table.present else None  # Or it closed the last story.
    play.table = evolve(play.table, round=1, recital=recital)


def staying(table: Table[C]) -> list[C]:
    """The living foes whom an ending benches: they came from the bench, or a plan needs them."""
    if not any(who.is_hero for who in table.everyone):
        return []
    cues = (cue for plan in table.prepared if not plan.played for cue in plan.cues)
    awaited = {cue.who_id for cue in cues if cue.comes_on}
    foes = (who for who in table.characters if not who.is_hero and who.status != "slain")
    return [who for who in foes if who.recurring or who.id in awaited]


def clear_away(play: Play) -> None:
    """Keep the heroes and those who stay, or everyone if there are no heroes."""
    match.make_up(play)
    for who in staying(play.table):
        roster.to_bench(play, play.now(who))
    table = play.table
    gone = [who for who in table.characters if who.side != HEROES]
    if gone and any(who.side == HEROES for who in table.everyone):
        play.say("cleared", text=listing((who.name for who in gone), most=len(gone)))
        kept = tuple(evolve(who, target=None) for who in table.characters if who.side == HEROES)
        play.table = evolve(play.table, everyone=(*kept, *table.bench))


def _after_fight(table: Table) -> Storyline | None:
    return table.storyline and table.storyline.after_fight()


def drop_stakes(play: Play) -> None:
    """Forget a set piece or a tale's fight that is left behind, and stop its clock."""
    table = play.table
    others = tuple(timer for timer in table.countdowns if timer is not table.clock)
    play.table = evolve(table, countdowns=others, storyline=_after_fight(table))


def close_encounter(play: Play[Table[C]], rested: Callable[[C], C], keeping: Iterable[C]) -> None:
    """Say who has won, and clear the table. The foes in `keeping` go to the bench instead."""
    play.need_encounter()
    table = play.table
    winner = winner_of(table)
    outcome: Outcome = "won" if winner else ""
    champion = match.champion(table)
    play.say("end", champion, text=winner or "", number=table.round, outcome=outcome)
    for who in keeping:
        roster.to_bench(play, play.now(who))
    clear_away(play)
    roster.from_bench(play, *match.onlookers(play.table))
    play.table = evolve(
        play.table,
        everyone=tuple(map(rested, play.table.everyone)),
        round=0,
        scene="",
        recital=None,
        countdowns=(),
        storyline=_after_fight(play.table),
        numbered={},
        numbers_seen={},
        encounters=table.encounters + 1,
    )


def close_story(play: Play[Table[C]], renewed: Callable[[C], C]) -> None:
    play.say("end-story", number=play.table.story)
    roster.from_bench(play, *match.onlookers(play.table))
    for who in play.table.everyone:
        play.put(evolve(renewed(who), conditions=timers.outlasting(who, "lifted")))
    drop_stakes(play)
    play.table = evolve(play.table, story=play.table.story + 1, encounters=0, present="")
