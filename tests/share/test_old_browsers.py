"""The page needs nothing newer than Chromium 76, which is in televisions of 2021.

Its text is searched for newer features, and it is played in a browser that has had them removed.
scripts/old_chromium.py makes the list of them.
"""

import json
import re

import pytest

from djinn_tui.share import documents
from tests.kit import FIXTURES, Sultan
from tests.share.kit import PARTY, shared
from tests.share.pages import PHONE, TELEVISION, each, shows

NEWER = json.loads((FIXTURES / "newer-than-chromium-76.json").read_bytes())
SYNTAX = r"\?\.(?!\d)|\?\?|\|\|=|&&=|\bstatic\s*\{|\.#\w+\("
UNITS = r"\d(?:[dsl]v(?:[whib]|min|max)|v[ib]|cq\w+|r?lh|r?cap|ic)\b"
# An old browser drops the one rule, and the page is as usable without it.
HARMLESS = {"color-scheme", "dark", ":focus-visible"}

REMOVE = """(({ globals, members }) => {
  for (const [owner, names] of Object.entries(members)) {
    const holders = owner === "Window" ? [self] : [self[owner], self[owner]?.prototype];
    for (const holder of holders) for (const name of names) holder && delete holder[name];
  }
  for (const name of globals) delete self[name];
})(%s)"""
FLEX_GAP = """(it) => {
  const style = getComputedStyle(it);
  return style.display.includes("flex") && style.gap !== "normal" ? it.outerHTML : "";
}"""


def newer_in_script(script):
    code = re.sub(r'"(?:\\.|[^"\\\n])*"|//.*', "", script)
    called = set(re.findall(r"(?<!\.)\.(\w+)\(", code)) & set(NEWER["names"])
    used = set(re.findall(r"(?<![.\w])(\w+)[.(]", code)) & set(NEWER["globals"])
    return called | used | set(re.findall(SYNTAX, code))


def newer_in_style(style):
    code = re.sub(r"/\*.*?\*/", "", style, flags=re.DOTALL)
    found = set(re.findall(UNITS, code))
    for name, value in re.findall(r"([\w-]+): ([^;{}]+)[;}]", code):
        found |= {name} & set(NEWER["properties"])
        found |= set(re.findall(r"[\w-]+", value)) & set(NEWER["values"].get(name, ()))
        found |= set(re.findall(r"([\w-]+)\(", value)) & set(NEWER["functions"])
    found |= {f":{name}" for name in re.findall(r":([\w-]+)", code) if name in NEWER["selectors"]}
    found |= {f"@{name}" for name in re.findall(r"@([\w-]+)", code) if name in NEWER["rules"]}
    return found - HARMLESS


def test_the_pages_text_names_nothing_newer():
    assert not newer_in_script(documents.TABLE_SCRIPT + documents.OLD_LINK_SCRIPT)
    assert not newer_in_style(documents.STYLE)


@pytest.mark.parametrize(
    "code", ["a.replaceChildren()", "a.at(-1)", "a?.b", "a ?? b", "structuredClone(a)"]
)
def test_newer_script_is_noticed(code):
    assert newer_in_script(code)


@pytest.mark.parametrize(
    "code",
    [
        "a { width: min(1em, 2vw); }",
        "a { inset: 0; }",
        "a { overflow: clip; }",
        "a { height: 100dvh; }",
        ":is(a, b) { color: red; }",
    ],
)
def test_newer_style_is_noticed(code):
    assert newer_in_style(code)


@pytest.mark.parametrize("size", [PHONE, TELEVISION], ids=["phone", "television"])
def test_a_fight_and_a_tale_are_played_without_the_newer_features(home, visit, size):
    game = Sultan("swordplay", *PARTY, "countdown Dawn 3").on_disk(home / "a.json")
    with shared(game, "--port", "0") as links:
        page = visit(links["seats"]["Hassan"], size)
        page.add_init_script(REMOVE % json.dumps(NEWER))
        page.reload()
        assert page.evaluate("document.body.replaceChildren === undefined")
        shows(page, "#purpose", "Hassan attacks")
        page.locator("#roll").tap()
        shows(page, "#answer", "is in")
        game.do_line("attack Layla Rashid dice=1111")
        shows(page, "#dice", "Rashid")
        assert not any(each(page, "*", FLEX_GAP))  # It came in Chromium 84.
        for line in ("end", "remove Layla", "tale easy scales"):
            game.do_line(line)
        shows(page, "#goal", "Goal")
        assert not any(each(page, "*", FLEX_GAP))
