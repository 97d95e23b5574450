"""What fits on a television and on a phone, measured in the browser."""

import pytest

from djinn_saves.format.save import Draft
from djinn_tui.commands.language.words import quote
from tests.share.kit import shared, table_at
from tests.share.pages import PHONE, TELEVISION, each, picture, shows, texts

SMALL_TELEVISION = {"width": 1280, "height": 720}
SMALL_PHONE = {"width": 360, "height": 640}
TITLES = ("the Lamplighter of Basra", "of the City of Brass", "ibn Abd al-Rahman al-Baghdadi")
GIVEN = "Scheherazade Dunyazad Sindbad Morgiana Shahriyar Badroulbadour".split()  # noqa: SIM905
LONG_NAMES = [f"{given} {title}" for title in TITLES for given in GIVEN]

# Whether all of an element is on the screen, and inside every box that could cut it off.
WHOLE = """(it) => {
  const own = it.getBoundingClientRect();
  const within = (box) => own.top >= box.top - 1 && own.bottom <= box.bottom + 1
    && own.left >= box.left - 1 && own.right <= box.right + 1;
  for (let outer = it.parentElement; outer; outer = outer.parentElement) {
    const cuts = getComputedStyle(outer).overflow !== "visible";
    if (cuts && !within(outer.getBoundingClientRect())) return false;
  }
  return within({ top: 0, left: 0, bottom: innerHeight, right: innerWidth });
}"""
TYPE_SIZE = "(it) => parseFloat(getComputedStyle(it).fontSize) / innerHeight"
# Each word of an element, with where it is drawn and on how many lines.
WORDS = """(it) => {
  const walk = document.createTreeWalker(it, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walk.nextNode()) {
    for (const found of walk.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
      const range = new Range();
      range.setStart(walk.currentNode, found.index);
      range.setEnd(walk.currentNode, found.index + found[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top)).size;
      words.push({ text: found[0], left: range.getBoundingClientRect().left, lines });
    }
  }
  return words;
}"""


def whole(page, selector):
    found = each(page, selector, WHOLE)
    return bool(found) and all(found)


def never_scrolls(page):
    return whole(page, "section, li") and page.evaluate(
        "document.documentElement.scrollHeight <= innerHeight"
    )


def melee(path, names):
    """The first four are heroes. Everyone is hurt, under two conditions, and faces someone."""
    game = table_at(path, "swordplay")
    heroes, foes = [quote(name) for name in names[:4]], [quote(name) for name in names[4:]]
    lines = [f"add {name} hero skill=4 strength=4" for name in heroes]
    lines += [f"add {name} foe skill=3 strength=4" for name in foes]
    lines += ["start", 'countdown "The gates of the city close" 3', 'countdown "High tide" 8']
    lines += [f"scratch {name}" for name in (*heroes, *foes[1:])]
    lines += [f"target {name} {heroes[at % 4]}" for at, name in enumerate(foes)]
    lines += [f"target {name} {foes[0]}" for name in heroes]
    for side in ("heroes", "foes"):
        lines += [f"condition {side} Dazzled rounds=2", f'condition {side} "Knee-deep in sand"']
    for line in (*lines, f"attack {heroes[0]} {foes[0]} dice=6151"):
        game.do_line(line)
    return game


@pytest.mark.parametrize("browser", ["visit", "visit_in_webkit"])
def test_twelve_fighters_fit_a_television_in_large_type(home, request, browser):
    visit, names = request.getfixturevalue(browser), LONG_NAMES[-12:]
    with shared(melee(home / "a.json", names), "--port", "0") as links:
        for size in (TELEVISION, SMALL_TELEVISION):
            page = visit(links["view"], size)
            shows(page, "#heading", "Round 1")
            picture(page, f"twelve-{size['height']}")
            assert texts(page, "#cast .name") == names
            for selector, count in {".timer": 12, "#timers li": 2, "#dice li": 4}.items():
                assert len(texts(page, selector)) == count
            assert all("Knee-deep in sand" in notes for notes in texts(page, ".notes"))
            assert never_scrolls(page) and whole(page, ".name, .note, .timer, #latest li")
            assert min(each(page, ".name", TYPE_SIZE)) >= 1 / 40
            assert min(each(page, ".note, .timer, .caption, #story li", TYPE_SIZE)) >= 1 / 45


def test_a_seat_on_a_laptop_keeps_its_die_and_sheet_in_view(party, visit):
    with shared(party, "--port", "0") as links:
        page = visit(links["seats"]["Hassan"], SMALL_TELEVISION)
        shows(page, "#purpose", "Hassan")
        picture(page, "laptop")
        assert whole(page, "#ask, #sheet, #cast li")


@pytest.mark.parametrize("heroes", [4, 36])
def test_in_a_crowd_whoever_acts_and_the_heroes_stay_in_view(home, visit, heroes):
    man = "man fire=3 sand=2 stone=2 glass=2"
    cast = (f"add Guard {man} side=foes count=80", f"add Sailor {man} count={heroes}", "start")
    game = table_at(home / "a.json", "djinn", *cast)
    sailors = {f"Sailor {number + 1}" for number in range(heroes)}
    with shared(game, "--port", "0") as links:
        page = visit(links["view"], SMALL_TELEVISION)
        for size in (SMALL_TELEVISION, TELEVISION):
            page.set_viewport_size(size)
            for _ in range(35):
                game.do_line("next")
            shows(page, "#cast .turn", game.table.actor.name)
            picture(page, f"crowd-{heroes}-{size['height']}")
            shown = texts(page, ".name")
            assert never_scrolls(page) and sailors <= set(shown)
            assert texts(page, "#folded") == [f"And {80 + heroes - len(shown)} more in the fight"]
        page.set_viewport_size(PHONE)
        page.wait_for_selector("#folded", state="hidden")
        assert len(texts(page, ".name")) == 80 + heroes


def test_a_phone_shows_the_roll_without_scrolling_and_breaks_no_caption(home, visit):
    names = [*GIVEN[:4], *reversed(GIVEN[4:])]
    game = melee(home / "a.json", names)
    game.set_draft(Draft("attack Dunyazad Badroulbadour", ""))
    with shared(game, "--port", "0") as links:
        for name, link in {"watching": links["view"], "asked": links["seats"]["Dunyazad"]}.items():
            page = visit(link, SMALL_PHONE)
            shows(page, "#latest", "Badroulbadour")
            picture(page, f"phone-{name}")
            assert whole(page, "#dice li, #latest li" if name == "watching" else "#dice li, #ask")
            words = [word for caption in each(page, ".caption", WORDS) for word in caption]
            assert {word["lines"] for word in words} == {1}
            assert not any(each(page, ".caption", "(it) => it.scrollWidth > it.clientWidth"))
        assert texts(page, "#ask")


def test_arabic_names_keep_their_order_beside_other_text(home, visit):
    layla, guard = "ليلى", "حارس"
    cast = (f"add {layla} hero", f"add {guard} foe count=2", "start")
    game = table_at(home / "a.json", "swordplay", *cast)
    game.do_line(f"condition {layla} سحر rounds=2")
    game.do_line(f'target {layla} "{guard} 2"')
    game.do_line("countdown الفجر 3")

    def left_to_right(selector):
        words = each(page, selector, WORDS)[0]
        return [word["text"] for word in sorted(words, key=lambda word: word["left"])]

    with shared(game, "--port", "0") as links:
        page = visit(links["seats"][layla], {"width": 880, "height": 900})
        shows(page, "#purpose", guard)
        picture(page, "arabic")
        # A name's own number follows it as Arabic is read, and so stands on its left.
        assert left_to_right("#purpose")[:4] == [layla, "attacks", "2", guard]
        assert left_to_right("#cast .note:last-child") == ["سحر", "2", "left"]
        assert left_to_right("#timers li") == ["الفجر", "3", "left"]
        assert left_to_right("#gear")[-3:] == ["سحر", "2", "left"]


@pytest.mark.parametrize("count", [3, 30])
def test_no_countdown_is_dropped_in_silence(home, visit, count):
    game = melee(home / "a.json", LONG_NAMES[-12:])
    for number in range(count - 2):
        game.do_line(f'countdown "The last ferry leaves for Basra {number}" 9')
    with shared(game, "--port", "0") as links:
        page = visit(links["view"], SMALL_TELEVISION)
        shows(page, "#heading", "Round 1")
        picture(page, f"countdowns-{count}")
        shown = len(texts(page, "#timers li"))
        assert shown >= 3 and never_scrolls(page) and len(texts(page, ".name")) == 12
        rest = [f"And {count - shown} later countdowns"] if count > shown else []
        assert texts(page, "#later") == rest and (not rest or whole(page, "#later"))


def test_the_narrowest_phone_breaks_no_word_and_tells_two_targets_apart(home, visit):
    east, west = "Captain of the Eastern Gate", "Captain of the Western Gate"
    cast = ("add Scheherazade hero", f'add "{east}" foe', f'add "{west}" foe', "start")
    game = table_at(home / "a.json", "swordplay", *cast, "scratch Sch", f'target Sch "{west}"')
    with shared(game, "--port", "0") as links:
        page = visit(links["seats"]["Scheherazade"], {"width": 320, "height": 640})
        shows(page, "#cast", f"facing {west}")
        after = "(it) => getComputedStyle(it.parentElement, '::after').content"
        assert "·" in each(page, ".timer", after)[0]
        game.do_line(f'yield "{east}"')
        game.do_line(f'yield "{west}"')
        page.locator("#heading", has_not_text="Round").wait_for()
        picture(page, "narrow")
        assert {word["lines"] for word in each(page, "header", WORDS)[0]} == {1}
