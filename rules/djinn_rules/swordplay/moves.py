"""Every deed that a fighter can do at this moment."""

from collections.abc import Iterator

from djinn_rules.core.combatant import UNBEATEN
from djinn_rules.core.play import Move
from djinn_rules.core.spell import Spell
from djinn_rules.swordplay import blows, house, sorcery, stunts, tactics
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Fighter, SwordTable

Moves = Iterator[Move[Fighter]]


def open_to(table: SwordTable, who: Fighter, foe: Fighter | None) -> Moves:
    """The commonest first. Those with a target are aimed at `foe`, or else at the usual one."""
    if table.defeated or table.benched(who) or who.status not in UNBEATEN:
        return
    if foe is None or foe.id == who.id or not blows.in_reach(foe) or table.benched(foe):
        foe = _usual_foe(table, who)
    if table.is_up(who):
        yield from _with_an_attack(table, who, foe)
    yield from _leaving_or_returning(table, who)
    yield from _by_house_rules(table, who, foe)


def _usual_foe(table: SwordTable, who: Fighter) -> Fighter | None:
    """With nobody else to aim at, it is one who has yielded or whom the players cannot see."""
    in_reach = (c for c in table.characters if c.side != who.side and blows.in_reach(c))
    return tactics.aim(table, who) or next(in_reach, None)


def _with_an_attack(table: SwordTable, who: Fighter, foe: Fighter | None) -> Moves:
    if foe:
        yield Move("shoot" if table.shoots(who) else "attack", who, foe)
    for spell in who.spells:
        if sorcery.can_cast(who, spell) and (target := _target_of(spell, table, who, foe)):
            yield Move("cast", who, target, spell.name)
    if foe:
        best, *_, dialogue = stunts.ideas(table, who, foe)
        yield Move("stunt", who, foe, best.title, stunt=best.stunt)
        yield Move("stunt", who, foe, dialogue.title, stunt=dialogue.stunt)
    for runner in table.characters:
        if runner.side != who.side and blows.can_be_chased(table, runner):
            yield Move("chase", who, runner)
    yield Move("pass", who)


def _target_of(
    spell: Spell, table: SwordTable, who: Fighter, foe: Fighter | None
) -> Fighter | None:
    """A friendly spell is for the caster, unless it mends and only an ally is scratched."""
    friends = [who, *(c for c in table.characters if c.side == who.side and c.status in UNBEATEN)]
    foes = [foe] if foe else []
    targets = friends if spell.friendly else foes
    return next((each for each in targets if each.scratches or spell.effect != "mend"), None)


def _leaving_or_returning(table: SwordTable, who: Fighter) -> Moves:
    if not table.running:
        return
    if who.status != "fighting":
        yield Move("return", who)
    if who.status != "away" and not table.spent(who):
        yield Move("flee", who)
    elif who.status == "fighting" and not who.fleeing:
        yield Move("flee", who, detail="later")
    if who.status != "yielded":
        yield Move("yield", who)


def _by_house_rules(table: SwordTable, who: Fighter, foe: Fighter | None) -> Moves:
    if who.status != "fighting":
        return
    has_time = table.is_up(who) or not table.running
    free = house.assailant(table, who) is None
    if foe and table.is_up(who):
        if who.opening != foe.id:
            yield Move("sneak", who, foe)
        if free and foe.kind == "monster" and foe.id not in who.weak_spots:
            yield Move("study", who, foe)
    if has_time and not who.hiding and (watcher := house.sharpest_foe(table, who)):
        yield Move("hide", who, watcher)
    if foe:
        yield Move("lie", who, foe)
    if who.mounted:
        yield Move("dismount", who)
    elif has_time and free and KINDS[who.kind].human:
        yield Move("mount", who)
