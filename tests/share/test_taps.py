"""A tap means the die that the player saw asked for. The app and its server both really run."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager

import pytest

from scripts import browsers
from tests.keyboard import player, playing
from tests.kit import CONFLICT
from tests.share import pages
from tests.share.kit import PARTY, Phone, send_die, table_at
from tests.share.test_app import LINK, SHARE, shows

FREE = "#roll:not([aria-disabled=true])"


@asynccontextmanager
async def sharing(game):
    """The Sultan at the app, and each seat's link."""
    async with player(game, (100, 30)) as sultan:
        await sultan.press(*SHARE)
        await shows(sultan, LINK)
        await sultan.press("<escape>")
        yield (
            sultan,
            {place.name: place.link for place in sultan.table_screen.phones.sharing.places},
        )


async def seated(sultan, link):
    phone = await asyncio.to_thread(Phone, link)
    async with asyncio.timeout(30):
        while not any(p.held and p.link == link for p in sultan.table_screen.phones.sharing.places):
            await asyncio.sleep(0.02)
    return phone


async def answered(phone, face):
    ask = await asyncio.to_thread(phone.asked)
    assert (await asyncio.to_thread(send_die, phone.link, ask["ticket"], face))[0] == 200
    return ask


@pytest.fixture
def in_hand():
    """Runs a function on a browser, in a thread of its own since the app has this one's loop."""
    with ThreadPoolExecutor(1) as thread:
        stack = ExitStack()
        try:
            browser = thread.submit(stack.enter_context, browsers.chromium()).result()
        except browsers.NoBrowser as missing:
            pytest.skip(str(missing))

        async def in_hand(work, *arguments):
            return await asyncio.wrap_future(thread.submit(work, *arguments))

        def visit(link):
            page = browser.new_context(viewport=pages.PHONE, has_touch=True).new_page()
            page.clock.install(time=0)  # Time passes only when the test says so.
            page.clock.pause_at(1)
            page.goto(link)
            pages.shows(page, "#wanted", "white die")
            return page

        in_hand.visit = lambda link: in_hand(visit, link)
        yield in_hand
        thread.submit(stack.close).result()


def tap(page, face):
    """As a finger does, which waits for no button to be ready."""
    page.evaluate(f"document.querySelectorAll('#faces button')[{face - 1}].click()")


def a_late_tap_is_not_taken(page, wanted, said):
    pages.shows(page, "#wanted", wanted)
    pages.shows(page, "#answer", said)
    page.clock.run_for(1500)
    assert not pages.texts(page, FREE)
    tap(page, 2)
    assert said in pages.texts(page, "#answer")[0]  # A die that is sent wipes it.
    pages.picture(page, "held")
    page.clock.run_for(1000)
    assert pages.texts(page, FREE)


@playing
async def test_the_buttons_are_held_when_someone_else_changes_the_question(home, in_hand):
    async with sharing(table_at(home / "a.json", "djinn", *CONFLICT)) as (sultan, links):
        one, other = await in_hand.visit(links["Zahra"]), await in_hand.visit(links["Zahra"])
        await sultan.press("2")
        for page in (one, other):
            await in_hand(a_late_tap_is_not_taken, page, "red die", "entered white 2 for you")
        await sultan.press("<backspace>")
        for page in (one, other):
            await in_hand(a_late_tap_is_not_taken, page, "white die", "taken a die back")
        await in_hand(tap, one, 3)
        await in_hand(a_late_tap_is_not_taken, other, "red die", "Another phone")
        await in_hand(pages.shows, one, "#answer", "Your white 3 is in.")
        assert "Another" not in (await in_hand(pages.texts, one, "#answer"))[0]
        await shows(sultan, "Zahra threw 3")
        assert sultan.session.typed == "3"


@playing
async def test_a_typed_roll_waits_for_a_seated_heros_die(party):
    async with sharing(party) as (sultan, links):
        hassan = await seated(sultan, links["Hassan"])
        await sultan.press(":", "test Layla grace 6", "<enter>")
        assert not sultan.session.waiting  # She has no phone.
        await sultan.press(":", "attack Rashid Hassan", "<enter>")
        assert "Waiting for Hassan" in await sultan.sees() and len(sultan.session.typed) == 1
        while (await asyncio.to_thread(hassan.asked))["purpose"] != "Rashid attacks Hassan":
            pass


@playing
async def test_pressing_on_says_that_a_phone_is_asked_and_leaves_it_the_die(home):
    game = table_at(home / "a.json", "swordplay", PARTY[0], "quest easy race", "start")
    async with sharing(game) as (sultan, links):
        hassan = await seated(sultan, links["Hassan"])
        assert "Press on" in await shows(sultan, "Waiting for Hassan")
        steps = len(game.save.history)
        await sultan.press(" ")
        assert "Waiting for Hassan" in await sultan.sees()
        assert not sultan.session.typed and len(game.save.history) == steps
        await asyncio.to_thread(hassan.asked)


@pytest.mark.parametrize("hindrance", ["the server's word comes first", "a dialog is open"])
@playing
async def test_a_wish_from_a_phone_has_its_effect_before_the_next_seat_is_asked(home, hindrance):
    second = CONFLICT[0].replace("Zahra", "Badr")
    game = table_at(home / "a.json", "djinn", CONFLICT[0], second, CONFLICT[1], "start dice=641")
    async with sharing(game) as (sultan, links):
        zahra, badr = await seated(sultan, links["Zahra"]), await seated(sultan, links["Badr"])
        await sultan.press(":", "wish Zahra blessing", "<enter>")
        if hindrance == "a dialog is open":
            await sultan.press("?")
        else:
            for worker in sultan.app.workers:
                if worker.name == "_follow_other_writers":
                    worker.cancel()
        while "wishes" not in (ask := await asyncio.to_thread(zahra.asked))["purpose"]:
            pass
        await asyncio.to_thread(send_die, zahra.link, ask["ticket"], 1)
        async with asyncio.timeout(30):
            while not sultan.session.decision:
                await asyncio.sleep(0.02)
        if hindrance == "a dialog is open":
            await sultan.press("<escape>")
        await shows(sultan, "Its effect")
        now = await asyncio.to_thread(lambda: Phone(links["Badr"]).next())
        assert now["turn"] == "Badr" and now["seat"]["ask"] is None
        await sultan.press("<escape>")  # No effect is wanted.
        assert "Badr attacks" in (await answered(badr, 1))["purpose"]
