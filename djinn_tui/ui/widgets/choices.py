"""Fields that several forms ask."""

from djinn_rules.core.table import Difficulty, Table
from djinn_rules.core.values import choices
from djinn_rules.games import game_of, rules_of
from djinn_rules.solo import quests
from djinn_tui.ui.widgets.fields import Choice


def rule_fields(table: Table) -> list[Choice[str]]:
    now = rules_of(table)
    return [
        Choice(name.capitalize(), choices(type(table.rules), name), now[name], hint=meaning)
        for name, meaning in game_of(table).rules.items()
    ]


def difficulty_field(now: Difficulty = "fair") -> Choice[Difficulty]:
    odds = ", ".join(f"{word} {chance:.0%}" for word, chance in quests.CHANCES.items())
    return Choice("Difficulty", quests.CHANCES, now, hint=f"You win about: {odds}.")
