"""A tale or a quest as the players follow it."""

import os
import re

import pytest
from attrs import asdict

from djinn_rules.tales.state import tales_of
from djinn_tui.session import open_page
from djinn_tui.session.open_page import OpenPage
from djinn_tui.share.shared_table import SharedTable
from djinn_tui.text.log.pages import passage_in
from djinn_tui.text.players.projection import players_view
from djinn_tui.text.players.prose import ShownProse
from tests.keyboard import player, playing
from tests.kit import Sultan
from tests.share.kit import seen, shared, words
from tests.share.pages import PHONE, each, picture, shows, texts
from tests.share.test_layout import SMALL_TELEVISION, TYPE_SIZE, whole

HERO = "add Layla hero strength=4 skill=5 grace=4 wisdom=3 bearing=3"


def read(sultan, page=None):
    return players_view(sultan.save, page).prose


def paragraphs(prose):
    return [words(line) for line in prose.paragraphs]


def told(step):
    return [fact.text for fact in step.facts if fact.event == "tale-text"]


def test_a_table_with_no_story_has_no_prose():
    assert read(Sultan("swordplay", HERO, "add Rashid foe", "scene Cave", "start", "end")) is None


def test_a_tale_shows_each_passage_its_choices_and_its_ending():
    sultan = Sultan("swordplay", HERO, "tale easy scales")
    script = tales_of(sultan.table).script
    while sultan.table.in_tale:
        prose, scene = read(sultan), script.scenes[tales_of(sultan.table).tale.scene]
        assert (prose.title, prose.goal, prose.ending) == (script.title, script.goal, "")
        assert prose.beside_fight == sultan.table.running
        if sultan.table.running:
            sultan.play("auto fight", "end")
            continue
        assert players_view(sultan.save).heading == script.title
        assert set(told(sultan.done.step)) <= set(paragraphs(prose))
        assert prose.choices and set(prose.choices) <= {each.text for each in scene.choices}
        assert read(sultan.play("note A thought")) == prose
        assert f"You choose: {prose.choices[0]}" in paragraphs(read(sultan.play("choose 1")))[0]
    prose = read(sultan)
    assert tales_of(sultan.table).tale.ending in prose.ending and not prose.choices
    assert told(sultan.done.step)[-1] in paragraphs(prose)
    assert read(sultan.play("add Rashid foe", "start")) is None


def test_nothing_shows_of_a_passage_to_which_the_app_has_yet_to_turn():
    sultan = Sultan("swordplay", HERO, "tale easy scales")
    early = read(sultan, OpenPage())
    assert early.more and not (early.paragraphs or early.choices or early.goal)
    first = told(sultan.done.step)[0].split()
    page = OpenPage(passage_in(sultan.done.step), len(first[0]), len("".join(first[:3])))
    assert [text.split() for text in paragraphs(read(sultan, page))] == [first[1:3]]


def test_a_quest_shows_its_opening_its_stunts_and_its_ending():
    sultan = Sultan("swordplay", HERO, "quest easy race")
    episode, opening = tales_of(sultan.table).episode, read(sultan)
    assert (opening.title, opening.goal) == (episode.title, episode.goal)
    assert episode.foe in " ".join(paragraphs(opening))
    fight = read(sultan.play("start"))
    assert fight.beside_fight and fight.choices and not fight.paragraphs
    ending = read(sultan.play(f'yield "{episode.foe}"', "end"))
    assert (ending.title, ending.ending) == (episode.title, "The quest is won.")
    assert paragraphs(ending)[0] in episode.endings["won"]


def test_a_sultans_set_piece_stays_backstage_and_keeps_an_alias():
    sultan = Sultan("swordplay", HERO, "set-piece")
    foe = tales_of(sultan.table).episode.foe
    assert read(sultan) is None
    sultan.play(f'set "{foe}" alias=Beggar', "start")
    assert "Beggar" in repr(read(sultan)) and foe not in repr(read(sultan))
    sultan.play(f'yield "{foe}"', "end")
    assert read(sultan).paragraphs and foe not in repr(read(sultan))


@pytest.mark.parametrize("story", ["tale easy scales", "quest fair race"])
def test_prose_fits_a_television_and_a_phone(home, visit, story):
    game, name = Sultan("swordplay", HERO, story).on_disk(home / "a.json"), story.split()[0]
    with shared(game, "--port", "0") as links:
        television = visit(links["view"], SMALL_TELEVISION)
        phone = visit(links["seats"]["Layla"], PHONE)
        for kind, page in {"television": television, "phone": phone}.items():
            shows(page, "#goal", read(game).goal)
            picture(page, f"{name}-{kind}")
        assert texts(phone, "#paragraphs p") == paragraphs(read(game))
        television.clock.install()
        television.reload()
        shows(television, "#goal", "Goal")
        shown = set()
        for _ in range(14):  # What is too long for the screen comes round by itself.
            assert whole(television, "#paragraphs p, #choices li, #cast li")
            assert min(each(television, "#paragraphs p", TYPE_SIZE)) >= 1 / 37
            shown |= set(texts(television, "#paragraphs p"))
            television.clock.fast_forward(20_000)
        assert shown == set(paragraphs(read(game)))
        if name == "quest":
            game.do_line("start")
            game.do_line("try 1")
            for kind, page in {"television": television, "phone": phone}.items():
                shows(page, "#paragraphs", "takes a chance")
                picture(page, f"race-{kind}")
            assert whole(television, "#paragraphs p, #choices li, #cast li")


def said_on(screen):
    return set(re.findall(r"\w+", screen))


@playing
async def test_the_players_read_the_page_that_the_laptop_is_on(home):
    game = Sultan("swordplay", HERO).on_disk(home / "a.json")
    followed, pages = SharedTable(game.file.path), []
    followed.open(1001, renew=False)
    async with player(game) as sultan:
        await sultan.press(":", "tale easy scales", "<enter>")
        while True:
            await sultan.settle()
            screen, prose = await sultan.sees(), seen(followed)["prose"]
            pages.append(" ".join(words(line) for line in prose["paragraphs"]))
            assert said_on(pages[-1]) <= said_on(screen)
            assert prose["more"] == ("read on" in screen) != bool(prose["choices"])
            if not prose["more"]:
                break
            await sultan.press(" ")
    whole_passage = [words(line) for line in seen(followed)["prose"]["paragraphs"]]
    assert len(pages) > 2 and " ".join(pages).split() == " ".join(whole_passage).split()


def test_a_page_left_by_a_crash_is_forgotten_once_the_story_goes_on(home):
    path = Sultan("swordplay", HERO, "tale easy scales").on_disk(home / "a.json").file.path
    open_page.PageNote().leave(path, OpenPage("1", 0, 9), 1)
    os.utime(open_page.file_of(path), (0, 0))
    assert open_page.read(path) == OpenPage("1", 0, 9)  # The app may be about to follow.
    os.utime(path, (60, 60))
    assert open_page.read(path) is None


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (130, 50)])
@playing
async def test_a_second_terminal_shows_every_word_of_a_passage(home, size):
    game = Sultan("swordplay", HERO, "tale easy scales").on_disk(home / "a.json")
    prose, shown = read(game), ""
    async with player(game, size, watching=True) as watcher:
        while (screen := await watcher.sees()) not in shown:
            shown += screen
            await watcher.press(" ")
    wanted = " ".join([prose.title, prose.goal, *paragraphs(prose), *prose.choices])
    assert said_on(wanted) <= said_on(shown)


def test_one_paragraph_that_is_too_long_goes_round_in_whole_lines(party, visit):
    lines = """(box) => {
      const line = parseFloat(getComputedStyle(box).lineHeight);
      const above = box.getBoundingClientRect().top - box.firstChild.getBoundingClientRect().top;
      return [above, above + box.clientHeight, box.firstChild.clientHeight].map((y) => y / line);
    }"""
    passage = ShownProse("Salt", paragraphs=[[("Nobody speaks. " * 150, "")]], beside_fight=True)
    with shared(party, "--port", "0") as links:
        page = visit(links["view"], SMALL_TELEVISION)
        shows(page, "#heading", "Round 1")
        page.evaluate("(prose) => draw({ ...shownView, prose })", asdict(passage))
        shown = set()
        for _ in range(int(texts(page, "#part")[0].split()[-1])):
            first, last, count = each(page, "#paragraphs", lines)[0]
            assert abs(first - round(first)) < 0.1 and abs(last - round(last)) < 0.1
            shown |= set(range(round(first), round(last)))
            page.evaluate("turning.sheet += 1; fitScreen(shownView)")
        assert shown == set(range(round(count))) and whole(page, "#cast li")
