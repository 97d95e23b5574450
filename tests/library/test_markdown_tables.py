"""Tables that a player keeps as Markdown in the saves folder."""

from collections import Counter

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_tui.library.tables import own_tables
from tests.kit import DUEL, Sultan, djinn


def drawn(line, sultan=None):
    return (sultan or Sultan("djinn")).play(f"draw {line}").done.step.facts[-1].text


def grid(*rows):
    head, *body = (f"| {row} |" for row in rows)
    return "\n".join((head, "|---" * (rows[0].count("|") + 1) + "|", *body))


SQUARE = grid(
    "|1|2|3|4|5|6", *(f"{r}|" + "|".join(f"r{r}c{c}" for c in "123456") for r in "123456")
)
WAYS = {
    "a table": (
        "# Salt Marsh\n" + grid("d6|Result", "1–3|Fog", "4-5|**Reeds**", "6|[[Ghul]]"),
        {3: "Fog", 4: "Reeds", 6: "Ghul"},
    ),
    "dice in the heading": (
        "## Salt Marsh (2d6)\n" + grid("Roll|It", "6-|a", "7-9|b", "10+|c"),
        {2: "a", 7: "b", 13: "c"},
    ),
    "Obsidian's roller": (
        "## Salt Marsh\n" + grid("`dice: 1d4`|It", "1,2|a", "3 or more|b") + "\n^marsh",
        {2: "a", 4: "b"},
    ),
    "several columns": (
        "# Salt Marsh\n" + grid("d2|Who|Mood", "1|Ghul|sly", "2|Roc|"),
        {1: "Who: Ghul; Mood: sly", 2: "Who: Roc"},
    ),
    "in halves": ("# Salt Marsh\n" + grid("d4|It|d4|It", "1|a|3|c", "2|b|4|d"), {2: "b", 3: "c"}),
    "a square": ("# Salt Marsh\n" + SQUARE, {16: "r1c6", 52: "r5c2"}),
    "numbered": ("# d3 Salt Marsh\nSome words.\n\n1. a\n2. b\n3. c", {1: "a", 3: "c"}),
    "numbered lazily": ("# Salt Marsh\n1. a\n1. b\n1. c", {2: "b"}),
    "numbered from 2": (
        "# Salt Marsh\n" + "".join(f"{n}. e{n}\n" for n in range(2, 13)),
        {2: "e2", 12: "e12"},
    ),
    "bullets for 2d2": ("# Salt Marsh (2d2)\n- a\n- b\n- c", {2: "a", 4: "c"}),
    "bullets with ranges": ("# Salt Marsh\n- **1-3:** a\n- 4-5: b\n- 6: c", {3: "a", 6: "c"}),
    "ranges and spaces": ("# Salt Marsh\n* 1-3 a\n* 4 b", {3: "a", 4: "b"}),
    "numbers of things": ("# Salt Marsh\n- 1 guard\n- 2 wolves", {1: "1 guard", 2: "2 wolves"}),
    "ranges of things": ("# Salt Marsh\n- 1-3 guards\n- 2-4 wolves", {2: "2-4 wolves"}),
    "dice in a paragraph": ("# Salt Marsh\nRoll 2d2 at dusk.\n\n- a\n- b\n- c", {2: "a", 4: "c"}),
    "dice for how often": ("# Salt Marsh\nRoll 1d4 times.\n\n- a\n- b", {1: "a", 2: "b"}),
    "dice last": ("# Salt Marsh\n" + grid("It|2d6", "a|2", "b|3-11", "c|12"), {2: "a", 12: "c"}),
    "chances": ("# Salt Marsh\n" + grid("It|Chance", "a|90%", "b|10%"), {90: "a", 91: "b"}),
    "a callout": (
        "# Notes\n> [!example] Salt Marsh\n> " + grid("d2|It", "1|a", "2|b").replace("\n", "\n> "),
        {2: "b"},
    ),
    "no heading": ("---\ntags:\n- table\n---\n- a %% mine %%\n- b", {1: "a", 2: "b"}),
}


@pytest.mark.parametrize(("text", "entries"), WAYS.values(), ids=WAYS)
def test_a_table_or_a_list_under_a_heading_can_be_drawn(home, text, entries):
    (home / "Salt Marsh.md").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert {total: drawn(f"Salt Marsh {total}") for total in entries} == entries


def test_weights_give_their_shares(home):
    (home / "t.md").write_text("# Omen\n" + grid("Sign|Weight", "Raven|9", "Comet|1"))
    sultan = Sultan("djinn")
    assert 8 < Counter(drawn("omen", sultan) for _ in range(200))["Comet"] < 35


def test_like_headings_are_told_apart(home):
    (home / "a.md").write_text(
        "# Hills\n## Foes\n- Roc\n# Marsh\n## Foes\n- Ghul\n# Loot\n- {mood} cat"
    )
    (home / "b.md").write_text("# Loot\n- Salt")
    (home / "tables.toml").write_text('mood = ["A sly"]')
    names = ("hills foes", "marsh foes", "loot", "b loot")
    assert list(map(drawn, names)) == ["Roc", "Ghul", "A sly cat", "Salt"]


def test_a_slip_is_named_and_costs_one_table(home):
    (home / "t.md").write_text("# Bad\n" + grid("d6|It", "1-2|a", "4-6|b") + "\n# Good\n- c")
    with pytest.raises(Refusal, match=r'"bad" in .*t\.md: d6 can show 3'):
        drawn("bad")
    assert drawn("good") == "c"


def test_chronicles_tasks_and_an_adventures_notes_are_no_tables(home):
    Sultan("swordplay", *DUEL, "thread add The ring").on_disk(home / "t.json")
    for name in ("t.md", "t.obsidian.md", "t.lonelog.md"):
        djinn("export", "t", "--output", home / name)
    (home / "jobs.md").write_text("# Jobs\n- [ ] Buy dice")
    notes = "# Tax\n## Gate\n- A note\n```swordplay\nadd G guard\n```\n### Rumours (d2)\n- a\n- b"
    (home / "tax.md").write_text(notes)
    assert list(own_tables().tables) == ["rumours"]


@pytest.mark.parametrize(
    ("heading", "title"), [("", "2d6kh1"), ("(2d6kh1)", "Roll"), ("", "2d6, take highest")]
)
def test_a_table_keeps_the_die_that_its_heading_says(home, heading, title):
    text = f"## Risk {heading}\n" + grid(f"{title}|It", "1-3|Bad", "4-5|Mixed", "6|Good")
    (home / "Tables.md").write_text(text, encoding="utf-8")
    assert (drawn("Risk dice=16"), drawn("Risk dice=33")) == ("Good", "Bad")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (grid("d2|Who|d4|Where", "1|a|1-2|p", "2|b|3-4|q"), "side by side"),
        (grid("d2 with advantage|It", "1|a", "2|b"), "cannot roll"),
        ("Roll 1d6, and add 2 at night.\n\n" + grid("Roll|It", "1-6|a", "7-8|b"), "add 2"),
    ],
)
def test_dice_that_a_table_cannot_follow_are_refused(home, text, cause):
    (home / "Tables.md").write_text(f"## Risk\n{text}", encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        drawn("Risk")


def test_percentages_in_a_toml_table_are_weights(home):
    (home / "tables.toml").write_text('[sky]\nRain = "70%"\nSun = "30%"', encoding="utf-8")
    assert (drawn("sky 70"), drawn("sky 71")) == ("Rain", "Sun")
