"""Many tabs and windows in one browser, which has only six connections for them all."""

from playwright.sync_api import expect

from tests.share.kit import eventually, shared
from tests.share.pages import shows, tap, texts

# A browser without a screen calls every tab visible.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_hidden_tab_lets_go_and_catches_up_when_it_is_shown(party, visit):
    with shared(party, "--port", "0") as links:
        page = visit(links["seats"]["Hassan"])
        shows(page, "#heading", "Round 1")
        with page.expect_event("requestfailed", lambda sent: "/events" in sent.url):
            page.evaluate(HIDE, True)
        party.do_line("next")
        shows(visit(links["view"], beside=page), "#heading", "Round 2")
        assert texts(page, "#heading") == ["Round 1"]
        page.evaluate(HIDE, False)
        shows(page, "#heading", "Round 2")


def test_nine_visible_windows_all_follow_and_a_die_arrives(party, visit):
    for number in range(6):
        party.do_line(f"add Sailor{number} hero")
    with shared(party, "--port", "0") as links:
        first = visit(links["view"])
        seats = {name: visit(link, beside=first) for name, link in reversed(links["seats"].items())}
        for name, page in seats.items():
            shows(page, "#whose", name)
        tap(seats["Hassan"], "white 6")
        expect(seats["Hassan"].locator("#answer")).to_contain_text("6 for Skill is in.")
        party.do_line("next")
        for page in (first, *seats.values()):
            shows(page, "#heading", "Round 2")

        # The fourth window carries the later ones. It may be hidden, closed or frozen.
        seats.pop("Sailor3").evaluate(HIDE, True)
        seats.pop("Sailor2").close()
        frozen = seats.pop("Sailor1")
        debugger = frozen.context.new_cdp_session(frozen)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        party.do_line("next")
        for name, page in seats.items():
            shows(page, "#heading", "Round 3")
            assert texts(page, "#whose") == [f"{name}’s seat"]
    for page in (first, *seats.values()):
        shows(page, "#line", "Out of touch")
    with shared(party):
        eventually(lambda: not any("".join(texts(page, "#line")) for page in seats.values()))
