"""An adventure's file, as people write and save it."""

import pytest
from attrs import evolve

from djinn_rules.core.refusal import Refusal, Slips
from djinn_rules.core.values import BREAK
from tests.ferry import FERRY, PARTY, ferry, importing, names
from tests.kit import Sultan, djinn


def read_aloud(folder, text):
    """All that the players would be told of a scene with this text."""
    sultan, heard = ferry(folder, "bring Scene", text=f"## Scene\n\n{text}\n"), []
    for _ in range(sum(part.passage for part in sultan.table.prepared[0].text)):
        heard.append(sultan.play("read-aloud").table.recital.words.replace(BREAK, "\n"))
    return heard


def gist(table):
    plans = [evolve(plan, origin=None) for plan in table.prepared]
    return table.bench, plans, table.adventures[0].title


@pytest.mark.parametrize("game", PARTY)
def test_one_file_serves_both_games_in_one_step(tmp_path, game):
    sultan = ferry(tmp_path, game=game)
    assert sultan.view["prepared"] == ["The Landing", "Midstream", "The Far Bank"]
    assert [(who.name, who.alias) for who in sultan.table.bench] == [("Qasim", "The Pilot")]
    assert sultan.view["cues"] == {"The Far Bank": {"enter": ["Qasim"], "bench": []}}
    sultan.play("undo")
    assert (sultan.table.prepared, sultan.table.bench, sultan.table.adventures) == ((), (), ())


def test_the_save_keeps_its_own_copy(tmp_path):
    game = ferry(tmp_path).on_disk(tmp_path / "g.json")
    (tmp_path / "ferry.md").unlink()
    told = djinn("do", game.file.path, "bring The Landing", "read-aloud").stdout
    assert "The river is high, and one boat is left." in told


def curled(text):
    return text.replace('="', "=“").replace(' "', " “").replace('"', "”")


SAVED = {
    "windows": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "notepad's unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "curled quotes": lambda text: curled(text).encode("cp1252"),
    "hard spaces": lambda text: text.replace("## ", "##\xa0").replace("add ", "Add\xa0").encode(),
    "front matter": lambda text: ("---\ntags: [river]\ntitle: No\n---\n" + text).encode(),
    "tildes": lambda text: text.replace("```", "~~~").replace("swordplay", "Swordplay").encode(),
    "bold headings": lambda text: text.replace("## Midstream", "## **Midstream** ##").encode(),
    "remarks": lambda text: text.replace("enter Q", "# He is late\n\n\tenter Q").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_reads_the_same_however_it_was_saved(tmp_path, way):
    assert gist(ferry(tmp_path, text=SAVED[way](FERRY)).table) == gist(ferry(tmp_path).table)


def test_a_note_keeps_its_own_curled_quotes(tmp_path):
    text = "```swordplay\nadd “Old Ali” foe\nabout “Old Ali” He says “no” twice\n```"
    assert ferry(tmp_path, text=text).table.bench[0].about == "He says “no” twice"


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("> One\n> line.\n>\n> Two.", ["One line.\n\nTwo."]),
        ("> One\nline.", ["One line."]),
        ('> "One."\nSECRET\nSECRET\n> Two.', ['"One."', "Two."]),
        ("> [!note]\n> SECRET.\nSECRET\n> SECRET", []),
        ("> To [[SECRET/Old Fort#SECRET]].", ["To Old Fort."]),
        ("> One.\n\n> Two.", ["One.", "Two."]),
        ("> [!note] SECRET\n> SECRET", []),
        ("> [!WARNING]- SECRET\n> > SECRET", []),
        ("> [!quote] SECRET\n> Said.", ["Said."]),
        ("> [!quote] Said.", ["Said."]),
        ("> Said.\n> > [!tip]\n> > SECRET\n>\n> More.", ["Said.\n\nMore."]),
        ("> Said.\n> [!tip] SECRET\n> SECRET", ["Said."]),
        ("> Said %%SECRET%% twice <!-- SECRET -->.", ["Said twice ."]),
        ("> Said %% SECRET\n\n> SECRET %% on.", ["Said on."]),
        ("%%\n> SECRET\n\n## SECRET\n%%\n\n<!--\n> SECRET\n-->", []),
        ("```\n> SECRET\n```\n\n    > SECRET", []),
        ("1. First\n\n    > Said.\n\n2. SECRET", ["Said."]),
        (
            "> **Bold**, [[SECRET|a page]], [a link](SECRET) ![[SECRET.png]]",
            ["Bold, a page, a link"],
        ),
        ("> Said ~~SECRET~~ ==now==[^SECRET] ^SECRET", ["Said now"]),
        ("> <b>x</b> [@click=app.quit]y[/] &#27;", ["<b>x</b> [@click=app.quit]y[/] \ufffd"]),
    ],
)
def test_only_a_block_quote_is_read_aloud(tmp_path, text, heard):
    assert read_aloud(tmp_path, text) == heard


def test_a_line_that_hangs_on_to_a_quote_is_pointed_out(tmp_path):
    sultan = ferry(tmp_path, text="## Scene\n\n> Said\nperhaps a note.\n")
    assert "Line 4: This is read aloud with the quote above." in sultan.said


def test_a_block_in_a_callout_prepares_and_one_in_a_comment_does_not(tmp_path):
    text = "## S\n> [!example]\n> ```swordplay\n> add A foe\n> ```\n\n"
    text += "%%\n```swordplay\nadd B foe\n```\n%%"
    assert names(ferry(tmp_path, text=text).table.prepared[0].characters) == ["A"]


def test_every_slip_is_named_with_its_line_and_nothing_changes(tmp_path):
    text = """---
tags: x
---
# T %% a comment
over two lines %%
```swordplay
countdown Early 3
add Band bandit count=fair
```
## One
```swordplay
add A foe skill=9
add B foe
enter Nobody
add C bandit count=tough
```
## one
%% never closed
"""
    sultan = Sultan("swordplay", *PARTY["swordplay"])
    before = sultan.raw
    with pytest.raises(Slips) as refused:
        sultan.play(importing(tmp_path, text))
    lines = [slip.partition(":")[0] for slip in refused.value.slips]
    assert lines == [f"Line {number}" for number in (7, 8, 12, 14, 15, 17, 18)]
    assert sultan.raw == before


def test_the_command_line_lists_slips_one_to_a_line(tmp_path):
    game = Sultan("swordplay").on_disk(tmp_path / "g.json")
    importing(tmp_path, "## A\n```swordplay\nadd\nstart\n```")
    told = djinn("import", game.file.path, tmp_path / "ferry.md", status=1).stderr
    assert [line[:7] for line in told.splitlines()[1:]] == ["Line 3:", "Line 4:"]


@pytest.mark.parametrize(
    "line", ["import party.csv", "keep Layla", "prepare X import party.csv", "start", "rename X"]
)
def test_a_block_can_only_prepare(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("name\nSpy\n")
    with pytest.raises(Refusal, match=r"Line 3: A scene's block takes only add"):
        ferry(tmp_path, text=f"## S\n```swordplay\n{line}\n```\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("".join(f"## S{number}\n" for number in range(101)), "more than 100 scenes"),
        ("".join(f"S{number}\n---\n\n" for number in range(101)), "more than 100 scenes"),
        ("## S\n" + "x" * 2**20, "larger than the limit of 1 MB"),
        ("## S\n" + "a\n" * 40_000, "more than 40,000 lines"),
        ("## S\n" + "> a\n\n" * 3001, "more than 3,000 block quotes"),
        ("## S\n```swordplay\n" + "add\n" * 300 + "```", "200 slips before line 203"),
        ("Only notes.", "it has no scenes"),
        ("## S\n```djinn\nadd A dragon\n```", "all for Man, Djinn & Dragon"),
        ("## S\n```swordplay\nadd A foe\n## T\n", "Line 2: This block never ends"),
        ("PK\x03\x04", "Save it as plain text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_serve_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        ferry(tmp_path, text=text)


def test_a_hundred_scenes_come_in_before_there_is_a_party(tmp_path):
    text = "".join(f"## S{n}\n```swordplay\nbench heroes\n```\n" for n in range(100))
    assert len(Sultan("swordplay", importing(tmp_path, text)).table.prepared) == 100
