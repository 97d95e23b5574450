"""Many roads through every tale that ships, with each test and fight as a toss of a coin."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from djinn_rules.core.play import Play
from djinn_rules.games import GAMES
from djinn_rules.tales import faults, foes, marks, memory, stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.script import ENDINGS, is_open, outcomes, things_in
from djinn_tui.library.tales import cast_of, tales
from djinn_tui.session import playtest

ROADS = 2_500
SHIPPED = {(game, script.title): script for game in GAMES for script in tales(GAMES[game])[0]}


paragraphs = cache(lambda prose: list(marks.paragraphs(prose)))
as_told = cache(marks.as_told)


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


def how_it_went(choice, won, rng):
    """The marks that a fight's outcome is told with, and any setback from its clock."""
    if not choice.foe:
        return set(), []
    late = bool(choice.clock) and rng.random() < 0.3
    if late and choice.clock.loses:
        return {"won" if won else "too late"}, []
    result = {"won"} if won else {rng.choice(["beaten", "ran"])}
    if not late:
        return result, []
    return result | ({"too late"} if won else set()), [
        choice.clock.gain
    ] if choice.clock.gain else []


def can_be_clinched(choice):
    return any(stunt.prize == "yield" for stunt in choice.stunts)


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
        result, costs = how_it_went(choice, name == "win", rng)
        if name == "win" and can_be_clinched(choice) and rng.random() < 0.4:
            result |= {"by stunt"} if f"spared {choice.foe}" in holds else set()
        told += as_told(outcome.text, holds | result)
        holds, key = holds - {*outcome.drop} | {*outcome.gain, *costs}, outcome.to or scene.to
    spoilt = sum(thing.setback for thing in things_in(script, holds)) > script.bears
    ending = "bittersweet" if key == "triumph" and spoilt else key
    return taken, told + as_told(script.endings[ending], holds)


def all_prose(script):
    yield from (script.opening, *script.endings.values())
    for scene in script.scenes.values():
        yield scene.text
        yield from (each.text for choice in scene.choices for each in outcomes(choice).values())


def fights(script):
    return [c for scene in script.scenes.values() for c in scene.choices if c.way == "fight"]


def helpers(script):
    """Those whom a clock brings. No tale remembers what becomes of them."""
    return {choice.clock.brings for choice in fights(script)}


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
    starts = [held | past for held in prizes for past in (set(), {"retold"}, {"retold", "rematch"})]
    roads = [road(script, rng.choice(starts), wary, rng) for _ in range(ROADS)]
    choices = {(key, c.text) for key, scene in script.scenes.items() for c in scene.choices}
    words = {p.text: len(p.text.split()) for prose in all_prose(script) for p in paragraphs(prose)}
    assert not choices - {step for taken, _ in roads for step in taken}
    assert not words.keys() - {paragraph for _, told in roads for paragraph in told}
    assert {len(taken) for taken, _ in roads} <= {6, 7, 8, 9}
    assert min(sum(map(words.get, told)) for _, told in roads) >= 2_000


@pytest.mark.parametrize("title", [title for game, title in SHIPPED if game == "swordplay"])
def test_whoever_can_die_has_an_heir_and_one_name(title):
    """An heir's name replaces the whole of the old one, so a part of it would be left behind."""
    script = SHIPPED["swordplay", title]
    prose = " ".join(all_prose(script))
    for key, who in script.cast.items():
        if who.like and key not in helpers(script):
            rest = prose.replace(who.name, "")
            assert who.heirs and not re.search(rf"\b{who.name.split()[-1]}\b", rest), who.name


@pytest.mark.parametrize("deaths", [1, 3])
@pytest.mark.parametrize("title", [title for game, title in SHIPPED if game == "swordplay"])
def test_a_tale_can_be_retold_with_all_its_fighters_dead(title, deaths):
    script, play = SHIPPED["swordplay", title], Play(GAMES["swordplay"].table())
    dead = [key for key, who in script.cast.items() if who.like]
    for key in dead * deaths:
        memory.bury(play, script, key)
    cast = memory.recast(play.table, script).cast
    assert not {script.cast[key].name for key in dead} & {who.name for who in cast.values()}


@pytest.mark.parametrize(("game", "title"), SHIPPED)
def test_every_fight_has_a_clock_and_a_stunt_and_the_tale_has_no_slip(game, title):
    script = SHIPPED[game, title]
    assert all(choice.clock and choice.stunts for choice in fights(script))
    assert not list(faults.slips(script))


@pytest.mark.parametrize(("game", "title"), SHIPPED)
def test_a_fight_that_a_stunt_can_win_has_words_for_that(game, title):
    for choice in filter(can_be_clinched, fights(SHIPPED[game, title])):
        fought = frozenset({"won", f"spared {choice.foe}"})
        by_stunt = as_told(choice.win.text, fought | {"by stunt"})
        assert by_stunt and by_stunt != as_told(choice.win.text, fought), choice.text


@pytest.mark.parametrize(("game", "title"), SHIPPED)
def test_every_tale_forks(game, title):
    """There are two scenes that no road has both of."""
    script, rng = SHIPPED[game, title], Random(0)
    roads = [{key for key, _ in road(script, frozenset(), (), rng)[0]} for _ in range(300)]
    pairs = combinations({key for each in roads for key in each}, 2)
    assert any(not any({a, b} <= each for each in roads) for a, b in pairs)


@pytest.mark.parametrize("game", GAMES)
def test_no_name_belongs_to_two_tales(game):
    scripts = [script for (own, _), script in SHIPPED.items() if own == game]
    cast = [who for script in scripts for who in script.cast.values()]
    names = Counter(name for who in cast for name in (who.name, *who.heirs))
    assert [
        name for name, n in names.items() if n > 1 and not name.startswith(("A ", "The "))
    ] == []


@pytest.mark.parametrize(("game", "title"), SHIPPED)
def test_no_henchman_is_harder_to_beat_than_the_adversary(game, title):
    script = SHIPPED[game, title]
    table = playtest.begun(GAMES[game], playtest.with_a_rolled_hero(GAMES[game], 0), script)
    hero = trials_of(table).fresh_hero()
    met = {choice.foe: stage.as_met(table, choice.foe, "foes") for choice in fights(script)}
    chances = {
        key: foes.prospect_of(foes.trial(table, [hero], [who], "battle")).win
        for key, who in met.items()
        if who.limit < foes.GREAT_BEAST or key == script.adversary
    }
    assert chances.get(script.adversary, 0) <= min(chances.values()) + 0.05
