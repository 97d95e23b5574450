"""Telling a tale: its beginning, each choice and what comes of it, and its ending."""

from collections.abc import Iterable, Sequence
from random import Random

from attrs import evolve

from djinn_rules.core import roster, timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import HEROES, Combatant, Difficulty, Table
from djinn_rules.core.tale import Ending, Outcome, Script, Tale, Thing
from djinn_rules.games import game_of
from djinn_rules.tales import foes, offers
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.offers import telling
from djinn_rules.tales.script import ENDINGS, SORTS, slain, spared

RECALLED = 5


def _told(script: Script) -> str:
    return f"tale {script.title}"


def least_told(table: Table, scripts: Sequence[Script], rng: Random) -> Script:
    shuffled = rng.sample(scripts, len(scripts))
    return min(shuffled, key=lambda script: table.drawn.get(_told(script), 0))


def _need_heroes_alone(table: Table) -> None:
    if others := [who.name for who in table.characters if who.side != HEROES]:
        raise Refusal(f"The tale has foes of its own. First bench or remove {listing(others)}.")


def _with(entries: tuple[str, ...], new: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*entries, *new)))


def begin(play: Play, script: Script, cast: Sequence[Combatant], difficulty: Difficulty) -> None:
    if play.table.in_tale:
        raise Refusal("A tale is being told. Go on with choose, or leave it with end-story.")
    if play.table.running:
        raise Refusal("An encounter is running. Close it with end before the tale.")
    if not foes.heroes_of(play.table):
        raise Refusal("A tale needs a living hero. Add one to the side heroes.")
    _need_heroes_alone(play.table)
    _patch_up(play)
    table, first = play.table, next(iter(script.scenes))
    play.table = evolve(
        table,
        script=script,
        tale=Tale(first),
        wings=foes.fit(table, script, cast, difficulty),
        difficulty=difficulty,
        threads=_with(table.threads, [script.goal]),
        drawn=table.drawn | {_told(script): table.drawn.get(_told(script), 0) + 1},
    )
    play.say("tale", text=script.title, outcome=difficulty)
    play.say("tale-text", text=script.opening)
    _meet(play, [script.adversary])
    _enter(play, first)


def _patch_up(play: Play) -> None:
    for who in foes.heroes_of(play.table):
        trials_of(play.table).patch_up(play, who)


def _meet(play: Play, keys: Iterable[str]) -> None:
    cast = telling(play.table)[0].cast
    met = (f"{cast[key].name}, {cast[key].about}" for key in keys)
    play.table = evolve(play.table, people=_with(play.table.people, met))


def _enter(play: Play, key: str) -> None:
    script, tale, _ = telling(play.table)
    scene = script.scenes[key]
    play.table = evolve(play.table, tale=evolve(tale, scene=key), scene=scene.title)
    _meet(play, scene.meets)
    echoes = (text for mark, text in scene.echoes.items() if mark in tale.holds)
    play.say("tale-scene", text=scene.title)
    play.say("tale-text", text=" ".join((scene.text, *echoes)))


def choose(play: Play, number: int) -> None:
    offer, trials = offers.numbered(play.table, number), trials_of(play.table)
    choice = offer.choice
    play.say("tale-choice", text=choice.text, outcome=choice.way)
    if offer.foe:
        _bring(play, offer, offer.foe)
    elif choice.lose is None or trials.attempt(play, offer.hero, choice.way, offer.ease):
        _follow(play, choice.win)
    else:
        _follow(play, choice.lose)


def _is(who: Combatant, name: str) -> bool:
    """A foe who shares a name with someone at the table is given a number."""
    return who.side != HEROES and name in (who.name, roster.split_number(who.name)[0])


def _bring(play: Play, offer: offers.Offer, foe: Combatant) -> None:
    _need_heroes_alone(play.table)
    _patch_up(play)
    game, tale = game_of(play.table), telling(play.table)[1]
    play.table = game.set_up(play.table, SORTS[offer.choice.way])
    play.table = evolve(play.table, tale=evolve(tale, fight=offer.place))
    _meet(play, [offer.choice.foe])
    waiting = (who for who in play.table.bench if _is(who, foe.name) and who.status != "slain")
    if old := next(waiting, None):
        game.enter(play, play.put(evolve(foe, id=old.id, name=old.name)))
    else:
        game.join(play, foe)
    trials_of(play.table).start(play)


def _fought(table: Table) -> list[Combatant]:
    script, tale, scene = telling(table)
    name = "" if tale.fight is None else script.cast[scene.choices[tale.fight].foe].name
    return [who for who in table.characters if _is(who, name)]


def survivors(table: Table) -> list[Combatant]:
    """The foes who go to the bench when this fight ends, from where they can return."""
    return [who for who in _fought(table) if who.status != "slain"]


def after_fight(play: Play, fought: Table) -> None:
    """Move on by the table as it stood when the fight was ended. Any but a victory is a loss."""
    _, tale, scene = telling(play.table)
    if tale.fight is None:
        return
    choice, won = scene.choices[tale.fight], fought.winner == HEROES
    holds = tale.holds
    if any(who.status == "slain" for who in _fought(fought)):
        holds = _with(tuple(m for m in holds if m != spared(choice.foe)), [slain(choice.foe)])
    elif won and fought.battle:
        holds = _with(holds, [spared(choice.foe)])
    play.table = evolve(play.table, tale=evolve(tale, holds=holds, fight=None))
    fallen = [who.name for who in play.table.characters if who.status == "slain"]
    if fallen and not foes.heroes_of(play.table):
        play.say("tale-text", text=f"Here the road ends for {listing(fallen)}.")
        _close(play, "ruin")
    else:
        _patch_up(play)
        _follow(play, choice.win if won else choice.lose or choice.win)


def _follow(play: Play, outcome: Outcome) -> None:
    script, tale, scene = telling(play.table)
    play.say("tale-text", text=outcome.text)
    gained = [key for key in outcome.gain if key not in tale.holds]
    dropped = [key for key in outcome.drop if key in tale.holds]
    holds = _with(tuple(mark for mark in tale.holds if mark not in dropped), gained)
    play.table = evolve(
        play.table, tale=evolve(tale, holds=holds, spent=_with(tale.spent, dropped))
    )
    for thing in (script.things[key] for key in dropped):
        play.say("tale-thing", text=thing.name, outcome="mended" if thing.setback else "spent")
        for who in foes.heroes_of(play.table):
            kept = tuple(held for held in who.conditions if held.name != thing.name)
            play.put(evolve(who, conditions=kept))
    for thing in (script.things[key] for key in gained):
        _give(play, thing, for_good=False)
    to = outcome.to or scene.to
    ending = next((ending for ending in ENDINGS if ending == to), None)
    _close(play, ending) if ending else _enter(play, to)


def _give(play: Play, thing: Thing, for_good: bool) -> None:
    script, said = telling(play.table)[0], len(play.facts)
    for who in foes.heroes_of(play.table) if thing.shifts or for_good else ():
        timers.set_condition(
            play, who, thing.name, thing.shifts, None, "lifted" if for_good else "story"
        )
    del play.facts[said:]  # One line tells of it, however many heroes there are.
    theirs = timers.shifts_in_words(thing.adversary)
    adversary = script.cast[script.adversary].name
    effects = (timers.shifts_in_words(thing.shifts), theirs and f"{adversary}: {theirs}")
    effect = "; ".join(filter(None, effects))
    how = "kept" if for_good else "setback" if thing.setback else ""
    play.say("tale-thing", text=f"{thing.name} ({effect})" if effect else thing.name, outcome=how)


def _recollection(script: Script, tale: Tale) -> str:
    boons = (key for key in tale.spent if key in script.things and not script.things[key].setback)
    lines = {key: thing.recall for key, thing in script.things.items()}
    for key, person in script.cast.items():
        if key != script.adversary:
            lines[spared(key)] = f"You beat {person.name}, who lived to tell of it."
        lines[slain(key)] = f"{person.name} died by your hand."
    marks = _with(tuple(boons), tale.holds)
    return " ".join([lines[mark] for mark in marks if mark in lines][-RECALLED:])


def _close(play: Play, ending: Ending) -> None:
    script, tale, _ = telling(play.table)
    if ending == "triumph" and offers.setbacks(play.table) > script.bears:
        ending = "bittersweet"
    play.table = evolve(play.table, tale=evolve(tale, ending=ending))
    play.say("tale-text", text=script.endings[ending])
    if recollection := _recollection(script, tale):
        play.say("tale-text", text=recollection)
    if ending != "ruin":
        play.say("tale-text", text=script.prize.recall)
        _give(play, script.prize, for_good=True)
    play.say("tale-ending", text=script.title, outcome=ending)
    _put_away(play, at_large=ending == "ruin" and slain(script.adversary) not in tale.holds)
    game_of(play.table).end_story(play)


def _put_away(play: Play, at_large: bool) -> None:
    script, table = telling(play.table)[0], play.table
    threads = tuple(thread for thread in table.threads if thread != script.goal)
    score = f"Settle the score with {script.cast[script.adversary].name}."
    play.table = evolve(
        table,
        scene="",
        wings=(),
        bench=tuple(c for c in table.bench if not any(_is(c, foe.name) for foe in table.wings)),
        threads=_with(threads, [score] if at_large else []),
    )


def leave(play: Play) -> None:
    """Break off a tale, as ending the story in the middle of one does."""
    play.say("tale-ending", text=telling(play.table)[0].title)
    _put_away(play, at_large=True)
    play.table = evolve(play.table, tale=None, script=None)
