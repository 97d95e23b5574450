"""Fields that several forms ask."""

from djinn_rules.core.plan import Difficulty
from djinn_rules.core.table import Table
from djinn_rules.games import game_of, rules_of
from djinn_rules.solo import quests
from djinn_tui.ui.widgets.fields import Picker


def rule_fields(table: Table) -> list[Picker[str]]:
    """Each has the rule's name for its key, and for its value the word that a command takes."""
    now = rules_of(table)
    return [
        Picker(
            rule.label,
            rule.words,
            now[name],
            name=rule.words.__getitem__,
            hint=rule.about,
            key=name,
        )
        for name, rule in game_of(table).rules.items()
    ]


def fold_field(label: str, hint: str) -> Picker[bool]:
    """A row that shows or hides the rows under it."""
    return Picker(label, (False, True), name=lambda on: "open" if on else "folded", hint=hint)


def difficulty_field(now: Difficulty = "fair", tale: bool = False) -> Picker[Difficulty]:
    odds = ", ".join(f"{word} {chance:.0%}" for word, chance in quests.CHANCES.items())
    hint = "It sets how strong the foes are, and how hard the tests." if tale else ""
    return Picker("Difficulty", quests.CHANCES, now, hint=hint or f"You win about: {odds}.")
