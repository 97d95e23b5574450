"""The JSON views. Their fields are public: add to them, and never rename or drop one."""

from collections.abc import Sequence

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.plan import Prepared
from djinn_rules.core.play import Outcomes
from djinn_rules.core.table import Table
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import game_of, rules_of
from djinn_rules.odds.duel import Duel
from djinn_rules.odds.forecast import Forecast
from djinn_tui.text.games.views import view_of
from djinn_tui.text.panels.sagas import saga_view
from djinn_tui.text.panels.tales import tale_view


def _character(table: Table, who: Combatant) -> dict[str, object]:
    target = table.by_id.get(who.target)
    return {
        "name": who.name,
        "kind": who.kind,
        "side": who.side,
        "status": who.status,
        "stats": who.stats,
        **view_of(table).character_fields(table, who),
        "limit": who.limit,
        "hidden": who.hidden,
        "alias": who.alias or None,
        "auto": who.auto,
        "temperament": who.temperament,
        "about": who.about or None,
        "recurring": who.recurring,
        "target": target.name if target else None,
        "acted": table.has_acted(who),
        "bonus": {"amount": who.bonus.amount, "stat": who.bonus.stat} if who.bonus else None,
        "conditions": [
            {
                "name": held.name,
                "shifts": held.shifts,
                "ends_after_round": held.ends_after_round,
                "rounds_left": table.left_on(held),
            }
            for held in who.conditions
        ],
    }


def _cues(table: Table, plan: Prepared) -> dict[str, list[str]]:
    cues = [(who.name, cue) for who in table.everyone if (cue := plan.cue_for(who))]
    return {
        "enter": [name for name, cue in cues if cue.comes_on],
        "bench": [name for name, cue in cues if not cue.comes_on],
    }


def view(table: Table, outcome: str | Outcomes | None = None) -> dict[str, object]:
    return {
        "game": table.game,
        "story": table.story,
        "round": table.round,
        **view_of(table).table_fields(table),
        "pending": "fate" if table.defeated else None,
        "outcome": outcome if isinstance(outcome, str) else None,
        "outcomes": None if isinstance(outcome, str) else outcome,
        "winner": winner_of(table),
        "characters": [_character(table, who) for who in table.characters],
        "bench": [_character(table, who) for who in table.bench],
        "rules": rules_of(table),
        "scene": table.scene,
        "threads": list(table.threads),
        "people": list(table.people),
        "tale": tale_view(table),
        "saga": saga_view(table),
        "countdowns": [
            {
                "name": timer.name,
                "ends_after_round": timer.ends_after_round,
                "rounds_left": table.left_on(timer),
            }
            for timer in table.countdowns
        ],
        "prepared": [plan.name for plan in table.prepared],
        "cues": {plan.name: _cues(table, plan) for plan in table.prepared if plan.cues},
        "played": [plan.name for plan in table.prepared if plan.played],
    }


def duel_view(table: Table, who: Combatant, foe: Combatant, odds: Duel) -> dict[str, str | None]:
    fields = {"attack": game_of(table).tactics.attack_chance(table, who, foe), **odds._asdict()}
    return {key: None if value is None else str(value) for key, value in fields.items()}


def forecast_view(result: Forecast) -> dict[str, object]:
    def rounded(shares: dict[str, float]) -> dict[str, float]:
        return {name: round(share, 12) for name, share in shares.items()}

    return {
        "win": rounded(result.win),
        "stalemate": round(result.stalemate, 12) or 0,
        "rounds": None if result.rounds is None else round(result.rounds, 10),
        "exact": not result.margin,
        "margin": result.margin,
        "difficulty": result.difficulty,
        "down": rounded(result.down),
        "slain": rounded(result.slain),
    }


def amended_view(facts: Sequence[Fact]) -> dict[str, list[str]]:
    """The later steps that an amendment left out, and those that it rolled more dice for."""
    notices = [fact for fact in facts if fact.event == "amended"]
    lists = {key: [f.text for f in notices if f.outcome == key] for key in ("skipped", "rolled")}
    return lists if notices else {}
