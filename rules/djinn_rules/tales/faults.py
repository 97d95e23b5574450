"""What a writer has got wrong in a script, each fault with its place."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from djinn_rules.core.refusal import quoted, way_out
from djinn_rules.core.values import BREAK
from djinn_rules.games import GAMES
from djinn_rules.tales.marks import (
    BY_STUNT,
    FATES,
    KEPT,
    PLAIN_CONDITION,
    REMATCH,
    RESULTS,
    RETOLD,
    Paragraph,
    paragraphs,
)
from djinn_rules.tales.model import Choice, Clock, Scene, Script, Tale, Thing, WrittenStunt, mark
from djinn_rules.tales.script import ENDINGS, FEWEST, SORTS, outcomes, things_in

STRAY = re.compile(r"\[ */?(?:if|unless|else|elif|end ?if)\b[^\]\[]{0,200}\]?", re.IGNORECASE)
BLANK = re.compile(r"\{\w+\}")
MOST_STUNTS = 3


def _unknown(place: str, what: str, keys: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for key in keys:
        if key not in known:
            yield f"{place}: there is no {what} {quoted(key)}. {way_out(key, known)}"


def _marks(script: Script, place: str, marks: Iterable[str]) -> Iterator[str]:
    """Any prize may be asked for, since other files give them."""
    known = [*script.things, *(mark(fate, key) for fate in FATES for key in script.cast)]
    known += (*RESULTS, BY_STUNT, RETOLD, REMATCH)
    return _unknown(place, "thing", (each for each in marks if not each.startswith(KEPT)), known)


def _fighters(script: Script, place: str, keys: Iterable[str]) -> Iterator[str]:
    for key in filter(None, keys):
        yield from _unknown(place, "one in the cast called", [key], script.cast)
        if key in script.cast and not script.cast[key].like:
            yield f'{place}: {quoted(key)} cannot fight. In the cast, give them a "like".'


def _in_prose(script: Script, place: str, prose: str) -> Iterator[str]:
    for paragraph in prose.split(BREAK):
        text = paragraph.strip()
        while found := PLAIN_CONDITION.match(text):
            yield from _marks(script, place, [found[2].removeprefix(":").strip()])
            text = text[found.end() :]
        if any(PLAIN_CONDITION.search(each.text) for each in paragraphs(text)):
            yield f"{place}: a condition must begin a paragraph. Put an empty line before it."


def _texts(script: Script) -> Iterator[tuple[str, str, bool]]:
    """Each text with its place, and whether its paragraphs may have conditions."""
    yield "goal", script.goal, False
    yield "opening", script.opening, True
    for ending, text in script.endings.items():
        yield f"endings > {ending}", text, True
    for key, thing in script.things.items():
        yield f"things > {key} > recall", thing.recall, True
    if script.prize:
        yield "prize > recall", script.prize.recall, True
    for key, scene in script.scenes.items():
        yield f"scenes > {key} > text", scene.text, True
        for held, text in scene.echoes.items():
            yield f"scenes > {key} > echoes > {held}", text, False
        for number, choice in enumerate(scene.choices, 1):
            place = f"scenes > {key} > choices > item {number}"
            yield f"{place} > text", choice.text, False
            for name, outcome in outcomes(choice).items():
                yield f"{place} > {name} > text", outcome.text, True
            if choice.clock:
                yield f"{place} > clock > text", choice.clock.text, False
            for stunt in choice.stunts:
                yield f"{place} > stunts", f"{stunt.text} {stunt.win} {stunt.lose}", False


def slips(script: Script) -> Iterator[str]:
    """Mistakes that would show in the telling, and that do not stop it."""
    for place, text, conditional in _texts(script):
        for blank in BLANK.findall(text):
            if blank != "{hero}":
                yield f"{place}: {blank} stands for nothing. Only {{hero}} is filled in."
        if not conditional:
            if found := STRAY.search(text):
                advice = 'Give the choice "needs" or "unless".' if place.endswith("text") else ""
                yield f"{place}: {quoted(found[0])} has no effect here. {advice}".rstrip()
            continue
        previous = Paragraph("")
        for paragraph in paragraphs(text):
            yield from _marks(script, place, paragraph.needs + paragraph.unless)
            if paragraph.otherwise and not (previous.needs or previous.unless):
                yield f"{place}: an [else] must follow a paragraph that has a condition."
            if (found := STRAY.search(paragraph.text)) and not PLAIN_CONDITION.search(found[0]):
                yield f"{place}: {quoted(found[0])} is no condition. Write [if MARK] first."
            previous = paragraph


def faults(script: Script) -> Iterator[str]:
    """A script with none always ends, and never leaves the player stuck."""
    yield from _unknown("games", "game", script.games, GAMES)
    yield from _unknown("adversary", "one in the cast called", [script.adversary], script.cast)
    if not script.games:
        yield "games: name at least one game."
    if not script.scenes:
        yield "scenes: a tale needs at least one scene."
    yield from _in_prose(script, "opening", script.opening)
    for ending in ENDINGS:
        if ending not in script.endings:
            yield f'endings: the key "{ending}" is missing.'
        if ending in script.scenes:
            yield f"scenes > {ending}: that is the name of an ending. Choose another."
        yield from _in_prose(script, f"endings > {ending}", script.endings.get(ending, ""))
    names = [name.casefold() for who in script.cast.values() for name in (who.name, *who.heirs)]
    if len(set(names)) < len(names):
        yield "cast: two have the same name. Rename one."
    for key, thing in script.things.items():
        yield from _in_thing(script, f"things > {key}", thing)
    if script.prize:
        yield from _in_thing(script, "prize", script.prize)
    keys, mortal = list(script.scenes), set[str]()
    for at, (key, scene) in enumerate(script.scenes.items()):
        yield from _in_scene(script, f"scenes > {key}", scene, [*keys[at + 1 :], *ENDINGS], mortal)
        fights = (choice for choice in scene.choices if choice.way == "fight")
        mortal |= {who for choice in fights for who in (choice.foe, *choice.joins.values())}
        gained = (k for c in scene.choices for end in outcomes(c).values() for k in end.gain)
        mortal |= {thing.ally for thing in things_in(script, [*gained]) if thing.ally}


def _in_thing(script: Script, place: str, thing: Thing) -> Iterator[str]:
    for game in (GAMES[name] for name in script.games if name in GAMES):
        yield from _unknown(place, game.stat_word, thing.shifts | thing.adversary, game.stats)
    yield from _fighters(script, f"{place} > ally", [thing.ally])
    yield from _in_prose(script, f"{place} > recall", thing.recall)


def _in_scene(
    script: Script, place: str, scene: Scene, onward: list[str], mortal: set[str]
) -> Iterator[str]:
    yield from _in_prose(script, f"{place} > text", scene.text)
    yield from _unknown(f"{place} > meets", "one in the cast called", scene.meets, script.cast)
    yield from _marks(script, f"{place} > echoes", scene.echoes)
    yield from _unknown(f"{place} > to", "later scene or ending", filter(None, [scene.to]), onward)
    for number, choice in enumerate(scene.choices, 1):
        within = f"{place} > choices > item {number}"
        yield from _in_choice(script, within, choice)
        for name, outcome in outcomes(choice).items():
            where = f"{within} > {name}"
            yield from _in_prose(script, f"{where} > text", outcome.text)
            yield from _unknown(where, "thing", outcome.gain + outcome.drop, script.things)
            if outcome.to:
                yield from _unknown(f"{where} > to", "later scene or ending", [outcome.to], onward)
            elif not scene.to:
                yield f'{where}: it leads nowhere. Give it, or its scene, a "to".'
    plain = (c for c in scene.choices if not c.needs and not c.unless and c.way != "wish")
    if sum(choice.foe not in mortal for choice in plain) < FEWEST:
        yield (
            f"{place}: {FEWEST} choices must always be open, with no needs, no unless, no wish "
            "and no foe who may be dead."
        )


def _in_choice(script: Script, place: str, choice: Choice) -> Iterator[str]:
    yield from _marks(script, place, choice.needs + choice.unless)
    if choice.way == "road" and choice.lose:
        yield f'{place}: a road cannot be lost. Take out "lose".'
    if choice.way != "road" and not choice.lose:
        yield f'{place}: the key "lose" is missing.'
    if choice.way == "fight" and not choice.foe:
        yield f'{place}: the key "foe" is missing.'
    yield from _fighters(script, f"{place} > foe", [choice.foe])
    if choice.foe and choice.way not in SORTS:
        yield f"{place} > foe: only a fight, a riddle or a race has a foe."
    yield from _marks(script, f"{place} > joins", choice.joins)
    yield from _fighters(script, f"{place} > joins", choice.joins.values())
    if choice.joins and choice.way != "fight":
        yield f"{place} > joins: others can join only a fight."
    if (choice.clock or choice.stunts) and not choice.foe:
        yield f"{place}: only a choice with a foe can have a clock or stunts."
    yield from in_stakes(place, choice.clock, choice.stunts)
    if clock := choice.clock:
        yield from _unknown(f"{place} > clock", "thing", filter(None, [clock.gain]), script.things)
        yield from _fighters(script, f"{place} > clock", [clock.brings])
        if clock.brings and clock.brings in _players(script):
            yield f"{place} > clock: it must bring someone who has no other part in a fight."


def _players(script: Script) -> set[str]:
    """Those of the cast whose fate the tale keeps track of."""
    choices = [choice for scene in script.scenes.values() for choice in scene.choices]
    foes = {key for choice in choices for key in (choice.foe, *choice.joins.values())}
    return foes | {thing.ally for thing in script.things.values()}


def in_stakes(place: str, clock: Clock | None, stunts: Sequence[WrittenStunt]) -> Iterator[str]:
    if len(stunts) > MOST_STUNTS:
        yield f"{place} > stunts: a fight has {MOST_STUNTS} at most."
    if not clock and any("time" in (stunt.prize, stunt.cost) for stunt in stunts):
        yield f"{place} > stunts: one wins or costs time, and the fight has no clock."
    if clock and clock.brings and clock.gain:
        yield f'{place} > clock: give it "brings" or "gain", and not both.'


def faults_at(script: Script | None, tale: Tale) -> Iterator[str]:
    """What a hand edit of a save has done to the tale in it."""
    if script is None:
        yield "tale: its script is missing. Take out the tale too."
        return
    yield from (f"script > {fault}" for fault in faults(script))
    yield from _unknown("tale > scene", "scene", [tale.scene], script.scenes)
    yield from _unknown("tale > parts", "one in the cast called", tale.parts, script.cast)
    if tale.fight is not None and tale.scene in script.scenes:
        fights = [at for at, choice in enumerate(script.scenes[tale.scene].choices) if choice.foe]
        if tale.fight not in fights:
            yield "tale > fight: the scene has no such fight. Take out the key."
