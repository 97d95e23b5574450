"""The page, in a real browser. Set DJINN_PICTURES to a folder to keep pictures of it."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from djinn_saves.save import Draft
from djinn_tui.commands.words import quote
from tests.kit import CONFLICT, ODD_NAMES
from tests.share.kit import shared, table_at

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture
def visit():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        pytest.skip("The players' page is untested, since no chromium is on PATH.")
    faults = []

    def visit(link, size=PHONE, **options):
        page = browser.new_context(viewport=size, has_touch=True, **options).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        page.goto(link)
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield visit
        browser.close()
    assert not faults


def picture(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("DJINN_PICTURES"):
        page.screenshot(path=Path(folder) / f"{name}.png")


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def test_two_seats_and_a_television_follow_a_fight(party, visit):
    party.do_line('countdown "The guards arrive" 3')
    with shared(party, "--port", "0") as links:
        hassan, layla = map(visit, links["seats"].values())
        television = visit(links["view"], TELEVISION)
        expect(hassan.get_by_role("heading", name="Hassan attacks Rashid")).to_be_visible()
        expect(layla.get_by_role("region", name="Layla, hero")).to_contain_text("Skill3")
        expect(layla.get_by_role("button")).to_have_count(0)
        tap(hassan, "white 6")
        expect(hassan.locator("#answer")).to_have_text("Your 6 is in.")
        party.set_draft(Draft("attack Hassan Rashid", "61"))
        expect(hassan.locator("#wanted")).to_contain_text("lower die for Strength")
        tap(hassan, "white 5")
        expect(hassan.get_by_role("button")).to_have_count(0)
        party.refresh()
        assert party.save.draft.digits == "615"
        party.do_line("attack Hassan Rashid dice=6151")

        rashid = television.locator("#cast li", has_text="recovers in 6")
        expect(rashid.get_by_role("img", name="1 scratch")).to_be_visible()
        expect(television.locator("#timers")).to_have_text("The guards arrive 4 left")
        expect(television.locator("#spoken")).to_contain_text("Rashid is scratched")
        faces = television.get_by_role("list", name="The last roll").get_by_role("img")
        assert [face.get_attribute("aria-label")[-1] for face in faces.all()] == list("6151")
        party.do_line("add Guard foe")
        party.do_line("target Layla Guard")
        expect(layla.get_by_role("heading", name="Layla attacks Guard")).to_be_visible()
        for name, page in {"asked": layla, "seat": hassan, "television": television}.items():
            picture(page, name)
        tap(layla, "Roll it for me")
        expect(layla.locator("#answer")).to_contain_text("is in.")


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
