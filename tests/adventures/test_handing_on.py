"""Exporting prepared encounters as an adventure, and taking them from another save."""

from random import Random

import pytest
from attrs import evolve

from djinn_tui.commands.language.words import quote
from djinn_tui.text import adventure
from tests.ferry import PARTY, ferry, importing, names
from tests.kit import ODD_NAMES, Sultan, djinn, try_command


def drawer(table):
    """The plans and the bench, whatever their ids."""

    def person(who, plan=None):
        cast = {each.id: each.name for each in plan.characters} if plan else {}
        held = [(evolve(h, turn_of=None), cast.get(h.turn_of)) for h in who.conditions]
        return evolve(who, id=0, conditions=(), seen_as=""), held, plan and plan.band_of(who)

    plans = [
        (
            (plan.name, plan.text, plan.notes, plan.sort, plan.countdowns),
            [person(who, plan) for who in plan.characters],
            [evolve(cue, who_id=0) for cue in plan.cues],
        )
        for plan in table.prepared
    ]
    return plans, [person(who) for who in table.bench if not who.is_hero]


def handed_on(folder, sultan):
    text = adventure.write(sultan.table, "Saved")
    return Sultan(sultan.table.game, importing(folder, text, "out.md"))


def preparing(rng, game):
    scene = quote(rng.choice([*ODD_NAMES[:3], "A *b* #", "100%% <!-- x"]))
    who = quote(rng.choice([*ODD_NAMES, "Guard", "“Red”"]))
    beast = rng.choice(["guard", "bandit", "ghul", "roc", "captain", "sorcerer"])
    stat = rng.choice(["fire", "sand"] if game == "djinn" else ["skill", "grace"])
    steps = [
        f"add {who} {beast}",
        f"add {who} {beast} count={rng.choice(['2', '3', 'fair', 'deadly'])}",
        f'add {who} {beast} hidden=yes alias="A ""B""" side={rng.choice(["rivals", "heroes"])}',
        f"add {who} man fire=3 sand=2 stone=2 glass=2 side=foes",
        f"set {who} {stat}=5 auto=yes",
        f"set {who} {'hits' if game == 'djinn' else 'scratches'}=1",
        f'about {who} Says "no", “never” and ``` dice=3 %% <!--',
        f"condition {who} Hex {stat}=-1 {rng.choice(['rounds=2', 'until=story', 'until=turn'])}",
        f"countdown {who} {rng.randint(0, 9)} brings={beast} count=2 hidden=yes",
        f"countdown {who} 3",
        "note One↵↵## Two",
        "text A note. %% x %%↵↵> Said *so*.↵↵### Deeper↵↵> [!tip]↵> Hush↵↵```↵## code↵```",
        f"enter Villain hidden={rng.choice(['yes', 'no'])}",
        "bench heroes",
        "hold race",
        f"fit {who} easy",
    ]
    return f"prepare {scene} {rng.choice(steps)}"


@pytest.mark.parametrize("game", PARTY)
@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_prepared_in_the_app_comes_back_the_same(tmp_path, game, seed):
    rng = Random(seed)
    sultan = Sultan(game, *PARTY[game], "add Villain captain", "about Villain Sly", "bench Villain")
    for _ in range(40):
        try_command(sultan, preparing(rng, game))
    assert drawer(handed_on(tmp_path, sultan).table) == drawer(sultan.table)


def test_a_played_adventure_goes_out_with_no_heroes_and_no_history(tmp_path):
    fresh = drawer(ferry(tmp_path).table)
    sultan = ferry(tmp_path, "note PRIVATE", "prepare Midstream bench Omar", "bench Layla")
    sultan.play("bring The Far Bank", "start", "set Qasim status=slain", "end")
    game = sultan.on_disk(tmp_path / "g.json")
    text = djinn("export", game.file.path, "--format", "adventure").stdout
    assert not any(word in text for word in ("Layla", "Omar", "PRIVATE", "slain"))
    assert drawer(handed_on(tmp_path, sultan).table) == fresh


def test_the_players_get_no_copy(tmp_path):
    path = ferry(tmp_path).on_disk(tmp_path / "g.json").file.path
    refused = djinn("export", path, "--format", "adventure", "--players", status=1)
    assert "Qasim" not in refused.output


def test_its_own_export_comes_back_into_a_save_without_clones(tmp_path):
    sultan = Sultan("swordplay", "add V foe", "bench V", "prepare P add A foe", "prepare P enter V")
    before = drawer(sultan.table)
    sultan.play(importing(tmp_path, adventure.write(sultan.table, "Saved")))
    assert drawer(sultan.table) == before


@pytest.mark.parametrize("game", PARTY)
def test_another_save_brings_its_prepared_encounters_and_its_bench(tmp_path, game):
    path = quote(str(ferry(tmp_path).on_disk(tmp_path / "g.json").file.path))
    sultan = Sultan(game, "add Qasim guard", "prepare Midstream", f"import {path}")
    assert sultan.view["prepared"] == ["Midstream", "The Landing", "Midstream 2", "The Far Bank"]
    assert sultan.view["cues"]["The Far Bank"]["enter"] == names(sultan.table.bench) == ["Qasim 2"]
    assert "Pirate 1" in names(sultan.play("bring Midstream 2").table.characters)
    assert Sultan(game, f"import {path} prepared=no").table.prepared == ()
