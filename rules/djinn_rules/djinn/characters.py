"""Making, correcting and improving Djinn, men and dragons (D1-D4)."""

from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any

from attrs import evolve

from djinn_rules import roster, timers
from djinn_rules.djinn import turns
from djinn_rules.djinn.model import BUDGETS, HITS, TOP, Character, DjinnTable, elements_of
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal, listing
from djinn_rules.table import FOES, HEROES
from djinn_rules.values import NAME, Between, read_fields, read_number, read_word

STATE_KEYS = ("hits", "status", "experience", "wish_spent")


def keys_of(kind: str) -> tuple[str, ...]:
    own = ("limit", "actions") if kind == "dragon" else ()
    return (*elements_of(kind), *own, *roster.COMMON_KEYS)


def _read(kind: str, values: Mapping[str, str], more: tuple[str, ...]) -> dict[str, Any]:
    for key in values:
        if key == "wish" and kind != "djinn":
            raise Refusal(f"A {kind} has no Wish. Only a Djinn does.", key)
        if key in ("limit", "actions") and kind != "dragon":
            raise Refusal(f"Only a dragon has its own {key}. Leave it out for a {kind}.", key)
        if key == "wish":
            read_number(values[key], key, Between(1, TOP))
    return read_fields(Character, values, keys_of(kind) + more)


def create(name: str, kind: str, values: Mapping[str, str], state: bool = False) -> Character:
    """A character within the ranges. `state` also admits what play has done to them."""
    kind = read_word(kind, HITS, "kind")
    fields = _read(kind, values, STATE_KEYS if state else ())
    if missing := [element for element in elements_of(kind) if element not in fields]:
        wanted = f"A {kind} needs {listing(missing)} from 1 to {TOP}"
        raise Refusal(f"{wanted}, such as {missing[0]}=3.", missing[0])
    side = FOES if kind == "dragon" else HEROES
    fields = {"name": NAME.check(name.strip(), "name"), "kind": kind, "side": side} | fields
    fields.setdefault("limit", HITS[kind])
    who = Character(id=0, **fields)
    Between(0, who.limit).check(who.hits, "hits")
    out = who.hits == who.limit or who.status == "out"
    return evolve(who, status="out", hits=who.limit) if out else who


def off_budget(who: Character) -> str:
    """Why this is not a legal new character, or nothing."""
    points, budget = sum(who.stats.values()), BUDGETS.get(who.kind)
    if budget in (None, points):
        return ""
    return f"{who.name} has {points} points, and a new {who.kind} spreads exactly {budget}."


def warnings(table: DjinnTable, who: Character) -> list[str]:
    if table.rules.under != "strict":
        return []
    never = {"fire": "Fire 1 can never hit", "wish": "Wish 1 can never grant a blessing"}
    return [f"{text}: no die is under 1." for key, text in never.items() if getattr(who, key) == 1]


def legal_spreads(kind: str) -> list[dict[str, int]]:
    elements = elements_of(kind)
    spreads = product(range(1, TOP + 1), repeat=len(elements))
    budget = BUDGETS.get(kind, 11)  # A dragon has no budget, so a random one is middling.
    return [dict(zip(elements, s, strict=True)) for s in spreads if sum(s) == budget]


def random_stats(kind: str, rng: Random) -> dict[str, int]:
    """A legal spread with enough Fire and Wish to be fun to play."""
    return rng.choice([s for s in legal_spreads(kind) if s["fire"] >= 3 and s.get("wish") != 1])


def rested(who: Character) -> Character:
    """D13."""
    return evolve(
        who,
        status="fighting",
        hits=0,
        initiative=0,
        tiebreak=(0, 0),
        acted_in=0,
        target=None,
        retreated_in=0,
        conditions=timers.outlasting(who, "story", "lifted"),
    )


def correct(play: Play[DjinnTable], who: Character, values: Mapping[str, str]) -> None:
    fields = _read(who.kind, values, ("name", "initiative", *STATE_KEYS))
    typed, limit = list(fields), fields.get("limit", who.limit)
    hits = Between(0, limit).check(fields.get("hits", min(who.hits, limit)), "hits")
    if "initiative" in fields:
        play.need_encounter()
    if fields.get("wish_spent") and who.kind != "djinn":
        raise Refusal(f"A {who.kind} has no wish to spend.", "wish_spent")
    if fields.get("status") == "out":
        hits = limit
    if hits == limit and fields.get("status", "out") != "out":
        if "hits" in fields:
            raise Refusal(f"{hits} Hits put {who.name} out. Set fewer, or leave status alone.")
        hits -= 1
    if fields:
        fields["hits"] = hits
    if hits == limit and fields:
        fields["status"] = "out"
    elif who.status == "out" and ("hits" in typed or "limit" in typed):
        fields.setdefault("status", "fighting")
    after = roster.correct(play, who, fields, typed)
    if after.wish_spent != who.wish_spent:
        play.update(wish_made=any(c.wish_spent for c in play.table.characters))
    if after.status == "out" and who.status != "out":
        play.say("out", after)
    turns.status_changed(play, after, was=who.status)


def raise_element(play: Play[DjinnTable], who: Character, element: str) -> None:
    """D4."""
    if element not in who.stats:
        raise Refusal(f"A {who.kind} never gains Wish. Raise another element.")
    if not who.experience:
        raise Refusal(f"{who.name} has no experience to spend. A point comes when a story ends.")
    if who.stats[element] == TOP:
        raise Refusal(f"{who.name}'s {element.title()} is at the cap of {TOP}. Raise another.")
    play.change(who, experience=who.experience - 1, **{element: who.stats[element] + 1})
    play.say("raise", who, text=element.title(), number=who.stats[element] + 1)


def mended(table: DjinnTable) -> DjinnTable:
    """Bring into line what follows from a hand edit. A sound table is returned as it is."""
    play = Play(table)
    for who in table.characters:
        if who.hits >= who.limit:
            play.change(who, status="out", hits=who.limit)
        elif who.status == "out":
            play.change(who, status="fighting")
    actor = play.table.actor
    if table.running and (actor is None or actor.status != "fighting"):
        able = [who for who in play.table.order if who.status == "fighting"]
        actor = next((who for who in able if who.acted_in < table.round), able[0] if able else None)
        play.update(turn=actor and actor.id, actions_left=actor.actions if actor else 0)
    elif not table.running and table.turn is not None:
        play.update(turn=None)
    if table.wish_token is not None and table.wish_token not in table.by_id:
        play.update(wish_token=None)
    return play.table
