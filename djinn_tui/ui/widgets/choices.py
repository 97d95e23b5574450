"""Fields that several forms ask."""

from djinn_rules.core.table import Difficulty, Table
from djinn_rules.core.values import choices
from djinn_rules.games import game_of, rules_of
from djinn_rules.solo import quests
from djinn_tui.ui.widgets.fields import Picker


def rule_fields(table: Table) -> list[Picker[str]]:
    now = rules_of(table)
    return [
        Picker(name.capitalize(), choices(type(table.rules), name), now[name], hint=meaning)
        for name, meaning in game_of(table).rules.items()
    ]


def difficulty_field(now: Difficulty = "fair", tale: bool = False) -> Picker[Difficulty]:
    odds = ", ".join(f"{word} {chance:.0%}" for word, chance in quests.CHANCES.items())
    hint = "It sets how strong the foes are, and how hard the tests." if tale else ""
    return Picker("Difficulty", quests.CHANCES, now, hint=hint or f"You win about: {odds}.")
