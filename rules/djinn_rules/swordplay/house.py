"""Horseback, weak spots and stealth (H1, H2, H4): house rules made of contests."""

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.events import Event
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Stat
from djinn_rules.swordplay import blows, rolls
from djinn_rules.swordplay.model import Fighter, SwordTable

# What each feat rolls against the other's Wisdom.
FEATS: dict[str, Stat] = {"study": "wisdom", "hide": "grace", "sneak": "grace", "lie": "bearing"}


def _attempt(play: Play[SwordTable], feat: Event, who: Fighter, foe: Fighter) -> bool:
    roster.need_two(who, foe)
    rolls.need_alive(who, foe)
    margin, thrown = rolls.contest(play, who, FEATS[feat], foe, "wisdom")
    play.outcome = rolls.verdict(margin)
    play.say(feat, who, foe, outcome="success" if margin > 0 else "failure", rolls=thrown)
    return margin > 0


def sharpest_foe(table: SwordTable, who: Fighter) -> Fighter | None:
    """The wisest foe in sight. One who is hidden would give themselves away by taking part."""
    others = (c for c in table.characters if c.side != who.side and c.status == "fighting")
    foes = (foe for foe in others if not foe.hidden)
    return max(
        foes, key=lambda foe: rolls.added(table, foe.without_bonus(), "wisdom"), default=None
    )


def assailant(table: SwordTable, who: Fighter) -> Fighter | None:
    """A foe who is upon `who`, and leaves them no time to mount or to study (H1, H2)."""
    upon = (c for c in table.characters if c.target == who.id and not table.shoots(c))
    return next((foe for foe in upon if not foe.hidden), None) if table.running else None


def _need_a_free_moment(table: SwordTable, who: Fighter, deed: str) -> None:
    if foe := assailant(table, who):
        raise Refusal(f"{who.name} has no time to {deed} while {foe.name} is upon them.")


def mount(play: Play[SwordTable], who: Fighter) -> None:
    rolls.need_alive(who)
    if who.mounted:
        raise Refusal(f"{who.name} is already on horseback.")
    if play.table.running:
        blows.need_attack(play, who)
        _need_a_free_moment(play.table, who, "mount")
        blows.spend_attack(play, who)
    play.say("mount", play.put(evolve(play.now(who), mounted=True)))


def dismount(play: Play[SwordTable], who: Fighter) -> None:
    if not who.mounted:
        raise Refusal(f"{who.name} is already on foot.")
    play.say("dismount", play.put(evolve(play.now(who), mounted=False)))


def study(play: Play[SwordTable], who: Fighter, monster: Fighter) -> None:
    blows.need_attack(play, who)
    if monster.kind != "monster":
        raise Refusal(f"Only a monster has a weak spot, and {monster.name} is a {monster.kind}.")
    if monster.id in who.weak_spots:
        raise Refusal(f"{who.name} already knows {monster.name}'s weak spot.")
    _need_a_free_moment(play.table, who, "look for a weak spot")
    blows.spend_attack(play, who)
    if _attempt(play, "study", who, monster):
        play.put(evolve(play.now(who), weak_spots=(*who.weak_spots, monster.id)))


def hide(play: Play[SwordTable], who: Fighter, watcher: Fighter) -> None:
    blows.need_fighting(who)
    if who.hiding:
        raise Refusal(f"{who.name} is already in hiding.")
    if play.table.running:
        blows.need_attack(play, who)
        blows.spend_attack(play, who)
    if _attempt(play, "hide", who, watcher):
        roster.drop_targets(play, who)
        play.put(evolve(play.now(who), hiding=True))


def sneak(play: Play[SwordTable], who: Fighter, foe: Fighter) -> None:
    """Try for an unanswered attack. Failure costs this round's."""
    blows.need_attack(play, who)
    blows.need_reach(who, foe)
    if _attempt(play, "sneak", who, foe):
        play.put(evolve(play.now(who), opening=foe.id, target=foe.id))
    else:
        blows.spend_attack(play, play.put(evolve(play.now(who), hiding=False)))


def lie(play: Play[SwordTable], who: Fighter, listener: Fighter) -> None:
    _attempt(play, "lie", who, listener)
