"""What a fighter does when left to the app, and what Space offers a player."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.play import Move, Play
from djinn_rules.core.spell import Spell, SpellEffect
from djinn_rules.core.table import HEROES
from djinn_rules.core.verdict import winner_of
from djinn_rules.swordplay import blows, chances, rounds, scratches, sorcery
from djinn_rules.swordplay.model import Fighter, SwordTable

FATE_BY_TEMPERAMENT = {
    "bold": ("disarm", "is bold, and sees no glory in killing"),
    "wary": ("wound", "is wary, and wants no second bout"),
    "craven": ("wound", "is craven, and fears both a rematch and a feud"),
    "impious": ("slay", "is impious, and knows no mercy"),
}
CHASES = {"bold": "is bold, and gives chase", "impious": "is impious, and hunts the hurt"}


class BestBlow(NamedTuple):
    """The chances of giving and of taking a scratch, by steel or else by `spell`."""

    gives: Fraction
    takes: Fraction
    spell: Spell | None


class Appeal(NamedTuple):
    """Ranks targets, lowest first: one in plain sight who is easy to scratch."""

    hopeless: bool
    hidden: bool
    difficulty: float

    @property
    def tier(self) -> tuple[bool, bool]:
        """Fighters spread out over the foes of the best tier."""
        return self.hopeless, self.hidden


def _known(table: SwordTable, who: Fighter, effect: SpellEffect) -> Spell | None:
    usable = (s for s in who.spells if s.effect == effect and sorcery.can_cast(who, s))
    return next(usable, None) if table.battle else None


def best_blow(table: SwordTable, who: Fighter, foe: Fighter) -> BestBlow:
    """Steel, or a spell that can be cast every round if that is likelier to scratch."""
    steel = chances.blow(table, who, foe)
    bolt = _known(table, who, "scratch") if who.spells else None
    if bolt and not bolt.once and not bolt.friendly:
        magic = chances.spell(table, who, bolt, foe)
        if magic.gives > steel.gives:
            return BestBlow(magic.gives, magic.takes, bolt)
    return BestBlow(steel.gives, steel.takes, None)


def appeal(gives: float, foe: Fighter) -> Appeal:
    return Appeal(hopeless=not gives, hidden=foe.hidden, difficulty=-gives)


def pick(
    me: int, ranked: Sequence[int], targets: Mapping[int, int | None], shooting: bool = False
) -> int:
    """Answer an attacker, or else spread out: take the best of those with fewest upon them."""
    if not shooting:
        for foe in ranked:
            if targets[foe] == me:
                return foe
    return min(ranked, key=list(targets.values()).count)


def _remembered(table: SwordTable, who: Fighter) -> Fighter | None:
    held = table.by_id.get(who.target)
    return held if held and blows.in_reach(held) else None


def aim(table: SwordTable, who: Fighter) -> Fighter | None:
    """The remembered target, or else the best."""
    return _remembered(table, who) or _best_target(table, who, sees_all=False)


def _suggested(table: SwordTable, who: Fighter, sees_all: bool) -> Fighter | None:
    """The same, but a target who cannot be scratched now gives way to one who can."""

    def has_a_chance(foe: Fighter | None) -> bool:
        return bool(foe and table.scratchable(foe) and best_blow(table, who, foe).gives)

    held = _remembered(table, who)
    if has_a_chance(held):
        return held
    best = _best_target(table, who, sees_all)
    return best if held is None or has_a_chance(best) else held


def _best_target(table: SwordTable, who: Fighter, sees_all: bool) -> Fighter | None:
    foes = [c for c in table.characters if c.side != who.side and c.status == "fighting"]
    appeals = {
        foe.id: appeal(float(best_blow(table, who, foe).gives), foe)
        for foe in foes
        if not foe.hiding and (sees_all or not foe.hidden)
    }
    if not appeals:
        return None
    ranked = sorted(appeals, key=appeals.__getitem__)
    best = min(appeals.values())
    ranked = [foe for foe in ranked if appeals[foe].tier == best.tier]
    ranked = [foe for foe in ranked if table.scratchable(table.by_id[foe])] or ranked
    targets = {c.id: c.target for c in table.characters}
    return table.by_id[pick(who.id, ranked, targets, table.shoots(who))]


def upcoming(table: SwordTable, everyone: bool = False) -> Move[Fighter]:
    """The next move. With `everyone`, the app decides for the players' fighters too."""
    if loser := table.defeated:
        victor = table.by_id.get(table.victor)
        fate, why = FATE_BY_TEMPERAMENT[victor.temperament if victor else "bold"]
        if loser.kind in ("army", "ship"):  # The reasons speak of killing, and of a second bout.
            why = ""
        return Move("fate", victor, loser, fate, why, in_character=True)
    # Escapes and surrenders come first, since a mutual exchange would use up the attack.
    for who in table.characters:
        if who.fleeing and not table.spent(who):
            return Move("flee", who)
        free = who.auto or everyone
        if (free or table.self_played) and (move := _return(table, who)):
            return move
        if free and (move := _by_temperament(table, who)):
            return move
    # So do casters, for the same reason. But one who has just sneaked up strikes at once.
    for who in sorted(table.characters, key=lambda who: (not who.opening, not who.spells)):
        free = who.auto or everyone
        hiding = who.hiding and not table.self_played  # There, fighting on means coming out.
        lying_low = (who.hidden or hiding) and who.target is None and not free
        if not lying_low and (move := out_of_turn(table, who, free)):
            return move
    return Move("next", live=False)


def out_of_turn(table: SwordTable, who: Fighter, free: bool = False) -> Move[Fighter] | None:
    """The attack that `who` would make now, if they have one."""
    if who.status != "fighting" or table.spent(who) or table.benched(who):
        return None
    foe = _suggested(table, who, sees_all=free)
    if may_chase(table, who, free) and (chase := _give_chase(table, who, foe, free)):
        return chase
    if foe is None:
        return _merciless(table, who) if free else None
    why = "" if who.target == foe.id else _reason(table, who, foe)
    bolt = best_blow(table, who, foe).spell
    if bolt and table.scratchable(foe):
        return Move("cast", who, foe, bolt.name, why)
    if bolt or not _dice_matter(table, who, foe):
        return Move("harry", who, foe, why=why, live=False)
    return Move("attack", who, foe, why=why)


def _dice_matter(table: SwordTable, who: Fighter, foe: Fighter) -> bool:
    """Whether to roll. A blow that only a bonus makes hopeless is rolled, to be rid of it."""
    if any(chances.attack(table, who, foe)):
        return True
    return any(chances.attack(table, who.without_bonus(), foe.without_bonus()))


def may_chase(table: SwordTable, who: Fighter, free: bool) -> bool:
    """The app's fighters go by temperament. A solo hero who fights on goes after any runner."""
    willing = who.temperament in CHASES if free else table.self_played and who.side == HEROES
    return willing and table.battle


def _shaken_off(table: SwordTable, runner: Fighter) -> bool:
    """With a clock on their side, the foes chase a hero for one round and then let time work."""
    return bool(table.deadline) and runner.side == HEROES and table.round > runner.fled_in + 1


def _give_chase(
    table: SwordTable, who: Fighter, foe: Fighter | None, free: bool
) -> Move[Fighter] | None:
    """The bold chase when there is nobody else to fight, and the impious whenever they are free."""
    if foe is None or (free and who.temperament == "impious" and who.target is None):
        for runner in table.characters:
            hurt = runner.side != who.side and runner.scratches and not _shaken_off(table, runner)
            if hurt and blows.can_be_chased(table, runner) and chances.chase(table, who, runner):
                why = CHASES.get(who.temperament, "")
                return Move("chase", who, runner, why=why, in_character=True)
    return None


def attack_chance(table: SwordTable, who: Fighter, foe: Fighter) -> Fraction:
    """The chance that the next attack that `who` can make gives a scratch."""
    if not blows.when_free(table, who).scratchable(foe):
        return chances.NEVER
    return best_blow(table, who, foe).gives


def waiting(table: SwordTable) -> bool:
    """Whether time alone will change something, timers apart."""
    return rounds.recovering(table)


def perform(play: Play[SwordTable], move: Move[Fighter]) -> None:
    def retreating(who: Fighter) -> Fighter:
        return play.put(evolve(who, retreated_in=play.table.round))

    match move.verb, move.who, move.whom:
        case "attack", Fighter() as who, Fighter() as foe:
            blows.attack(play, who, foe)
        case "harry", Fighter() as who, Fighter() as foe:
            blows.harry(play, who, foe)
        case "chase", Fighter() as who, Fighter() as runner:
            blows.chase(play, who, runner)
        case "cast", Fighter() as who, Fighter() as target:
            spell = roster.find(who.spells, move.detail)
            sorcery.cast(play, retreating(who) if spell.effect == "veil" else who, spell, target)
        case "flee", Fighter() as who, _:
            blows.flee(play, retreating(who))
        case "yield", Fighter() as who, _:
            blows.give_up(play, retreating(who))
        case "return", Fighter() as who, _:
            roster.come_back(play, who)
        case "fate", _, _:
            scratches.choose_fate(play, move.detail)
        case "next", _, _:
            rounds.advance(play, warn=False)
        case _:
            raise move.impossible()


def _reason(table: SwordTable, who: Fighter, foe: Fighter) -> str:
    if table.shoots(who):
        return "keeps a distance, and shoots at {whom}"
    if foe.target == who.id:
        return "answers {whom}"
    if any(c.target == foe.id for c in table.characters):
        return "gangs up on {whom}"
    return "takes on {whom}, whom nobody has engaged"


def _merciless(table: SwordTable, who: Fighter) -> Move[Fighter] | None:
    yielded = [c for c in table.characters if c.side != who.side and c.status == "yielded"]
    if who.temperament == "impious" and yielded and table.battle:
        return Move(
            "attack", who, yielded[0], why="is impious, and refuses mercy", in_character=True
        )
    return None


def _return(table: SwordTable, who: Fighter) -> Move[Fighter] | None:
    ready = who.status == "away" and not who.scratches and not table.spent(who)
    return Move("return", who, why="has recovered, and comes back") if ready else None


def saving_spells(table: SwordTable, who: Fighter) -> tuple[Spell | None, Spell | None]:
    """What the wary would cast on themselves: one that mends, and one that veils."""
    mend, veil = _known(table, who, "mend"), _known(table, who, "veil")
    return (
        mend if mend and mend.friendly and mend.once else None,
        veil if veil and veil.friendly else None,
    )


def _by_temperament(table: SwordTable, who: Fighter) -> Move[Fighter] | None:
    on_the_brink = who.scratches >= max(1, who.limit - 1) and not table.armoured(who)
    if who.status != "fighting" or not on_the_brink or winner_of(table):
        return None
    if who.temperament == "craven" and not who.retreated_in:
        return Move("yield", who, why="is close to defeat, and has had enough", in_character=True)
    if who.temperament != "wary" or table.spent(who) or not table.battle:
        return None
    mend, veil = saving_spells(table, who)
    if mend:
        return Move("cast", who, who, mend.name, "is wary, and tends that scratch")
    if who.retreated_in:
        return None
    if veil:
        return Move("cast", who, who, veil.name, "is wary, and would vanish to recover")
    return Move("flee", who, why="is wary, and runs to recover", in_character=True)
