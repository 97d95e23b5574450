"""People stay themselves: who plays which part, what a rival remembers, and a hero's epitaph."""

from itertools import product
from random import Random

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_rules.tales import casting, episodes, rivals, stunts
from djinn_rules.tales.state import Rival, tales_of
from djinn_saves.format import codec
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.set_pieces import rematches, set_pieces
from djinn_tui.library.tables import tables
from djinn_tui.library.tales import tales
from tests.kit import Sultan

HEROES = {
    "djinn": "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hero hero skill=4 strength=4 grace=3",
}
PIECE = """
["{title}"]
games = ["djinn", "swordplay"]
like = ["{like}"]
goal = "Help."
text = "{{foe}} has cornered {{friend}}."
won = "Well done."
lost = "A pity."
clock = {{ name = "Dusk", rounds = 30, text = "It is dark." }}
{more}
[["{title}".stunts]]
text = "Ask nicely"
way = "talk"
prize = "yield"
cost = "hearten"
win = "Very well."
lose = "No."
[["{title}".stunts]]
text = "Trip"
way = "race"
prize = "weaken"
cost = "hearten"
win = "Down."
lose = "Up."
"""


@pytest.fixture
def only(monkeypatch, home):
    """Makes the next quests out of set pieces that are written as a player would write them."""

    def write(like="guard", more="", titles=("The Yard",)):
        text = "".join(PIECE.format(title=title, like=like, more=more) for title in titles)
        (home / "set-pieces.toml").write_text(text)
        monkeypatch.setattr(
            "djinn_tui.commands.verbs.quests.set_pieces",
            lambda game: [piece for piece in set_pieces(game) if piece.title in titles],
        )

    return write


def foe_of(sultan):
    return tales_of(sultan.table).episode.foe


def fight(game="swordplay", *before, seed=1):
    """A quest that has begun, with its leader alone."""
    sultan = Sultan(game, HEROES[game], *before, "quest easy battle", seed=seed)
    band = [who.name for who in sultan.table.characters if not who.is_hero]
    return sultan.play(*(f'remove "{name}"' for name in band[1:]), "start")


@pytest.mark.parametrize("game", GAMES)
def test_every_person_in_a_shipped_tale_has_a_nature_and_every_adversary_a_part(game):
    pieces = set_pieces(GAMES[game])
    for script in tales(GAMES[game])[0]:
        met = {key for scene in script.scenes.values() for key in scene.meets}
        assert all(script.cast[key].nature for key in met), script.title
        person = script.cast[script.adversary]
        rival = Rival(bestiary(GAMES[game])[person.like].who, "won", "Here", person.nature)
        parts = {piece.title for piece in episodes.parts_for(rival, pieces)}
        assert parts and not parts & {"The Tomb Robbers' Door", "The Ice House"}, person.name


@pytest.mark.parametrize("nature", ["blind", "child", "dragon", "gone"])
def test_nobody_is_given_a_part_that_they_could_not_play(nature):
    pieces = [piece for game in GAMES.values() for piece in set_pieces(game)]
    parts = {piece.title for piece in pieces if casting.fits({nature}, piece.friend)}
    assert not parts & {"The Minaret Stair", "The Wedding Roof", "The Spice Bazaar"}
    assert bool(parts) == (nature in ("blind", "child"))


@pytest.mark.parametrize("game", GAMES)
def test_a_rival_whom_no_part_fits_has_a_scene_of_their_own_wherever_they_parted(game):
    pieces = [*set_pieces(GAMES[game]), *rematches(GAMES[game])]
    for piece in pieces:
        rival = Rival(bestiary(GAMES[game])["guard"].who, "won", piece.title)
        parts = episodes.parts_for(rival, pieces)
        assert parts and piece not in parts and not any(part.like for part in parts)


@pytest.mark.slow
def test_a_part_goes_to_one_who_fits_or_to_a_stranger_who_then_has_its_nature(only):
    only(more='friend = ["scholar"]\nstranger = "who reads"')
    people = ("person add Majid, a blind scholar", "person add Saif, a sailor")
    for seed in range(4):
        sultan = Sultan("swordplay", HEROES["swordplay"], *people, "quest battle", seed=seed)
        entry = sultan.table.people[-1]
        assert entry.endswith(", who reads") and f"{casting.name_in(entry)}." in sultan.said
        saved = codec.decode(b" " + sultan.raw).table
        assert casting.friends_for(saved, ["scholar"]) == [entry]
        assert not casting.friends_for(saved, ["scholar"], "The Yard")


def test_a_tale_gives_its_people_their_natures():
    sultan = Sultan("swordplay", HEROES["swordplay"], "tale dalma", "end-story")
    assert casting.natures_of(sultan.table, sultan.table.people[0]) == {"corsair"}


def test_a_friend_who_was_forfeited_plays_no_part_again(only):
    only(more="forfeit = true")
    won, lost = fight(), fight().play("yield Hero", "end")
    won.play(f'yield "{foe_of(won)}"', "end")
    assert casting.friends_for(won.table, ["anyone"])
    assert lost.table.people and not casting.friends_for(lost.table, ["anyone"])


@pytest.mark.parametrize(
    ("game", "like", "ending", "parting"),
    [
        ("swordplay", "ghul", "set {} status=wounded", "wounded"),
        ("swordplay", "guard", "set {} status=wounded", "wounded"),
        ("swordplay", "ghul", "set {} status=disarmed", "spared"),
        ("swordplay", "guard", "set {} status=disarmed", None),
        ("swordplay", "guard", "set {} status=yielded", None),
        ("swordplay", "ghul", "try 1 dice=61", None),
        ("swordplay", "guard", "set {} status=away", "fled"),
        ("swordplay", "guard", "set Hero status=wounded", "won"),
        ("swordplay", "guard", "set Hero status=away", "left"),
        ("swordplay", "guard", "set Hero status=slain", None),
        ("djinn", "ghul", "set {} status=out", "beaten"),
        ("djinn", "guard", "set {} status=out", None),
    ],
)
def test_a_score_opens_only_with_cause_and_is_remembered_as_it_was(
    only, monkeypatch, game, like, ending, parting
):
    only(like)
    sultan = fight(game)
    name = foe_of(sultan)
    sultan.play(ending.format(f'"{name}"'), "end")
    assert [rival.parting for rival in tales_of(sultan.table).rivals] == [parting] * bool(parting)
    assert bool(sultan.table.threads) == bool(parting)
    if parting:
        monkeypatch.setattr(rivals, "RETURNS", 1)
        told = sultan.play("end-story", "quest battle").said
        lines = tables()[f"back-{parting}"].entries
        assert any(line.format(foe=name, place="the Yard") in told for line in lines)


def test_a_tale_that_is_given_up_before_its_adversary_is_met_leaves_no_score():
    assert not Sultan("djinn", HEROES["djinn"], "tale wells", "end-story").table.threads


def test_a_rival_from_a_tale_who_dies_in_a_quest_is_dead_in_the_tale(monkeypatch):
    sultan, rng = Sultan("swordplay", HEROES["swordplay"], "tale dalma"), Random(0)
    while not tales_of(sultan.table).rivals:
        if not sultan.table.in_tale:
            sultan.play("tale dalma")
        sultan.play(f"choose {rng.randint(1, 2)} dice=1")
        if sultan.table.running:
            sultan.play("yield Hero", "end")
    monkeypatch.setattr(rivals, "RETURNS", 1)
    sultan.play("quest battle", "start")
    assert sultan.table.scene in ("The Slave Dhow", "The Night Ferry")
    sultan.play("set Zubayda status=slain", "end", "tale dalma")
    assert sultan.view["tale"]["adversary"] == "Shamsa"


def test_a_death_in_a_quest_has_an_epitaph_once(only):
    only(more='epitaph = "who meant well"')
    sultan = fight("swordplay", "add Amr hero skill=4").play("set Hero status=slain")
    friend = casting.name_in(sultan.table.people[0])
    told = sultan.play("yield Amr", "end").said
    assert "“Here lies Hero, who meant well.”" in told and f"{friend} pays" in told
    assert "Here lies" not in sultan.play("quest battle", "start", "yield Amr", "end").said


def test_each_shipped_piece_has_its_own_words_for_every_way_of_losing():
    for game in GAMES.values():
        for piece in (*set_pieces(game), *rematches(game)):
            assert piece.beaten and piece.ran and piece.stranger, piece.title
            mortal = game.name == "swordplay" and piece.sort == "battle"
            assert piece.epitaph or not mortal, piece.title


def test_a_stunt_keeps_its_number_when_another_is_spent(only):
    only()
    sultan = fight().play("try 1 dice=16")
    assert [each["command"] for each in sultan.view["tale"]["courses"]] == ["fight-on", "try 2"]
    with pytest.raises(Refusal, match="You can still try 2"):
        sultan.play("try 1")
    assert "Trip" in sultan.play("try 2").said


@pytest.mark.parametrize(("difficulty", "most"), [("easy", 0.9), ("fair", 0.65), ("deadly", 0.4)])
@pytest.mark.parametrize("game", GAMES)
def test_no_silver_tongue_wins_at_once_more_often_than_the_difficulty_allows(
    only, game, difficulty, most
):
    only()
    tongue = "glass=5" if game == "djinn" else "bearing=6"
    sultan = Sultan(game, HEROES[game], f"set Hero {tongue}", f"quest {difficulty} battle", "start")
    chance = stunts.numbered(sultan.table, 1).chance
    assert 0.3 < chance <= most
    if game == "swordplay":  # The dice agree with the figure, and the guard does not outlast them.
        sultan.play("hand foes back")  # So that their die can be typed too.
        lower, won = {die: 13 - 2 * die for die in range(1, 7)}, 0
        for ours, theirs in product(lower, repeat=2):
            worked = sultan.play(f"try 1 dice={ours}{theirs}").done.outcome == "win"
            won += lower[ours] * lower[theirs] * worked
            assert "on guard" not in str(sultan.table)
            sultan.play("undo")
        assert won == chance * 36**2
