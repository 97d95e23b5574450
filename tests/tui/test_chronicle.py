import re
from html.parser import HTMLParser
from typing import get_args

import pytest
from markdown_it import MarkdownIt

from djinn_rules.core.facts import Event
from djinn_tui.commands.words import quote
from djinn_tui.text.sayings import SAYINGS
from tests.kit import CONFLICT, DUEL, Sultan, djinn

NAME = "<b>[x](y)*a*|`"
NOTES = [
    "<script>alert(1)</script> &amp;",
    "# ![i](http://x/y.png) ```",
    "1. - => [N:x] www.x.org",
    "---",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data):
        self.text += data


def export(form, *more):
    return djinn("export", "t", "--format", form, *more).stdout


@pytest.fixture
def story(home):
    fight = ("scene The Roof", *DUEL, "attack Hassan dice=23", "next", "attack Hassan dice=6161")
    more = ("note Rain.", "next", "attack Hassan dice=61612", "end", "ask Is he alone? dice=16")
    Sultan("swordplay", "flavour off", *fight, *more, "end-story", "note undone", "undo").on_disk(
        home / "t.json"
    )


def test_the_story_has_its_cast_notes_turning_points_and_ending(story):
    text = export("markdown")
    for part in (
        "## Story 1\n\n### The Roof\n\n- Heroes: Hassan\n- Foes: Rashid",
        "**Round 2.** Hassan scratches Rashid.\n\n> Rain.",
        "Rashid is wounded.\n\nThe encounter ends in victory for the heroes.",
    ):
        assert part in text
    assert "A tie" not in text and "undone" not in text
    assert r"Skill 6 to 6. A tie. Hassan \[2\] + Skill 4 = 6, Rashid \[3\]" in export(
        "markdown", "--dice"
    )


def test_lonelog(story):
    assert "d: Skill 6+4=10 v 1+3=4. Strength 6+3=9 v 1+3=4 -> Scratch\n=> Hassan" in export(
        "lonelog"
    )
    text = export("lonelog", "--dice")
    assert text.startswith('---\ntitle: "Test"\n')
    for part in (
        "## Session 1\n\n### S1 *The Roof*\n\n```\n[PC:Hassan] [F:Rashid]\n",
        "[COMBAT]\nRd1\n@(Hassan) Cross blades with Rashid\nd: Skill 2+4=6 v 3+3=6 -> Tie\n",
        "=> Rashid is wounded. [F:Rashid|wounded]\n[/COMBAT]",
        "? Is he alone?\n-> Yes, and (white d6=1, red d6=6)",
        "(note: Rain.)",
    ):
        assert part in text


@pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])
def test_a_users_text_stays_text(home, form):
    notes = [f"note {note}" for note in NOTES]
    cast = (f"scene {NAME}", f"add {quote(NAME)} guard side=heroes", *CONFLICT[:2], "start")
    Sultan("djinn", *cast, *notes, "auto fight").on_disk(home / "t.json")
    text = export(form, "--dice")
    page = Page(text if form == "html" else MarkdownIt("gfm-like").render(text))
    assert page.tags.isdisjoint({"script", "img", "a", "ol", "link", "src", "href"})
    if form == "lonelog":
        assert (
            "[N:x]" not in text and len(re.findall(r"^\(note: [^()]*\)$", text, re.MULTILINE)) == 4
        )
    else:
        assert all(typed in page.text for typed in (NAME, *NOTES))


def test_every_event_has_a_saying():
    assert set(SAYINGS) == set(get_args(Event))
