"""Every deed that a character can do at this moment."""

from collections.abc import Iterator

from djinn_rules.core.play import Move
from djinn_rules.djinn import stunts, tactics, wishes
from djinn_rules.djinn.model import Character, DjinnTable


def open_to(table: DjinnTable, who: Character, foe: Character | None) -> Iterator[Move[Character]]:
    """The commonest first. Those with a target are aimed at `foe`, or else at the usual one."""
    if table.benched(who):
        return
    has_turn = table.turn == who.id
    if foe is None or foe.id == who.id or foe.status != "fighting" or table.benched(foe):
        foe = tactics.aim(table, who) or tactics.aim(table, who, free=True)
    if has_turn and foe:
        best, *_, dialogue = stunts.ideas(table, who, foe)
        yield Move("attack", who, foe)
        yield Move("stunt", who, foe, best.title, stunt=best.stunt)
        yield Move("stunt", who, foe, dialogue.title, stunt=dialogue.stunt)
    if table.running and who.status in ("away", "yielded"):
        yield Move("return", who)
    wishes_freely = not table.running or (table.rules.wish_time == "any" and who.status != "out")
    if table.has_wish(who) and (has_turn or wishes_freely):
        for sort in wishes.SORTS:
            yield Move("wish", who, detail=sort)
    if has_turn:
        yield Move("flee", who)
        yield Move("pass", who)
        yield Move("yield", who)
