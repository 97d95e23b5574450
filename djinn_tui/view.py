"""The JSON view. Its fields are public: add to them, and never rename or drop one."""

from typing import Any

from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.games import rules_of
from djinn_rules.swordplay.model import Fighter
from djinn_rules.table import Table


def _name(table: Table[Any], number: int | None) -> str | None:
    who = table.by_id.get(number)
    return who.name if who else None


def _character(table: Table[Any], who: Character | Fighter) -> dict[str, Any]:
    own = (
        ("hits", "wish_spent", "experience", "actions")
        if isinstance(who, Character)
        else ("scratches", "recovers_after_round", "weapon", "armour", "mounted", "hiding")
    )
    keys = (
        "name",
        "kind",
        "side",
        "status",
        "stats",
        *own,
        "limit",
        "hidden",
        "auto",
        "temperament",
    )
    return {key: getattr(who, key) for key in keys} | {
        "target": _name(table, who.target),
        "conditions": [
            {"name": held.name, "shifts": held.shifts, "ends_after_round": held.ends_after_round}
            for held in who.conditions
        ],
    }


def view(table: Table[Any], outcome: str | None = None) -> dict[str, Any]:
    djinn = table if isinstance(table, DjinnTable) else None
    return {
        "game": table.game,
        "story": table.story,
        "round": table.round,
        "turn": _name(table, djinn.turn) if djinn else None,
        "order": [who.name for who in djinn.order] if djinn else [],
        "pending": "fate" if table.fate_owed else None,
        "wish_token": _name(table, djinn.wish_token) if djinn else None,
        "outcome": outcome,
        "winner": table.winner,
        "characters": [_character(table, who) for who in table.characters],
        "rules": rules_of(table),
        "scene": table.scene,
        "countdowns": [
            {"name": timer.name, "ends_after_round": timer.ends_after_round}
            for timer in table.countdowns
        ],
        "prepared": [plan.name for plan in table.prepared],
    }
