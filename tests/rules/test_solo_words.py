"""What a quest says, in the log and the chronicle, and what it asks only once."""

import re

import pytest

from djinn_rules.tales.state import tales_of
from djinn_saves.format import codec
from djinn_tui.library.tables import tables
from djinn_tui.session.waits import dilemma
from djinn_tui.text.log import narration
from djinn_tui.text.markup.spans import plain
from tests.kit import Sultan, djinn

HERO = "add Hero hero skill=6 strength=4 grace=3"
DJINN = "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2"


def quest(game="swordplay", band=0, seed=1):
    """A battle that has begun, with its leader called Boss, and a `band` of archers."""
    sultan = Sultan(game, DJINN if game == "djinn" else HERO, "quest easy battle", seed=seed)
    leader, *others = (who.name for who in sultan.table.characters[1:])
    sultan.play(f'set "{leader}" name=Boss', *(f'remove "{name}"' for name in others))
    if band:
        sultan.play(f"add Archer archer count={band} auto=yes")
    return sultan.play("start")


def chronicle_of(sultan, home, form="markdown"):
    sultan.on_disk(home / f"{form}.json")
    return djinn("export", home / f"{form}.json", "--format", form).stdout


@pytest.mark.slow
def test_a_quest_keeps_to_its_place_and_has_none_of_a_sultans_bookkeeping():
    placeless = {*tables()["tale-scratch"].entries, *tables()["tale-hit"].entries}
    events = set()
    for seed in range(4):
        sultan = quest(band=3, seed=seed)
        told = [sultan.said, sultan.play("auto fight").said]
        facts = sultan.done.step.facts
        assert {fact.text for fact in facts if fact.event == "flavour"} <= placeless
        events |= {fact.event for fact in facts}
        told.append(sultan.play("end-story").said)
        saved = codec.decode(b" " + sultan.raw).history.told()
        told += (plain(entry.line) for step in saved for entry in narration.logged(step))
        assert not re.search("harries|starts over|Cleared away|encounter begins", " ".join(told))
    assert events >= {"harry", "restart", "flavour"}


def test_a_bands_fate_is_chosen_once_and_its_leaders_apart():
    def defeat(name):
        return sultan.play(f'set "{name}" scratches=1', f'scratch "{name}" Hero dice=6')

    sultan = quest(band=3).play("set Boss kind=foe armour=none")
    assert defeat("Archer 1").table.defeated
    sultan.play("fate disarm")
    assert not defeat("Archer 2").table.defeated and sultan["Archer 2"].status == "disarmed"
    assert defeat("Boss").table.defeated
    sultan.play("fate slay")
    assert defeat("Archer 3")["Archer 3"].status == "disarmed"


def test_a_wish_is_offered_in_a_quest_and_takes_effect_at_once():
    sultan = quest("djinn").play("set Hero hits=2", "set Boss fire=1")
    assert "wish" in [option.words for option in dilemma(sultan.table).options]
    while sultan.table.actor.name != "Hero":
        sultan.play("next")
    sultan.play("wish Hero blessing dice=1")
    assert sultan["Hero"].hits == 1 and sultan["Hero"].element("fire") == 5


def test_the_chronicle_tells_a_stunt_in_its_own_prose_and_a_band_as_one(home):
    sultan = quest(band=3)
    stunt = tales_of(sultan.table).stakes.stunts[0]
    sultan.play("try 1", *(f'yield "Archer {n}"' for n in (1, 2, 3)))
    told = chronicle_of(sultan.play("set Boss status=yielded", "end"), home)
    assert stunt.win in told or stunt.lose in told
    assert (
        "Hero fights Boss and three archers for" in told and "The archers and Boss yield." in told
    )
    assert "Archer 1 yields" not in told


def test_only_the_players_own_writing_is_quoted(home):
    sultan = Sultan("swordplay", HERO, "note I doubt it.", "ask Is it locked?", "thread add Why?")
    assert re.findall(r"(?m)^> .*", chronicle_of(sultan, home)) == ["> I doubt it."]
    assert chronicle_of(sultan, home, "html").count("<q") == 1
