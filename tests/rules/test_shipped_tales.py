"""Many roads through every tale that ships, with each test and fight as a toss of a coin."""

import re
from functools import cache
from random import Random

import pytest

from djinn_rules.core.play import Play
from djinn_rules.games import GAMES
from djinn_rules.tales import marks, memory
from djinn_rules.tales.script import ENDINGS, is_open, outcomes, things_in
from djinn_tui.library.tales import cast_of, retold, tales

ROADS = 2_500
SHIPPED = {(game, script.title): script for game in GAMES for script in tales(GAMES[game])[0]}


paragraphs = cache(lambda prose: list(marks.paragraphs(prose)))


def as_told(prose, holds):
    return [each.text for each in paragraphs(prose) if marks.met(each.needs, each.unless, holds)]


def aftermath(script, choice, won, holds, wary, rng):
    """What a fight adds to what is held. Only swordplay has deaths, and runners who stay away."""
    mortal = "swordplay" in script.games
    foes = {choice.foe, *(key for held, key in choice.joins.items() if held in holds)}
    for key in sorted(foes) if won else ():
        if f"slain {key}" not in holds:
            runs = mortal and script.cast[key].name in wary and key != script.adversary
            fate = rng.choice(["spared", *["slain"] * mortal, *["fled"] * runs])
            holds = holds - {f"{each} {key}" for each in marks.FATES} | {f"{fate} {key}"}
    for key, thing in script.things.items():
        if mortal and thing.ally and key in holds and rng.random() < 0.2:
            holds = holds - {key} | {f"slain {thing.ally}"}
    return holds


def road(script, holds, wary, rng):
    """The scenes and choices that it takes, and each paragraph that is told on the way."""
    key, taken, told = next(iter(script.scenes)), [], [*as_told(script.opening, holds)]
    while key not in ENDINGS:
        scene = script.scenes[key]
        choice = rng.choice([choice for choice in scene.choices if is_open(choice, holds)][:4])
        name, outcome = rng.choice(list(outcomes(choice).items()))
        taken.append((key, choice.text))
        told += as_told(scene.text, holds)
        if choice.way == "fight":
            holds = aftermath(script, choice, name == "win", holds, wary, rng)
        told += as_told(outcome.text, holds)
        holds, key = holds - {*outcome.drop} | {*outcome.gain}, outcome.to or scene.to
    spoilt = sum(thing.setback for thing in things_in(script, holds)) > script.bears
    ending = "bittersweet" if key == "triumph" and spoilt else key
    return taken, told + as_told(script.endings[ending], holds)


def all_prose(script):
    yield from (script.opening, *script.endings.values())
    for scene in script.scenes.values():
        yield scene.text
        yield from (each.text for choice in scene.choices for each in outcomes(choice).values())


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_four_tales_and_forty_scenes(game):
    scripts, mistakes = tales(GAMES[game])
    assert not mistakes and len(scripts) >= 4
    assert sum(len(script.scenes) for script in scripts) >= 40


@pytest.mark.parametrize(("game", "title"), SHIPPED)
def test_every_paragraph_is_on_some_road_and_no_road_is_short(game, title):
    script = SHIPPED[game, title]
    others = [each for (own, _), each in SHIPPED.items() if own == game and each is not script]
    prizes = [frozenset(), frozenset(f"kept {each.prize.name}" for each in others)]
    wary = {who.name for who in cast_of(GAMES[game], script) if who.temperament == "wary"}
    rng = Random(0)
    roads = [road(script, rng.choice(prizes), wary, rng) for _ in range(ROADS)]
    choices = {(key, c.text) for key, scene in script.scenes.items() for c in scene.choices}
    words = {p.text: len(p.text.split()) for prose in all_prose(script) for p in paragraphs(prose)}
    assert not choices - {step for taken, _ in roads for step in taken}
    assert not words.keys() - {paragraph for _, told in roads for paragraph in told}
    assert {len(taken) for taken, _ in roads} <= {6, 7, 8, 9}
    assert min(sum(map(words.get, told)) for _, told in roads) >= 3_000


@pytest.mark.parametrize("title", [title for game, title in SHIPPED if game == "swordplay"])
def test_whoever_can_die_has_an_heir_and_one_name(title):
    """An heir's name replaces the whole of the old one, so a part of it would be left behind."""
    script = SHIPPED["swordplay", title]
    prose = " ".join(all_prose(script))
    for who in script.cast.values():
        if who.like:
            rest = prose.replace(who.name, "")
            assert who.heirs and not re.search(rf"\b{who.name.split()[-1]}\b", rest), who.name


@pytest.mark.parametrize("deaths", [1, 3])
@pytest.mark.parametrize("title", [title for game, title in SHIPPED if game == "swordplay"])
def test_a_tale_can_be_retold_with_all_its_fighters_dead(title, deaths):
    script, play = SHIPPED["swordplay", title], Play(GAMES["swordplay"].table())
    dead = [key for key, who in script.cast.items() if who.like]
    for key in dead * deaths:
        memory.bury(play, script, key)
    cast = retold(play.table, script).cast
    assert not {script.cast[key].name for key in dead} & {who.name for who in cast.values()}
