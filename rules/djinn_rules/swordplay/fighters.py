"""Making, equipping and correcting fighters (S1, S16, S19)."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from attrs import evolve

from djinn_rules import roster, timers
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import rolls, scratches
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import (
    RANKS,
    RECOVERING,
    RECOVERY,
    STATS,
    TOP,
    Fighter,
    Spell,
    SwordTable,
)
from djinn_rules.values import NAME, Between, fold, read_fields, read_word

STATE_KEYS = ("scratches", "status")
RANK_NUMBERS = {word.lower(): str(number) for number, word in enumerate(RANKS, 1)}

Grimoire = Callable[[str], Spell]


def keys_of(kind: str) -> tuple[str, ...]:
    own = ("limit",) if KINDS[kind].own_limit else ()
    return (*STATS, "weapon", "armour", *own, "mounted", "spells", *roster.COMMON_KEYS)


def _read(
    kind: str, values: Mapping[str, str], more: tuple[str, ...], grimoire: Grimoire
) -> dict[str, Any]:
    own = KINDS[kind]
    if "limit" in values and not own.own_limit:
        raise Refusal(f"Only a monster has its own limit. Leave it out for a {kind}.", "limit")
    plain: dict[str, str] = {}
    for typed, text in values.items():
        key = own.aliases.get(typed) or own.stand_ins.get(typed, typed)
        text = RANK_NUMBERS.get(fold(text), text) if key in STATS else text
        if plain.setdefault(key, text) != text:
            raise Refusal(f"For this {kind}, {typed} is its {key}. Give only one of them.", typed)
    names = plain.pop("spells", None)
    fields = read_fields(Fighter, plain, keys_of(kind) + more)
    if names is not None:
        named = [name for name in map(fold, names.split(",")) if name not in ("", "none")]
        fields["spells"] = tuple(grimoire(name) for name in dict.fromkeys(named))
    return fields


def create(
    name: str, kind: str, values: Mapping[str, str], grimoire: Grimoire, state: bool = False
) -> Fighter:
    """A fighter within the ranges. `state` also admits what play has done to them."""
    kind = read_word(kind, KINDS, "kind")
    fields: dict[str, Any] = {"kind": kind, "side": KINDS[kind].side, "limit": KINDS[kind].limit}
    fields |= _read(kind, values, STATE_KEYS if state else (), grimoire)
    return Fighter(id=0, name=NAME.check(name.strip(), "name"), **fields)


def warnings(table: SwordTable, who: Fighter) -> list[str]:
    found = []
    if KINDS[who.kind].human and TOP in who.stats.values():
        found.append("Humans stop at 6 (Heroic), and 7 is Fantastic.")
    if who.weapon == "bow" and who.stats["skill"] > rolls.BOW_CAP:
        found.append(f"With a bow in hand, Skill counts as {rolls.BOW_CAP}.")
    return found


def random_stats(kind: str, rng: Random) -> dict[str, int]:
    low, high = (3, 5) if kind in ("hero", "monster") else (2, 4)
    fighting = {stat: rng.randint(low, high) for stat in STATS[:3]}
    return fighting | {stat: rng.randint(1 + (stat != "sorcery"), high - 1) for stat in STATS[3:]}


def rested(who: Fighter) -> Fighter:
    """S19: only death, wounds and damaged armour outlast an encounter."""
    return evolve(
        who,
        status=who.status if who.status in ("slain", "wounded") else "fighting",
        scratches=0,
        recovers_after_round=None,
        target=None,
        attacked_in=0,
        scratched_in=0,
        fleeing=False,
        hiding=False,
        opening=None,
        weak_spots=(),
        spells_spent=(),
        retreated_in=0,
        conditions=timers.outlasting(who, "story", "lifted"),
    )


def _timed(table: SwordTable, who: Fighter) -> int | None:
    """The recovery count that fits the fighter's scratches and status."""
    if not who.scratches or who.status not in RECOVERING:
        return None
    latest = table.round + RECOVERY
    return min(who.recovers_after_round or latest, latest)


def join(play: Play[SwordTable], who: Fighter, always_number: bool = False) -> None:
    roster.seat(play, evolve(who, recovers_after_round=_timed(play.table, who)), always_number)


def correct(
    play: Play[SwordTable], who: Fighter, values: Mapping[str, str], grimoire: Grimoire
) -> None:
    fields = _read(who.kind, values, ("name", *STATE_KEYS), grimoire)
    if "scratches" in fields:
        most = max(who.scratches, fields.get("limit", who.limit) + 1)
        Between(0, most).check(fields["scratches"], "scratches")
    if fields.get("status") == "defeated":
        play.need_encounter()
    after = roster.correct(play, who, fields, fields)
    if after.scratches > who.scratches:
        after = play.change(after, recovers_after_round=None)
    elif after.scratches < who.scratches:
        after = play.change(after, scratched_in=0)
    if after.status not in (who.status, "fighting"):
        after = scratches.leave(play, after, after.status)
    play.change(after, recovers_after_round=_timed(play.table, after))


def equip(play: Play[SwordTable], who: Fighter, values: Mapping[str, str]) -> None:
    rolls.need_alive(who)
    fields = read_fields(Fighter, values, ("weapon", "armour"))
    if not fields:
        raise Refusal("Say what to change, such as weapon=bow or armour=none.")
    if fields.get("armour", "none") not in ("none", who.armour):
        _need_peace(play, "Putting armour on")
    play.change(who, **fields)
    play.say("equip", who, text=", ".join(f"{key} {value}" for key, value in fields.items()))


def repair(play: Play[SwordTable], who: Fighter) -> None:
    _need_peace(play, "Repairing armour")
    if who.armour != "damaged":
        raise Refusal(f"{who.name} has no damaged armour to repair.")
    play.say("repair", play.change(who, armour="sound"))


def heal(play: Play[SwordTable], who: Fighter) -> None:
    _need_peace(play, "Healing")
    rolls.need_alive(who)
    if who.status != "wounded":
        raise Refusal(f"{who.name} is not wounded.")
    play.say("heal", play.change(who, status="fighting", scratches=0))


def _need_peace(play: Play[SwordTable], deed: str) -> None:
    if play.table.running:
        raise Refusal(f"{deed} waits until the encounter ends. Overrule that with set.")


def mended(table: SwordTable) -> SwordTable:
    """Bring into line what follows from a hand edit. A sound table is returned as it is."""
    play = Play(table)
    for who in table.characters:
        play.change(who, recovers_after_round=_timed(table, who))
    if table.victor is not None and table.victor not in table.by_id:
        play.update(victor=None)
    return play.table
