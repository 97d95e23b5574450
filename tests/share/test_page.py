"""The page, in real browsers."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from djinn_saves.format.save import Draft
from djinn_tui.commands.language.words import quote
from tests.kit import CONFLICT, ODD_NAMES
from tests.share.kit import PARTY, eventually, shared, table_at
from tests.share.pages import PHONE, TELEVISION, picture, shows, tap, texts


@pytest.mark.parametrize("browser", ["visit", "visit_in_webkit"])
def test_two_seats_and_a_television_follow_a_fight(party, request, browser):
    visit = request.getfixturevalue(browser)
    party.do_line('countdown "The guards arrive" 3')
    with shared(party, "--port", "0") as links:
        hassan, layla = map(visit, links["seats"].values())
        television = visit(links["view"], TELEVISION)
        shows(hassan, "#purpose", "Hassan attacks Rashid")
        shows(layla, "#sheet", "Layla, hero")
        shows(layla, "#stats", "Skill3")
        assert not texts(layla, "button")
        hassan.click("#faces [aria-label='white 6']")
        shows(hassan, "#answer", "Your 6 for Skill is in.")
        party.set_draft(Draft("attack Hassan Rashid", "61"))
        shows(hassan, "#wanted", "lower die for Strength")
        shows(hassan, "#roll[aria-disabled=false]", "Roll")
        hassan.click("#faces [aria-label='white 5']")
        eventually(lambda: not texts(hassan, "button"))
        party.refresh()
        assert party.save.draft.digits == "615"
        party.do_line("attack Hassan Rashid dice=6151")

        shows(television, "#cast li:has([aria-label='1 scratch'])", "recovers in 6")
        shows(television, "#timers", "The guards arrive 3 left")
        shows(television, "#spoken", "Rashid is scratched")
        faces = "[...document.querySelectorAll('#dice .die')].map((die) => die.ariaLabel)"
        assert television.evaluate(faces) == [f"white {face}" for face in "6151"]
        party.do_line("add Guard foe")
        party.do_line("target Layla Guard")
        shows(layla, "#purpose", "Layla attacks Guard")
        for name, page in {"asked": layla, "seat": hassan, "television": television}.items():
            picture(page, name)
        shows(layla, "#roll:not([aria-disabled=true])", "Roll")
        layla.click("#roll")
        shows(layla, "#answer", "is in.")


@pytest.mark.parametrize(
    ("game", "lines", "title", "acted"),
    [
        ("swordplay", (*PARTY, "pass Layla"), "2 yet to act", "Layla"),
        ("djinn", (*CONFLICT, "next"), "Drake’s turn", "Zahra"),
    ],
)
def test_the_page_ticks_whoever_has_acted_this_round(home, visit, game, lines, title, acted):
    table, ticked = table_at(home / "a.json", game, *lines), "[aria-label='has acted'] + .name"
    with shared(table, "--port", "0") as links:
        page = visit(links["view"])
        shows(page, "#turn", title)
        assert texts(page, ticked) == [acted]
        table.do_line("next")
        shows(page, "#heading", "Round 2")
        assert not texts(page, ticked)


def test_a_late_die_is_refused_and_the_page_outlasts_the_server(home, visit):
    game = table_at(home / "a.json", "djinn", *CONFLICT, "wish Zahra curse dice=16", "next")
    with shared(game, "--port", "0") as links:
        page = visit(links["seats"]["Zahra"])
        expect(page.get_by_role("heading", name="Zahra’s turn")).to_be_visible()
        expect(page.locator("#cast li", has_text="Zahra")).to_contain_text("Wish Token")
        held = []
        page.route("**/die", lambda route: held.append(route))
        tap(page, "white 1")
        game.set_draft(Draft("attack Zahra Drake", "2"))
        expect(page.get_by_role("button", name="red 4")).to_be_visible()
        held[0].continue_()
        expect(page.locator("#answer")).to_contain_text("too late")
        expect(page.get_by_role("button", name="red 4")).to_be_enabled()
        picture(page, "late")
        page.emulate_media(forced_colors="active")
        picture(page, "colourless")
    expect(page.locator("#line")).to_contain_text("Out of touch")
    game.do_line("attack Zahra dice=166")
    with shared(game):
        expect(page.locator("#story")).to_contain_text("Drake takes a Hit")
        expect(page.locator("#line")).to_be_empty()
    with shared(game, "--renew"):
        expect(page.locator("#line")).to_contain_text("no longer works")


def test_an_old_link_says_whom_to_ask_and_finds_its_table_again(party, home, visit):
    other = table_at(home / "other.json", "djinn", *CONFLICT)
    with shared(party, "--port", "0") as links:
        link = links["seats"]["Hassan"]
        left_open = visit(link)
        shows(left_open, "#whose", "Hassan")
    with shared(other, "--port", str(urlsplit(link).port)):
        shows(left_open, "#line", "Ask the Sultan")
        assert not texts(left_open, "#cast li")
        opened_late = visit(link)
        assert opened_late.reload().status == 404
        shows(opened_late, "main", "Ask the Sultan")
        picture(opened_late, "old-link")
    with shared(party):
        for page in (left_open, opened_late):
            expect(page.locator("#cast")).to_contain_text("Rashid")


def test_names_stay_text(party, visit):
    names = [*ODD_NAMES, "<img src=x onerror=alert(1)>", "</script><b>", "W" * 60]
    for name in names:
        party.do_line(f"add {quote(name)} foe")
    with shared(party, "--port", "0") as links:
        for kind, size in {"phone": PHONE, "television": TELEVISION}.items():
            page = visit(links["view"], size)
            expect(page.locator("#cast .name")).to_have_text(["Hassan", "Layla", "Rashid", *names])
            assert not page.locator("main img, main b, main i").count()
            picture(page, f"names-{kind}")
