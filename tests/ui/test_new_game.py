"""New game, and the table rules that build its fields."""

import pytest
from attrs import evolve, frozen

from djinn_rules.core.table import TableRules
from djinn_rules.core.table_rules import declared_in, rule
from djinn_rules.games import GAMES, rules_of, with_rules
from djinn_tui.ui.widgets.choices import rule_fields
from tests.keyboard import player, playing


@pytest.mark.parametrize(("keys", "asked"), [((), {"under"}), (("<right>",), set())])
@playing
async def test_only_under_is_asked_before_the_first_fight(keys, asked):
    async with player() as sultan:
        await sultan.press("n", *keys)
        screen = await sultan.sees()
        every = (each for game in GAMES.values() for each in game.rules.values())
        assert {each.name for each in every if each.label in screen} == asked


@playing
async def test_a_folded_rule_can_be_chosen_and_holds_once_it_is_folded_again():
    async with player() as sultan:
        await sultan.press("n", "<right>", "<up>", " ", "<down>", "<down>", "<right>")
        assert "is rolled again" in await sultan.sees()
        await sultan.press("<up>", "<up>", " ", "<enter>")
        assert sultan.table.rules.ties == "reroll"


@playing
async def test_a_rule_of_any_type_builds_its_own_field_and_flag(monkeypatch):
    @frozen
    class Rules(TableRules):
        mercy: bool = rule("Mercy", {True: "is shown", False: "is not"}, "")
        quiet_rounds: int = rule("Recovery takes", {6: "six rounds", 3: "three"}, "")

    game = evolve(GAMES["swordplay"], rules=declared_in(Rules))
    monkeypatch.setitem(GAMES, game.name, game)
    assert [each.flag for each in game.rules.values()] == ["mercy=yes|no", "quiet-rounds=6|3"]
    table = game.table(rules=Rules())
    table = with_rules(table, {field.key: field.options[1] for field in rule_fields(table)})
    assert table.rules == Rules(mercy=False, quiet_rounds=3)
    assert rules_of(table) == {"mercy": "no", "quiet-rounds": "3"}
