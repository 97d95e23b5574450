"""Making, equipping and correcting fighters (S1, S16, S19)."""

import re
from collections.abc import Iterator, Mapping
from random import Random

from attrs import evolve

from djinn_rules.core import roster, timers
from djinn_rules.core.combatant import UNBEATEN
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.spell import Grimoire
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import (
    NAME,
    Between,
    Fields,
    Stat,
    fold,
    read_fields,
    read_word,
    with_fields,
)
from djinn_rules.swordplay import budget, rolls, scratches
from djinn_rules.swordplay.kinds import KINDS, KindName
from djinn_rules.swordplay.model import RANKS, RECOVERY, STATS, TOP, Fighter, SwordTable

STATE_KEYS = ("scratches", "status")
RANK_NUMBERS = {word.lower(): str(number) for number, word in enumerate(RANKS, 1)}


def keys_of(kind: str) -> tuple[str, ...]:
    own = ("limit",) if KINDS[read_word(kind, KINDS, "kind")].own_limit else ()
    return (*STATS, "weapon", "armour", *own, "mounted", "spells", *roster.COMMON_KEYS)


def state_of(kind: str) -> tuple[str, ...]:
    return STATE_KEYS


def off_budget(who: Fighter) -> str:
    return ""  # There is no budget (S1).


def solo_stats(rng: Random) -> dict[Stat, int]:
    while not budget.well_spent(stats := random_stats("hero", rng)):
        pass
    return stats


def solo_terms() -> str:
    return budget.TERMS


def solo_points_left(who: Fighter) -> int:
    return budget.points_left(who)


def _as_number(text: str) -> str:
    """A rank as its number, whether it is written Modest or Modest (3)."""
    words = re.findall(r"[^\s()\[\]/=:]+", fold(text))
    numbers = {RANK_NUMBERS.get(word, word) for word in words}
    return numbers.pop() if len(numbers) == 1 and RANK_NUMBERS.keys() & words else text


def _read(
    kind: KindName, values: Mapping[str, str], more: tuple[str, ...], grimoire: Grimoire
) -> Fields:
    own = KINDS[kind]
    if "limit" in values and not own.own_limit:
        raise Refusal(f"Only a monster has its own limit. Leave it out for a {kind}.", "limit")
    plain: dict[str, str] = {}
    for typed, text in values.items():
        key: str = own.aliases.get(typed) or own.stand_ins.get(typed) or typed
        text = _as_number(text) if key in STATS else text
        if plain.setdefault(key, text) != text:
            raise Refusal(f"For this {kind}, {typed} is its {key}. Give only one of them.", typed)
    names = plain.pop("spells", None)
    fields = read_fields(Fighter, plain, keys_of(kind) + roster.PRIVATE_KEYS + more)
    if names is not None:
        named = [name for name in map(fold, names.split(",")) if name not in ("", "none")]
        fields["spells"] = tuple(grimoire(name) for name in dict.fromkeys(named))
    return fields


def create(
    name: str, kind: str, values: Mapping[str, str], grimoire: Grimoire, state: bool = False
) -> Fighter:
    """A fighter within the ranges. `state` also admits what play has done to them."""
    kind = read_word(kind, KINDS, "kind")
    fields, own = _read(kind, values, STATE_KEYS if state else (), grimoire), KINDS[kind]
    name = NAME.check(name.strip(), "name")
    return with_fields(Fighter(id=0, name=name, kind=kind, side=own.side, limit=own.limit), fields)


def likely_kind(cells: Mapping[str, str]) -> str:
    """The kind of a fighter in a roster that names none."""
    if cells.get("limit", "2") != "2":
        return "monster"
    return "hero" if fold(cells.get("side", HEROES)) == HEROES else "foe"


def warnings(table: SwordTable, who: Fighter) -> list[str]:
    found = []
    if KINDS[who.kind].human and TOP in who.stats.values():
        found.append("Humans stop at 6 (Heroic), and 7 is Fantastic.")
    if who.weapon == "bow" and who.stats["skill"] > rolls.BOW_CAP:
        found.append(f"With a bow in hand, Skill counts as {rolls.BOW_CAP}.")
    return found


def random_stats(kind: str, rng: Random) -> dict[Stat, int]:
    low, high = (3, 5) if kind in ("hero", "monster") else (2, 4)
    stats: dict[Stat, int] = {}
    for stat in ("strength", "skill", "grace"):
        stats[stat] = rng.randint(low, high)
    stats["wisdom"] = rng.randint(2, high - 1)
    stats["bearing"] = rng.randint(2, high - 1)
    stats["sorcery"] = rng.randint(1, high - 1)
    return stats


def rested(who: Fighter) -> Fighter:
    """The fighter once an encounter has ended. Death, wounds and damage outlast it (S19)."""
    return evolve(
        who,
        status=who.status if who.status in ("slain", "wounded") else "fighting",
        scratches=0,
        recovers_after_round=None,
        target=None,
        attacked_in=0,
        scratched_in=0,
        fled_in=0,
        fleeing=False,
        hiding=False,
        opening=None,
        weak_spots=(),
        spells_spent=(),
        retreated_in=0,
        tricks=0,
        bonus=None,
        conditions=timers.outlasting(who, "story", "lifted"),
    )


def fresh(who: Fighter) -> Fighter:
    """Another like `who`, with no past."""
    return evolve(rested(who), benched=False, status="fighting")


def recovery_due(table: SwordTable, who: Fighter) -> int | None:
    """The recovery count that fits the fighter's scratches and status."""
    if not who.scratches or who.status not in UNBEATEN:
        return None
    latest = table.round + RECOVERY
    return min(who.recovers_after_round or latest, latest)


def correct(
    play: Play[SwordTable], who: Fighter, values: Mapping[str, str], grimoire: Grimoire
) -> None:
    kind = read_word(values.get("kind", who.kind), KINDS, "kind")
    fields = _read(kind, values, ("name", "kind", *STATE_KEYS), grimoire)
    after = with_fields(who if kind == who.kind else evolve(who, limit=KINDS[kind].limit), fields)
    Between(0, max(who.scratches, after.limit + 1)).check(after.scratches, "scratches")
    if fields.get("status") == "defeated":
        play.need_encounter()
        if play.table.benched(who):
            raise Refusal(f"{who.name} is on the bench, where nobody is defeated.", "status")
    after = roster.correct(play, who, after, list(fields))
    if after.scratches > who.scratches:
        after = play.put(evolve(play.now(after), recovers_after_round=None))
    elif after.scratches < who.scratches:
        after = play.put(evolve(play.now(after), scratched_in=0))
    if after.status not in (who.status, "fighting"):
        after = scratches.leave(play, after, after.status)
    play.put(evolve(play.now(after), recovers_after_round=recovery_due(play.table, after)))


def equip(play: Play[SwordTable], who: Fighter, values: Mapping[str, str]) -> None:
    rolls.need_alive(who)
    fields = read_fields(Fighter, values, ("weapon", "armour"))
    if not fields:
        raise Refusal("Say what to change, such as weapon=bow or armour=none.")
    if fields.get("armour", "none") not in ("none", who.armour):
        _need_peace(play, "Putting armour on")
    play.put(with_fields(who, fields))
    play.say("equip", who, text=", ".join(f"{key} {value}" for key, value in fields.items()))


def repair(play: Play[SwordTable], who: Fighter) -> None:
    _need_peace(play, "Repairing armour")
    if who.armour != "damaged":
        raise Refusal(f"{who.name} has no damaged armour to repair.")
    play.say("repair", play.put(evolve(play.now(who), armour="sound")))


def heal(play: Play[SwordTable], who: Fighter) -> None:
    _need_peace(play, "Healing")
    rolls.need_alive(who)
    if who.status != "wounded":
        raise Refusal(f"{who.name} is not wounded.")
    play.say("heal", play.put(evolve(play.now(who), status="fighting", scratches=0)))


def _need_peace(play: Play[SwordTable], deed: str) -> None:
    if play.table.running:
        raise Refusal(
            f"{deed} waits until the encounter ends.",
            remedy=Remedy("set", "Overrule that with {}."),
        )


def mended(table: SwordTable) -> SwordTable:
    """Bring into line what follows from a hand edit. A sound table is returned as it is."""
    play = Play(table)
    for who in table.everyone:
        play.put(evolve(play.now(who), recovers_after_round=recovery_due(table, who)))
    if table.victor is not None and table.victor not in table.by_id:
        play.table = evolve(play.table, victor=None)
    return play.table


def faults(table: SwordTable) -> Iterator[str]:
    return roster.strangers(table, victor=table.victor)
