"""Telling a tale: its beginning, each choice and what comes of it, and its ending."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from djinn_rules.core import story, timers
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import game_of
from djinn_rules.tales import casting, epitaphs, memory, offers, rivals, stage, stunts
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.marks import BY_STUNT, FATES, REMATCH, RETOLD, as_told, paragraphs
from djinn_rules.tales.model import Consequence, Ending, Parting, Script, Tale, Thing, mark
from djinn_rules.tales.script import ENDINGS, SORTS, outcomes, telling, things_in
from djinn_rules.tales.stakes import Stakes
from djinn_rules.tales.state import Rival, put_tale, put_tales, tales_of

RECALLED = 5
EPILOGUE = "Afterwards"
HERO = "{hero}"
ANOTHER_TELLING = (
    "You have heard this tale before. This is another telling, and may go another way."
)
OLD_ENEMY = "{} is no stranger to you. There is a score between you, and it is still open."


def _need_heroes_alone(table: Table) -> None:
    if others := [who.name for who in table.characters if who.side != HEROES]:
        raise Refusal(f"The tale has foes of its own. First bench or remove {listing(others)}.")


def _with(entries: Iterable[str], new: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*entries, *new)))


def _party(table: Table) -> str:
    return listing(who.name for who in stage.heroes_of(table)) or "you"


def _tell(play: Play, prose: str, more: Iterable[str] = (), marks: Iterable[str] = ()) -> None:
    """Tell the paragraphs that fit what is held, and any passing `marks`."""
    holds = (*telling(play.table)[1].holds, *marks)
    for paragraph in filter(None, (*as_told(prose, holds), " ".join(more))):
        play.say("tale-text", text=paragraph.replace(HERO, _party(play.table)))


def _named(script: Script, party: str) -> Script:
    """With the heroes' names in its titles and choices. The prose gets them as it is told."""
    prose = {script.opening, *script.endings.values()}
    for scene in script.scenes.values():
        prose |= {scene.text, *(end.text for c in scene.choices for end in outcomes(c).values())}
    named = memory.reworded(script, lambda t: t if t in prose else t.replace(HERO, party))
    return evolve(named, title=script.title)


def _marks_from_before(table: Table, script: Script) -> list[str]:
    marks = [RETOLD] if memory.times_told(table, script) else []
    if memory.score(script.cast[script.adversary].name) in table.threads:
        marks.append(REMATCH)
    return [mark for mark in marks if mark not in script.things]


def begin(play: Play, script: Script, cast: Sequence[Combatant], difficulty: Difficulty) -> None:
    if play.table.in_tale:
        raise Refusal(
            f"A {tales_of(play.table).noun} is being told.",
            remedy=Remedy("end-story", "Go on with choose, or leave it with {}."),
        )
    if play.table.running:
        raise Refusal(
            "An encounter is running.", remedy=Remedy("end", "Close it with {} before the tale.")
        )
    if not stage.heroes_of(play.table):
        raise Refusal("A tale needs a living hero. Add one to the side heroes.")
    _need_heroes_alone(play.table)
    _patch_up(play)
    story.drop_stakes(play)
    table, first = play.table, next(iter(script.scenes))
    script, before = _named(script, _party(table)), _marks_from_before(table, script)
    tale = Tale(first, (*memory.prizes(table), *before), party=len(stage.heroes_of(table)))
    play.table = evolve(table, difficulty=difficulty)
    put_tales(play, evolve(tales_of(table), script=script, tale=tale, tale_foes=tuple(cast)))
    memory.tell_once_more(play, script)
    play.say("tale", text=script.title, outcome=difficulty)
    if RETOLD in before:
        play.say("tale-text", text=ANOTHER_TELLING)
    _tell(play, script.opening)
    if REMATCH in before and not any(REMATCH in each.needs for each in paragraphs(script.opening)):
        play.say("tale-text", text=OLD_ENEMY.format(script.cast[script.adversary].name))
    memory.enter(play, "thread", [script.goal])
    _meet(play, [script.adversary])
    _enter(play, first)


def _patch_up(play: Play) -> None:
    for who in stage.heroes_of(play.table):
        trials_of(play.table).patch_up(play, who)


def _as_listed(script: Script, keys: Iterable[str]) -> list[str]:
    return [f"{script.cast[key].name}, {script.cast[key].about}" for key in keys]


def _meet(play: Play, keys: Iterable[str]) -> None:
    script, tale, _ = telling(play.table)
    living = [key for key in keys if not tale.has_slain(key)]
    fighters = (key for key in living if script.cast[key].like or key == script.adversary)
    for entry in _as_listed(script, fighters):
        memory.mark_as_foe(play, entry)
    for key, entry in zip(living, _as_listed(script, living), strict=True):
        memory.enter(play, "person", [entry])
        if casting.GONE not in casting.natures_of(play.table, entry):
            casting.give_nature(play, entry, script.cast[key].nature)


def _enter(play: Play, key: str) -> None:
    script, tale, _ = telling(play.table)
    scene = script.scenes[key]
    play.table = evolve(play.table, scene=scene.title)
    put_tale(play, evolve(tale, scene=key))
    play.say("tale-scene", text=scene.title)
    _tell(play, scene.text, (text for held, text in scene.echoes.items() if held in tale.holds))
    _meet(play, scene.meets)


def choose(play: Play, number: int) -> None:
    offer, trials = offers.numbered(play.table, number), trials_of(play.table)
    choice = offer.choice
    play.say("tale-choice", text=choice.text, outcome=choice.way)
    if offers.wears_thin(play.table, offer):
        tale = telling(play.table)[1]
        put_tale(play, evolve(tale, worn=(*tale.worn, trials.stats[choice.way])))
    if offer.company:
        _bring(play, offer)
    elif choice.lose is None or trials.attempt(play, offer.hero, choice.way, offer.ease):
        _follow(play, choice.win)
    else:
        _follow(play, choice.lose)


def _bring(play: Play, offer: offers.Offer) -> None:
    _need_heroes_alone(play.table)
    _patch_up(play)
    tale = telling(play.table)[1]
    play.table = game_of(play.table).encounters.set_up(play.table, SORTS[offer.choice.way])
    put_tale(play, evolve(tale, fight=offer.place))
    _meet(play, [offer.choice.foe])
    for key, who in offer.company.items():
        stage.bring_on(play, key, who)
    choice, leader = offer.choice, stage.parts(play.table)[offer.choice.foe]
    if choice.clock or choice.stunts:
        stakes = Stakes(leader.id, True, choice.clock, choice.stunts)
        stunts.set_stakes(play, stakes, stage.reinforcements(play.table, choice))
    trials_of(play.table).start(play)


def _remember(play: Play, key: str, fate: Parting) -> None:
    tale = telling(play.table)[1]
    past = {mark(other, key) for other in FATES}
    holds = _with((held for held in tale.holds if held not in past), [mark(fate, key)])
    put_tale(play, evolve(tale, holds=holds))


def _bury(play: Play, cast: Mapping[str, Combatant]) -> None:
    """Make the death of any of `cast` last, for this telling and for later ones."""
    script, tale, _ = telling(play.table)
    for key, who in cast.items():
        if who.status == "slain" and not tale.has_slain(key):
            memory.bury(play, script, key)
            memory.strike(play, "person", _as_listed(script, [key]))
            _remember(play, key, "slain")
    tale = telling(play.table)[1]
    mourned = [key for key, thing in script.things.items() if tale.has_slain(thing.ally)]
    _drop(play, mourned, for_good=True)


def bury_the_departed(play: Play, before: Table) -> None:
    """After any step, see that the slain of a tale stay dead, however they left the table.

    While one lies in a running fight, the Sultan may still correct it.
    """
    table = play.table
    if tales_of(before).in_script and tales_of(table).in_script:
        gone = {key: who for key, who in stage.parts(before).items() if who.id not in table.by_id}
        _bury(play, gone if table.running else gone | stage.parts(table))


def after_fight(play: Play, fought: Table) -> None:
    """Move on by the table as it stood when the fight was ended."""
    _bury(play, stage.parts(fought))
    script, tale, scene = telling(play.table)
    if tale.fight is None:
        return
    choice, won = scene.choices[tale.fight], winner_of(fought) == HEROES
    put_tale(play, evolve(tale, fight=None))
    if won:
        for key, fate in stage.let_live(fought).items():
            _remember(play, key, fate)
    stage.take_off(play, [c for c in stage.parts(play.table).values() if c.status == "slain"])
    fallen = [who for who in play.table.characters if who.status == "slain"]
    if fallen and not stage.heroes_of(play.table):
        play.say("tale-text", text=f"Here the road ends for {listing(c.name for c in fallen)}.")
        _close(play, "ruin")
    else:
        _patch_up(play)
        outcome = choice.win if won else choice.lose or choice.win
        marks: list[str] = [stunts.result(fought)]
        if stunts.won_by_a_stunt(fought):
            marks.append(BY_STUNT)
        if fought.deadline and fought.deadline.missed and choice.clock:
            marks += ["too late"] if won else []
            outcome = evolve(outcome, gain=_with(outcome.gain, filter(None, [choice.clock.gain])))
        _follow(play, outcome, [mark for mark in marks if mark not in script.things])


def _drop(play: Play, keys: Iterable[str], for_good: bool = False) -> None:
    """What is lost `for_good` is not recalled at the end."""
    script, tale, _ = telling(play.table)
    dropped = [key for key in keys if key in tale.holds]
    holds = tuple(held for held in tale.holds if held not in dropped)
    spent = tale.spent if for_good else _with(tale.spent, dropped)
    put_tale(play, evolve(tale, holds=holds, spent=spent))
    for thing in (script.things[key] for key in dropped):
        if thing.shown or thing.setback:
            play.say("tale-thing", text=thing.name, outcome="mended" if thing.setback else "spent")
        for who in stage.heroes_of(play.table):
            kept = tuple(held for held in who.conditions if held.name != thing.name)
            play.put(evolve(who, conditions=kept))


def _follow(play: Play, outcome: Consequence, marks: Iterable[str] = ()) -> None:
    _tell(play, outcome.text, marks=marks)
    _drop(play, outcome.drop)
    _, tale, scene = telling(play.table)
    gained = offers.gains(play.table, outcome)
    put_tale(play, evolve(tale, holds=_with(tale.holds, gained)))
    for thing in gained.values():
        _give(play, thing, for_good=False)
    to = outcome.to or scene.to
    ending = next((ending for ending in ENDINGS if ending == to), None)
    if ending:
        _close(play, ending)
    else:
        _enter(play, to)


def _give(play: Play, thing: Thing, for_good: bool) -> None:
    script = telling(play.table)[0]
    with stage.unsaid(play):  # One line tells of it, however many heroes there are.
        for who in stage.heroes_of(play.table) if thing.shifts or for_good else ():
            timers.set_condition(
                play, who, thing.name, thing.shifts, None, "lifted" if for_good else "story"
            )
    theirs = timers.shifts_in_words(thing.adversary)
    effects = (
        thing.ally and "Fights beside you",
        timers.shifts_in_words(thing.shifts),
        theirs and f"{theirs} for {script.cast[script.adversary].name}",
    )
    text = ". ".join(filter(None, (thing.name, *effects)))
    if for_good:
        play.say("tale-thing", text=text, outcome="kept")
    elif thing.shown or thing.setback:
        play.say("tale-thing", text=text, outcome="setback" if thing.setback else "")


def _recollection(script: Script, tale: Tale) -> Iterator[str]:
    boons = (key for key in tale.spent if key in script.things and not script.things[key].setback)
    for thing in things_in(script, _with(boons, tale.holds))[-RECALLED:]:
        yield from as_told(thing.recall, tale.holds)


def _close(play: Play, ending: Ending) -> None:
    script, tale, _ = telling(play.table)
    spoilt = ending == "triumph" and offers.setbacks(play.table) > script.bears
    ending = "bittersweet" if spoilt else ending
    put_tale(play, evolve(tale, ending=ending))
    play.say("tale-scene", text=EPILOGUE, outcome="epilogue")
    if spoilt:
        costs = listing((thing.name for thing in offers.held(play.table) if thing.setback), most=9)
        play.say("tale-thing", text=costs, outcome="cost")
    _tell(play, "", _recollection(script, tale))
    if stage.heroes_of(play.table):
        _tell(play, script.endings[ending])
    else:  # Whatever the ending says that the heroes did next, they did not.
        _mourn(play)
    if ending != "ruin" and script.prize:
        _tell(play, script.prize.recall)
        _give(play, script.prize, for_good=True)
    play.say("tale-ending", text=script.title, outcome=ending)
    memory.remember_ending(play, script, ending)
    _put_away(play, won=ending != "ruin")
    end_story(play)


def _mourn(play: Play) -> None:
    script = telling(play.table)[0]
    _tell(play, "Nobody is left to finish what you began.")
    if dead := [who for who in play.table.characters if who.is_hero and who.status == "slain"]:
        enemy = script.cast[script.adversary].name
        words = f"who thought that somebody should stop {enemy}"
        for paragraph in epitaphs.epitaph(play.table, dead, words, enemy):
            play.say("tale-text", text=paragraph)


def _put_away(play: Play, won: bool, crossed: bool = True) -> None:
    """An adversary whose path the heroes never `crossed` has no score with them."""
    script, tale, _ = telling(play.table)
    key = script.adversary
    person, adversary = script.cast[key], stage.as_met(play.table, key, FOES)
    memory.strike(play, "thread", [script.goal])
    if not stage.heroes_of(play.table):
        rivals.forget_all(play)
    elif won or tale.has_slain(key):
        memory.forget_rival(play, person.name)
    elif crossed and adversary:
        place, (entry,) = script.scenes[tale.scene].title, _as_listed(script, [key])
        grave = memory.grave(script, key)
        memory.remember_rival(
            play, Rival(adversary, "prevailed", place, person.nature, grave, entry)
        )
    elif crossed:
        memory.enter(play, "thread", [memory.score(person.name)])
    stage.take_off(play, list(stage.parts(play.table).values()))
    play.table = evolve(play.table, scene="")
    put_tales(play, evolve(tales_of(play.table), tale_foes=()))


def end_story(play: Play) -> None:
    """The tale has said that it is over, so the story's own end goes without saying."""
    said = len(play.facts)
    game_of(play.table).encounters.end_story(play)
    play.facts[said:] = (
        evolve(fact, outcome="tale") if fact.event == "end-story" else fact
        for fact in play.facts[said:]
    )


def leave(play: Play) -> None:
    """Break off a tale, as ending the story in the middle of one does."""
    _bury(play, stage.parts(play.table))
    if play.table.running:
        game_of(play.table).encounters.end(play)
    script, tale, _ = telling(play.table)
    play.say("tale-ending", text=script.title)
    _put_away(play, won=False, crossed=script.adversary in tale.parts)
    put_tales(play, evolve(tales_of(play.table), tale=None, script=None))
