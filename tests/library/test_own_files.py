"""The Sultan's own bestiary, tables and settings are never lost or written over."""

import re

import pytest

from djinn_rules.core.refusal import Refusal
from djinn_rules.games import GAMES
from djinn_tui.commands.language.words import quote
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.tables import tables
from djinn_tui.session.settings import Settings
from tests.keyboard import player, playing
from tests.kit import DUEL, ODD_NAMES, Sultan

MARID = '# Mine\n[swordplay.marid]\nabout = "Of the sea"\nstrength = 6\n'


def own(game="swordplay"):
    return {name: beast.who for name, beast in bestiary(GAMES[game]).items() if beast.own}


@pytest.mark.parametrize("heading", ["swordplay.marid", "Swordplay.Marid"])
def test_keep_refuses_a_name_in_use_and_says_what_is_there(home, heading):
    (path := home / "bestiary.toml").write_text(text := MARID.replace("swordplay.marid", heading))
    with pytest.raises(Refusal, match="already has marid, with strength 6"):
        Sultan("swordplay", "add Marid monster", "keep Marid")
    assert path.read_text() == text


@pytest.mark.parametrize(
    "text",
    [
        MARID.replace("swordplay", "Swordplay"),
        MARID.replace("\n", "\r\n"),
        MARID.strip(),
        "swordplay.marid.strength = 6\n",
        MARID + '[djinn.imp]\nfire = 1\n[swordplay.guard]\nabout = "Café"\n',
    ],
    ids=range(5),
)
def test_keep_only_adds(home, text):
    (path := home / "bestiary.toml").write_bytes(text.encode())
    Sultan("swordplay", *DUEL, "keep Rashid")
    assert (own()["marid"].strength, own()["rashid"].skill) == (6, 3)
    assert path.read_bytes().startswith(text.encode())
    assert (home / "bestiary.toml.bak").read_bytes() == text.encode()


def test_keep_says_what_was_there():
    sultan = Sultan("swordplay", "add Guard hero", "keep Guard")
    assert "in place of the built-in guard" in sultan.said
    assert "there already" in sultan.play("keep Guard").said


@pytest.mark.parametrize(
    ("text", "name"), [("swordplay = {marid = {strength = 6}}\n", "Imp"), (MARID, "ß" * 40)]
)
def test_keep_never_writes_what_would_be_refused(home, text, name):
    (path := home / "bestiary.toml").write_text(text)
    with pytest.raises(Refusal, match="which is unchanged"):
        Sultan("swordplay", f"add {name} foe", f"keep {name}")
    assert path.read_text() == text


@pytest.mark.parametrize("game", GAMES)
def test_every_sort_of_character_can_be_kept(game):
    beasts = list(bestiary(GAMES[game]).values())
    names = [*ODD_NAMES, "a.b", *(f"My {beast.name}" for beast in beasts)]
    sultan = Sultan(game)
    for name, beast in zip(names, beasts[:8] + beasts, strict=True):
        sultan.play(f"add {quote(name)} {beast.name}", f"keep {quote(name)}")
        assert own(game)[name.casefold()].stats == beast.who.stats


def test_names_that_differ_only_in_case_hide_nothing(home):
    (home / "bestiary.toml").write_text("[swordplay.Imp]\nskill = 5\n[swordplay.imp]\nskill = 3\n")
    assert {name: who.skill for name, who in own().items()} == {"imp": 3, "imp 2": 5}
    (home / "tables.toml").write_text('Omen = ["a"]\nomen = ["b"]\n')
    assert tables()["omen"].entries == ("a", "b")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("mounted = True", "small letters"),
        ("kind = “foe”", "straight quotes"),
        ("skill =\xa03", "no-break space"),
        ("```", "Take out"),
        ("kind = foe", "double quotes"),
        ("[swordplay.sea hag]", "double quotes"),
    ],
)
def test_a_slip_in_toml_is_explained(home, line, hint):
    (home / "bestiary.toml").write_text(MARID + line, encoding="utf-8")
    with pytest.raises(Refusal, match=f"bestiary.toml.*line 5.*{hint}"):
        own()


@pytest.mark.parametrize("slip", ["odds = False", 'odds = "loud"', 'odss = "off"', "odds: off"])
def test_a_slip_costs_one_setting_and_the_file_stays(home, slip):
    (path := home / "settings.toml").write_text(text := f'theme = "day"\n{slip}\nascii = true\n')
    settings = Settings.load()
    assert settings == Settings("day", "quiet", True) and f"{path}, line 2" in settings.slips
    settings.odds = "full"
    assert "line 2" in settings.keep() and path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_keeping_a_setting_keeps_the_comments(home, encoding):
    (path := home / "settings.toml").write_text('# For the café\nTheme = "day"\n', encoding)
    settings = Settings.load()
    settings.odds = "off"
    assert not settings.keep() and Settings.load() == Settings("day", "off")
    assert path.read_text("utf-8").startswith('# For the café\nTheme = "day"\n')


@pytest.mark.parametrize("at_table", [False, True])
@playing
async def test_the_app_names_the_slip(home, at_table):
    (home / "settings.toml").write_text('theme = "day"\nodds = False\n')
    game = Sultan("swordplay", *DUEL).on_disk(home / "t.json") if at_table else None
    async with player(game, (200, 40)) as sultan:
        seen = re.sub(r"[\s│]", "", await sultan.sees())  # A long path is wrapped.
        assert "settings.toml,line2" in seen and sultan.app.theme == "day"
        if at_table:
            await sultan.press("%")
            assert "only until you quit" in await sultan.sees()
