"""Telling a tale, a player's own tales, and what carries from scene to scene."""

import re

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.verdict import engaged, winner_of
from djinn_rules.games import GAMES
from djinn_rules.tales import fights, offers
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.script import ENDINGS
from djinn_saves.format import codec
from djinn_tui.library.tales import tales
from djinn_tui.session import playtest
from tests.kit import ROOT, Sultan, djinn, shown

ZAHRA = "add Zahra djinn fire=4 sand=1 stone=1 glass=3 wish=3"
HASSAN = "add Hassan hero skill=4 strength=4 grace=3 wisdom=3"
FERRY = re.findall(
    r"```toml\n(.*?)```", (ROOT / "docs/writing-tales.md").read_text("utf-8"), re.DOTALL
)[0]


@pytest.fixture
def write(home):
    (home / "tales").mkdir()
    return lambda text: (home / "tales" / "ferry.toml").write_bytes(text.encode())


@pytest.mark.parametrize("game", GAMES)
def test_tales_played_at_random_end(game):
    for seed in range(4):
        table, script = playtest.with_a_rolled_hero(GAMES[game], seed), tales(GAMES[game])[0][seed]
        player = playtest.Player(playtest.at_random, playtest.pressing_on)
        played = playtest.play_out(playtest.begun(GAMES[game], table, script), player)
        assert played.ending in ENDINGS and played.table.story == 2 and not played.table.bench


def test_each_choice_shows_its_chance_for_this_hero():
    # Glass 3, Stone 1 and Wish 3 count as 4, 2 and, with an ease of 1, 5. Under is strict.
    choices = Sultan("djinn", ZAHRA, "tale fair wells").view["tale"]["choices"]
    assert [c[c.index("(") :] for c in choices] == [
        "(Glass 50%)",
        "(Stone 17%)",
        "(Wish 67%, spends your wish)",
    ]
    # Wisdom 3 needs a lower die of 3 on fair, which is 16 throws of 36, and of 2 on easy, 25.
    for difficulty, chance in (("fair", "44%"), ("easy", "69%")):
        view = Sultan("swordplay", HASSAN, f"tale {difficulty} voice").view
        assert view["tale"]["choices"][0].endswith(f"(Wisdom {chance})")


def test_the_best_of_a_company_rolls():
    sultan = Sultan("swordplay", HASSAN, "add Nur hero wisdom=5", "tale fair voice", "choose 1")
    assert "Nur tests Wisdom" in sultan.said


def chance_at_the_ferry(game, hero, difficulty="fair"):
    table = Sultan(game, hero, f"tale {difficulty} ferry", "choose 2").table
    return offers.chance(table, offers.offers(table)[0])


@pytest.mark.parametrize(("difficulty", "wanted"), [("easy", 0.7), ("fair", 0.4), ("deadly", 0.22)])
@pytest.mark.parametrize("game", GAMES)
def test_a_fight_is_fitted_to_a_fresh_hero_and_the_difficulty(write, game, difficulty, wanted):
    write(FERRY)
    fresh = trials_of(GAMES[game].table()).fresh_hero()
    hero = f"add Fresh {fresh.kind} " + " ".join(f"{k}={n}" for k, n in fresh.stats.items())
    assert chance_at_the_ferry(game, hero, difficulty) == pytest.approx(wanted, abs=0.1)


def test_a_veteran_meets_the_same_foe_and_so_does_better(write):
    write(FERRY)
    veteran = "add Hassan hero skill=6 strength=5 grace=3 wisdom=3"
    met = [Sultan("swordplay", h, "tale ferry", "choose 2", "choose 1") for h in (HASSAN, veteran)]
    assert met[0]["Harun"].stats == met[1]["Harun"].stats
    assert (
        chance_at_the_ferry("swordplay", veteran) > chance_at_the_ferry("swordplay", HASSAN) + 0.1
    )


def test_a_thing_opens_a_choice_and_is_recalled_and_the_prize_is_kept(write):
    write("\ufeff" + FERRY.replace("\n", "\r\n"))
    sultan = Sultan("swordplay", HASSAN, "tale ferry", "choose 1 dice=1")
    assert len(sultan.view["tale"]["choices"]) == 2 and "cushions" in sultan.said
    assert sultan.table.threads == ("Cross the river before dark.",)
    sultan.play("undo", "choose 1 dice=6", "choose 1")
    assert sultan.view["tale"]["ending"] == "triumph" and sultan.view["tale"]["choices"] == []
    assert "You thought to bring an oar." in sultan.said and not sultan.table.threads
    assert [held.name for held in sultan.play("tale")["Hassan"].conditions] == ["A sugared almond"]


@pytest.mark.parametrize(("bears", "ending"), [(0, "bittersweet"), (1, "triumph")])
def test_one_setback_spoils_only_a_triumph_that_bears_none(write, bears, ending):
    write(f"bears = {bears}\n{FERRY}")
    sultan = Sultan("swordplay", HASSAN, "tale ferry", "choose 1 dice=1", "choose 1")
    assert sultan.view["tale"]["choices"] == []
    assert sultan.play("yield Harun", "end").view["tale"]["ending"] == ending


def test_a_slain_hero_ends_the_tale_in_ruin():
    sultan = Sultan("swordplay", HASSAN, "tale voice", "choose 1", "choose 2")
    assert sultan.play("set Hassan status=slain", "end").view["tale"]["ending"] == "ruin"
    assert sultan["Hassan"].status == "slain"


REMATCH = """
[[scenes.bank.choices]]
text = "Pick a quarrel"
way = "fight"
foe = "toll"
win = { text = "Won." }
lose = { text = "Lost." }
[scenes.ferry]"""
SWIM = (
    '\n[[scenes.ferry.choices]]\ntext = "Swim"\nway = "road"\nwin = { text = "Brr.", to = "ruin" }'
)


def test_the_spared_return_from_the_bench_and_the_slain_do_not(write):
    write(FERRY.replace("\n[scenes.ferry]", REMATCH) + SWIM)
    sultan = Sultan("swordplay", HASSAN, "tale ferry", "choose 3", "set Harun status=wounded")
    first = sultan["Harun"].id
    sultan.play("end", "choose 1")
    assert (sultan["Harun"].id, sultan["Harun"].status, sultan.table.bench) == (
        first,
        "fighting",
        (),
    )
    sultan.play("undo", "undo", "set Harun status=slain", "end")
    assert not any("Take the boat" in choice for choice in sultan.view["tale"]["choices"])


def test_a_curse_waits_for_the_adversary(write):
    write(FERRY)
    sultan = Sultan(
        "djinn", ZAHRA, "tale ferry", "choose 2", "wish Zahra curse dice=16", "choose 1"
    )
    assert sultan["Harun"].conditions[0].shifts == {
        "fire": -1,
        "sand": -1,
        "stone": -1,
        "glass": -1,
    }


@pytest.mark.parametrize(("game", "hero"), [("djinn", ZAHRA), ("swordplay", HASSAN)])
def test_a_fight_stops_only_for_a_decision(write, game, hero):
    write(FERRY)
    perils = 0
    for seed in range(8):
        table = Sultan(
            game, hero, "tale ferry", "choose 2", "choose 1", "fight-on", seed=seed
        ).table
        assert winner_of(table) or table.defeated or fights.in_peril(table)
        perils += engaged(table)
    assert perils


def test_a_save_outlives_its_file_and_its_steps_stay_small(write):
    write(FERRY)
    djinn("new", "t", "--game", "swordplay")
    djinn("do", "t", HASSAN, "tale ferry")
    write("title = ")
    djinn("do", "t", "choose 2", "choose 2")
    assert shown("t")["tale"]["ending"] == "bittersweet"
    sultan = Sultan("djinn", ZAHRA, "tale wells")
    before = len(sultan.raw)
    told = len(sultan.play("choose 1").said)
    assert len(sultan.raw) - before < told + 1_500  # And so not the script, which is 80,000.
    assert codec.decode(sultan.raw).table == sultan.table


def test_a_tale_damaged_in_the_save_is_named():
    raw = Sultan("djinn", ZAHRA, "tale wells").raw
    damaged = re.sub(rb'"scene": ?"cistern"', b'"scene": "cistren"', raw, count=1)
    with pytest.raises(Refusal, match=r"tale > scene: .*Did you mean cistern"):
        codec.decode(damaged)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('gain = ["oar"]', 'gain = ["ore"]', "scenes > bank > choices > item 1 > win: "),
        ('way = "race"', 'way = "rase"', "scenes > bank > choices > item 1 > way: "),
        ('to = "ruin"', 'to = "bank"', "ferry > choices > item 2 > lose > to: "),
        ('like = "guard"', 'like = "gaurd"', "cast > toll > like: "),
        ('text = "Walk on"', 'text = "Walk on"\nneeds = ["oar"]', "scenes > bank: 2 choices"),
        ('title = "The Bank"', "title = The Bank", "line 22"),
    ],
)
def test_a_mistake_is_named_with_its_place(write, right, wrong, named):
    write(FERRY.replace(right, wrong))
    sultan = Sultan("djinn", ZAHRA)
    with pytest.raises(Refusal) as refusal:
        sultan.play("tale ferry")
    assert "ferry.toml" in str(refusal.value) and named in str(refusal.value)
    assert named in sultan.play("tale").said and sultan.table.in_tale
