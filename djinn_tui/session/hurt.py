"""Which hero was just hurt, since that is who says "I run" or "I yield"."""

from collections.abc import Iterable

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_saves.format.history import Step


def _is_a_persons_move(table: Table, fact: Fact) -> bool:
    who = table.by_id.get(fact.who_id)
    return fact.meaning.move and who is not None and not who.auto


def just_hurt(table: Table, steps: Iterable[Step]) -> Combatant | None:
    """The last player's hero to be hurt in `steps`, which are newest first, who still fights.

    It looks back past notes, new rounds and the app's moves, as far as a person's last move.
    """
    harm = game_of(table).harm
    fighting = (who for who in table.characters if who.status == "fighting")
    heroes = {who.id: who for who in fighting if who.is_hero and not who.auto}
    for step in steps if table.running else ():
        for fact in reversed(step.facts):
            if fact.meaning.begins_fight:
                return None
            if fact.meaning.consequence and fact.meaning.changes == harm and fact.who_id in heroes:
                return heroes[fact.who_id]
        if any(_is_a_persons_move(table, fact) for fact in step.facts):
            break
    return None
