import re
from html.parser import HTMLParser
from random import Random
from typing import get_args

import pytest
from markdown_it import MarkdownIt

from djinn_rules.core.events import Event
from djinn_rules.core.facts import Fact
from djinn_saves.format.changes import Changes
from djinn_saves.format.history import Step
from djinn_tui.commands.language.words import quote
from djinn_tui.library.tables import tables
from djinn_tui.text.chronicle import markdown
from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.chronicle.writers import WRITERS
from djinn_tui.text.log import narration
from djinn_tui.text.log.templates import TEMPLATES, LonelogAction
from tests.kit import CONFLICT, DUEL, Sultan, djinn, random_command, try_command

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
    assert "d: Skill 6+4=10 vs 1+3=4. Strength 6+3=9 vs 1+3=4 -> Scratch\n=> Hassan" in export(
        "lonelog"
    )
    text = export("lonelog", "--dice")
    assert text.startswith('---\ntitle: "Test"\n')
    for part in (
        "## Session 1\n\n### S1 *The Roof*\n\n```\n",
        "[COMBAT]\n[PC:Hassan] [F:Rashid]\nRd1\n",
        "Rd1\n@(Hassan) Cross blades with Rashid\nd: Skill 2+4=6 vs 3+3=6 -> Tie\n",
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
        assert len(re.findall(r"^\(note: [^()]*\)$", text, re.MULTILINE)) == 4
        assert "[x]" not in text and "(note: 1. - ⇒ [N:x] www.x.org)" in text
    else:
        assert all(typed in page.text for typed in (NAME, *NOTES))


def test_every_event_has_its_words_and_its_lonelog_form():
    assert set(TEMPLATES) == set(get_args(Event))
    for event, (words, lonelog, _) in TEMPLATES.items():
        sentences = [words] if isinstance(words, str) else list(words.values())
        assert isinstance(words, str) or "" in words, event
        for outcome in [""] if isinstance(words, str) else words:
            narration.sentence(Fact(event, outcome=outcome))  # Raises on an unknown blank.
        if any("{rolls}" in sentence for sentence in sentences) and lonelog != "journal":
            assert isinstance(lonelog, LonelogAction), f"Lonelog would lose the dice of {event}"


@pytest.fixture
def told(home):
    def tell(*commands, form="markdown", game="swordplay", dice=False):
        (home / "t.json").unlink(missing_ok=True)
        Sultan(game, *commands).on_disk(home / "t.json")
        return export(form, *["--dice"] * dice)

    return tell


def by_heading(text):
    parts = re.split(r"^##+ (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True))


def test_notes_and_answers_are_filed_under_their_own_scene(told):
    before = ("note Once.", "scene The Quay", "ask Is she here? dice=16", "scene The Road")
    fight = ("scene The Roof", "note Tiles.", *DUEL, "yield Rashid", "end", "note Tea.")
    later = ("add Omar guard", "start", "note Again.", "end", "scene Home", "end-story")
    scenes = by_heading(told(*before, *fight, *later))
    assert list(scenes)[1:8] == [
        *("Prologue", "The Quay", "The Road", "The Roof", "Between encounters"),
        *("Encounter 2", "Home"),
    ]
    assert scenes["Prologue"] == "> Once." and scenes["Between encounters"] == "> Tea."
    assert "Is she here?" in scenes["The Quay"] and "Tiles." in scenes["The Roof"]
    assert "Again." in scenes["Encounter 2"]


def test_a_prepared_encounter_and_pressing_on_each_open_a_scene(told):
    plans = ("prepare Gate add Guard guard", "prepare Gate note Bolts.", "prepare Hall add Roc roc")
    first = ("scene Camp", "note Stars.", "bring Gate", "start", "yield Guard")
    scenes = by_heading(told(DUEL[0], *plans, *first, "press-on Hall", "yield Roc", "end"))
    assert (
        scenes["Camp"] == "> Stars." and "Bolts." in scenes["Gate"] and "Roc" not in scenes["Gate"]
    )
    assert "- Heroes: Hassan\n- Foes: Roc" in scenes["Hall"] and "Roc yields." in scenes["Hall"]


def test_an_amended_step_is_told_as_it_now_stands(told):
    text = told(*DUEL, "attack Hassan dice=6161", "amend 1 dice=1616")
    assert "Rashid scratches Hassan." in text and "scratches Rashid" not in text
    assert "spared" not in text


@pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])
def test_foes_not_yet_met_are_left_out(told, form):
    unmet = ("add Lurker guard hidden=yes", "add Benched guard", "bench Benched")
    assert not re.search("Lurker|Benched", told(*unmet, *DUEL, form=form))
    # The next foe of that name is someone else, and has no sheet yet.
    assert "Foe among" not in told(*DUEL, "yield Rashid", "end", DUEL[1], form=form)


def test_a_hidden_foe_who_strikes_has_been_met(told):
    scenes = by_heading(told("add Lurker guard hidden=yes", *DUEL, "attack Lurker Hassan"))
    assert "Lurker" in scenes and "Lurker" in scenes["Encounter 1"]


def test_one_who_is_renamed_is_one_person(told):
    first = (
        "flavour on",
        *DUEL,
        "attack Hassan dice=6161",
        'set Rashid name="Omar, the Red" skill=2',
    )
    second = ("set Omar name=Vizier", "yield Vizier", "end", DUEL[1], "start", "yield Rashid")
    scenes = by_heading(told(*first, *second))
    assert not re.search("Rashid|Omar", scenes["Encounter 1"])
    assert "Hassan scratches Vizier." in scenes["Encounter 1"]
    assert "Rashid yields." in scenes["Encounter 2"]


def test_flavour_agrees_with_the_facts():
    sultan = Sultan("swordplay", "add Hassan hero", "quest battle", "start")
    foe = quote(sultan.table.characters[1].name)
    sultan.play(f"scratch Hassan {foe}", f"scratch Hassan {foe}")
    assert sultan.done.step.facts[1].event == "defeat"
    sultan = Sultan("swordplay", "add Hassan hero", "tale", "end-story", DUEL[1], "start")
    sultan.play("set Hassan status=slain", "end")
    (last,) = (fact.text for fact in sultan.done.step.facts if fact.event == "flavour")
    assert last in tables()["elegy"].entries


def test_an_older_saves_flavour_is_dropped_where_it_is_untrue():
    sultan = Sultan("swordplay", *DUEL, "set Hassan status=slain")
    helped = Fact("flavour", text="An old rival helps you up.")
    ending = Step("end", 1, [Fact("end", text="foes", outcome="won"), helped], Changes())
    sultan.save.record(ending, sultan.table)
    text = markdown.write(gather(sultan.table, sultan.save.history.told(), "", Scope()))
    assert "Hassan is slain." in text and "helps you up" not in text


def test_markdown_has_no_live_comment_or_highlight_and_keeps_paragraphs(told):
    text = told("scene a==b==c", "note %%gone%% ===x===↵line↵↵# Two")
    assert "%%" not in text and "==" not in text
    assert "===x===<br />\nline</p>\n<p># Two</p>" in MarkdownIt().render(text)


def test_obsidian_keeps_a_notes_markdown_but_not_html_or_a_names(told):
    alive = "**Bold** [[Maha|her]] #ferry ==lit== `a<b>` %%aside%%"
    risky = ("note <img src=x> \\\\<b>x</b> [[Omar]]", "note %% open↵```", "note Last")
    text = told("add [[Ali]]#x hero", f"note {alive}↵- item", *risky, form="obsidian")
    assert f"> {alive}\n> - item" in text and "[[Omar]]" in text and "[[Ali]]" not in text
    html = MarkdownIt("gfm-like").render(text)
    assert Page(html).tags.isdisjoint({"img", "b"}) and "<p>Last</p>" in html
    assert text.count("%%") == 2


@pytest.mark.parametrize(
    ("note", "written"),
    [
        ("Type `%%` to hide", "Type `%%` to hide"),
        ("%%aside%% and `%%`", "%%aside%% and `%%`"),
        ("%% open, and `%%`", r"\%\% open, and `%%`"),
    ],
)
def test_obsidian_counts_no_comment_mark_in_code(told, note, written):
    assert f"> {written}\n" in told(f"note {note}", form="obsidian")


@pytest.mark.parametrize("dice", [False, True])
@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_lonelog_keeps_the_apps_brackets_and_resolves_every_roll(told, game, dice):
    cast = CONFLICT if game == "djinn" else DUEL
    text = told(*cast, "roll 2d6", "auto fight", "end", form="lonelog", game=game, dice=dice)
    rolls = re.findall(r"^d: .*", text, re.MULTILINE)
    assert len(rolls) > 2 and all(re.search(r" -> \S", line) for line in rolls)
    assert not re.search(r"[［］（）]|\[\d\]", text)


def test_lonelog_timers_count_down_and_close(told):
    timers = ("countdown Dawn 2", "countdown Tide 9", "countdown Bell 9")
    rounds = ("next", "cancel Bell", "next", "note Grey.", "next", "end")
    text = told(*DUEL[:2], *timers, "start", *rounds, form="lonelog")
    counts = {
        name: re.findall(rf"\[Timer:{name} (\d+)\]", text) for name in ("Dawn", "Tide", "Bell")
    }
    assert counts["Dawn"][0] == "2" and counts["Dawn"][-2:] == ["1", "0"]
    assert counts["Tide"][-2:] == ["7", "0"] and counts["Bell"][-2:] == ["8", "0"]


def test_lonelog_tags_follow_the_characters(told):
    cast = ("add Ali+Omar hero", "add Nura guard side=allies", *DUEL)
    fight = ("attack Ali Rashid", "flee Nura", "next", "return Nura", "set Rashid side=heroes")
    later = ("flee Hassan", "yield Rashid", "end", "add Ghul ghul", "start")
    text = told(*cast, *fight, *later, form="lonelog", dice=True)
    assert "@(Ali＋Omar)" in text and "Ali+Omar" not in text.split("---")[2]
    assert text.index("[PC:Nura|fled]") < text.index("[PC:Nura|-fled]")
    assert "[F:Nura" not in text and "[PC:Rashid|yielded]" in text
    assert "[PC:Hassan|-fled" in text.split("### S2")[1]


@pytest.mark.parametrize("fight", [(), ("end",), ("scratch Rashid",), ("yield Rashid", "end")])
def test_lonelog_has_the_whole_cast_inside_one_combat_block(told, fight):
    text = told(*DUEL, *fight, form="lonelog")
    (block,) = re.findall(r"\[COMBAT\]\n(.*?)\[/COMBAT\]", text, re.DOTALL)
    assert block.startswith("[PC:Hassan] [F:Rashid]\n") and text.count("[PC:Hassan]") == 1


@pytest.mark.parametrize(
    "tag",
    [
        "[N:Maha↵  | trait: kind, sly↵  | owes us↵]",
        "[N:Maha |↵trait: kind, sly |↵↵owes us]",
        "[N:Maha↵  trait: kind, sly↵  owes us ]",
    ],
)
def test_a_lonelog_tag_over_several_lines_stays_one_tag(told, tag):
    text = told(f"note Rain.↵Met {tag} at dusk.↵[sic↵]", form="lonelog")
    met = "(note: Met [N:Maha|trait: kind, sly|owes us] at dusk.)"
    assert f"(note: Rain.)\n{met}\n(note: ［sic)\n(note: ］)" in text


def test_lonelog_has_the_journal(told):
    journal = ("note Met [N:Maha|kind] at [#L:Quay] [sic]", "thread add Ring", "thread close Ring")
    text = told(*journal, form="lonelog")
    assert "(note: Met [N:Maha|kind] at [#L:Quay] ［sic］)" in text
    assert "[Thread:Ring|Open]\n[Thread:Ring|Closed]" in text


@pytest.mark.parametrize("game", ["djinn", "swordplay"])
def test_no_note_is_lost_from_any_game(game):
    rng, sultan = Random(13), Sultan(game, "flavour on")
    for turn in range(400):
        who = quote(rng.choice(sultan.table.characters).name) if sultan.table.characters else "X"
        rarer = (f"scene S{turn}", f"set {who} name=N{turn}", f"bench {who}", "press-on P")
        try_command(sultan, rng.choice([*rarer, *[random_command(rng, sultan.table)] * 20]))
    steps = list(sultan.save.history.told())
    count = sum(fact.event == "note" for step in steps for fact in step.facts)
    assert count
    for dice in (False, True):
        for write in WRITERS.values():
            text = write(gather(sultan.table, steps, "t", Scope(dice)))
            assert len(re.findall(r"a \W{1,2}b\W{1,2}note", text)) == count


def test_the_sultans_changes_are_part_of_the_story(told):
    changes = ("set Rashid side=heroes", "set Hassan status=slain", "set Hassan status=fighting")
    text = told("add Guard guard", "set Guard skill=1", *DUEL, *changes, "set Guard skill=5")
    assert (
        "Rashid goes over to the heroes. Hassan is slain. Hassan is brought back to life." in text
    )
    assert "Guard's skill is now 5." in text and "is now 1" not in text
    between = ("set Hassan status=slain", "end", "set Hassan status=fighting")
    assert "Hassan is brought back to life." in told(*DUEL, *between)
    revived = told(*CONFLICT, *["hit Zahra"] * 3, "set Zahra hits=1", game="djinn")
    assert "Zahra is fit to fight again." in revived


def test_a_reason_is_given_once_in_a_story_and_never_of_a_ship(told):
    def slaughter(kind):
        foes = f"add Foe {kind} skill=1 strength=1 count=3"
        return told("add Hassan hero skill=7 strength=7", foes, "start", "auto fight")

    assert slaughter("foe").count("sees no glory in killing") == 1
    assert "killing" not in slaughter("ship")
