"""Making, correcting and improving Djinn, men and dragons (D1-D4). None has a grimoire."""

from collections.abc import Container, Iterator, Mapping
from itertools import product
from random import Random

from attrs import evolve

from djinn_rules.core import roster, timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing, quoted
from djinn_rules.core.table import FOES, HEROES
from djinn_rules.core.values import (
    NAME,
    Between,
    Fields,
    Stat,
    read_fields,
    read_number,
    read_word,
    with_fields,
)
from djinn_rules.djinn import turns
from djinn_rules.djinn.model import BUDGETS, HITS, TOP, Character, DjinnTable, Kind, elements_of

EXTRA = 3  # Points of a solo budget.
STATE_KEYS = ("hits", "status", "experience", "wish_spent")


def keys_of(kind: str) -> tuple[str, ...]:
    own = ("limit", "actions") if kind == "dragon" else ()
    return (*elements_of(kind), *own, *roster.COMMON_KEYS)


def state_of(kind: str) -> list[str]:
    return [*(key for key in STATE_KEYS if key != "wish_spent" or kind == "djinn"), "initiative"]


def _read(kind: str, values: Mapping[str, str], more: tuple[str, ...]) -> Fields:
    for key in values:
        if key == "wish" and kind != "djinn":
            raise Refusal(f"A {kind} has no Wish. Only a Djinn does.", key)
        if key in ("limit", "actions") and kind != "dragon":
            raise Refusal(f"Only a dragon has its own {key}. Leave it out for a {kind}.", key)
        if key == "wish":
            read_number(values[key], key, Between(1, TOP))
    return read_fields(Character, values, keys_of(kind) + roster.PRIVATE_KEYS + more)


def create(
    name: str, kind: str, values: Mapping[str, str], grimoire: object = None, state: bool = False
) -> Character:
    """A character within the ranges. `state` also admits what play has done to them."""
    kind = read_word(kind, HITS, "kind")
    fields = _read(kind, values, STATE_KEYS if state else ())
    _need_elements(kind, fields)
    name, side = NAME.check(name.strip(), "name"), FOES if kind == "dragon" else HEROES
    blank = Character(
        id=0, name=name, kind=kind, side=side, limit=HITS[kind], fire=1, sand=1, stone=1, glass=1
    )
    who = with_fields(blank, fields)
    Between(0, who.limit).check(who.hits, "hits")
    out = who.hits == who.limit or who.status == "out"
    return evolve(who, status="out", hits=who.limit) if out else who


def _need_elements(kind: str, given: Container[str]) -> None:
    if missing := [element for element in elements_of(kind) if element not in given]:
        wanted = f"A {kind} needs {listing(missing)} from 1 to {TOP}"
        raise Refusal(f"{wanted}, such as {missing[0]}=3.", missing[0])


def likely_kind(cells: Mapping[str, str]) -> str:
    """The kind of a character in a roster that names none."""
    if "wish" in cells:
        return "djinn"
    beast = cells.get("limit", "2") != "2" or cells.get("actions", "1") != "1"
    return "dragon" if beast else "man"


def off_budget(who: Character) -> str:
    """Why this is not a legal new character, or nothing."""
    points, budget = sum(who.stats.values()), BUDGETS.get(who.kind)
    if budget in (None, points):
        return ""
    return f"{who.name} has {points} points, and a new {who.kind} spreads exactly {budget}."


def solo_stats(rng: Random) -> dict[Stat, int]:
    return random_stats("djinn", rng)


def solo_terms() -> str:
    return (
        f"A solo dragon has a Djinn's {BUDGETS['djinn']} points. "
        f"Each Hit past {HITS['djinn']}, and each action past one, costs {EXTRA}."
    )


def solo_points_left(who: Character) -> int | None:
    if who.kind in BUDGETS:
        return None
    extras = max(0, who.limit - HITS["djinn"]) + who.actions - 1
    return BUDGETS["djinn"] - sum(who.stats.values()) - EXTRA * extras


def warnings(table: DjinnTable, who: Character) -> list[str]:
    if table.rules.under != "strict":
        return []
    never = {"fire": "Fire 1 can never hit", "wish": "Wish 1 can never grant a blessing"}
    return [f"{text}: no die is under 1." for key, text in never.items() if getattr(who, key) == 1]


def legal_spreads(kind: str) -> list[dict[Stat, int]]:
    elements = elements_of(kind)
    spreads = product(range(1, TOP + 1), repeat=len(elements))
    budget = BUDGETS.get(kind, 11)  # A dragon has no budget, so a random one is middling.
    return [dict(zip(elements, s, strict=True)) for s in spreads if sum(s) == budget]


def random_stats(kind: str, rng: Random) -> dict[Stat, int]:
    """A legal spread with enough Fire and Wish to be fun to play."""
    return rng.choice([s for s in legal_spreads(kind) if s["fire"] >= 3 and s.get("wish") != 1])


def rested(who: Character) -> Character:
    """The character once an encounter has ended, which clears all Hits (D13)."""
    return evolve(
        who,
        status="fighting",
        hits=0,
        initiative=0,
        tiebreak=(0, 0),
        acted_in=0,
        target=None,
        retreated_in=0,
        tricks=0,
        bonus=None,
        conditions=timers.outlasting(who, "story", "lifted"),
    )


def fresh(who: Character) -> Character:
    """Another like `who`, with no past."""
    return evolve(rested(who), benched=False, wish_spent=False, experience=0)


def _as_kind(who: Character, kind: Kind) -> Character:
    """`who` as another kind, without what only the old one may have."""
    if kind != "djinn":
        who = evolve(who, wish=0, wish_spent=False)
    if kind != "dragon":
        who = evolve(who, limit=HITS[kind], actions=1)
    return evolve(who, kind=kind)


def correct(
    play: Play[DjinnTable], who: Character, values: Mapping[str, str], grimoire: object
) -> None:
    kind = read_word(values.get("kind", who.kind), HITS, "kind")
    fields = _read(kind, values, ("name", "kind", "initiative", *STATE_KEYS))
    _need_elements(kind, {*who.stats, *fields})
    after = with_fields(who if kind == who.kind else _as_kind(who, kind), fields)
    limit = after.limit
    hits = Between(0, limit).check(after.hits, "hits") if "hits" in fields else min(who.hits, limit)
    if after.wish_spent and kind != "djinn":
        raise Refusal(f"A {kind} has no wish to spend.", "wish_spent")
    if fields.get("status") == "out":
        hits = limit
    if hits == limit and fields.get("status", "out") != "out":
        if "hits" in fields:
            raise Refusal(
                f"{hits} Hits put {who.name} out. Set fewer, or leave status alone.", "hits"
            )
        hits -= 1
    status = after.status
    if hits == limit:
        status = "out"
    elif status == "out":
        status = "fighting"
    after = roster.correct(play, who, evolve(after, hits=hits, status=status), list(fields))
    if after.wish_spent != who.wish_spent:
        play.table = evolve(play.table, wish_made=any(c.wish_spent for c in play.table.everyone))
    if after.status == "out" and who.status != "out":
        play.say("out", after)
    turns.status_changed(play, after, was=who.status)


def raise_element(play: Play[DjinnTable], who: Character, element: Stat) -> None:
    """Spend a point of experience (D4)."""
    if element not in who.stats:
        raise Refusal(f"A {who.kind} never gains Wish. Raise another element.")
    if not who.experience:
        raise Refusal(f"{who.name} has no experience to spend. A point comes when a story ends.")
    if who.stats[element] == TOP:
        raise Refusal(f"{who.name}'s {element.title()} is at the cap of {TOP}. Raise another.")
    raised = with_fields(who, {element: who.stats[element] + 1})
    play.put(evolve(raised, experience=who.experience - 1))
    play.say("raise", who, text=element.title(), number=who.stats[element] + 1)


def mended(table: DjinnTable) -> DjinnTable:
    """Bring into line what follows from a hand edit. A sound table is returned as it is."""
    play = Play(table)
    for who in table.everyone:
        if who.hits >= who.limit:
            play.put(evolve(play.now(who), status="out", hits=who.limit))
        elif who.status == "out":
            play.put(evolve(play.now(who), status="fighting"))
    actor = play.table.actor
    if table.running and (actor is None or actor.status != "fighting" or table.benched(actor)):
        able = [who for who in play.table.order if who.status == "fighting"]
        actor = next((who for who in able if who.acted_in < table.round), able[0] if able else None)
        play.table = evolve(
            play.table, turn=actor.id if actor else None, actions_left=actor.actions if actor else 0
        )
    elif not table.running and table.turn is not None:
        play.table = evolve(play.table, turn=None)
    if table.wish_token is not None and table.wish_token not in table.by_id:
        play.table = evolve(play.table, wish_token=None)
    return play.table


def faults(table: DjinnTable) -> Iterator[str]:
    """What a hand edit got wrong that cannot be mended, each with its place."""
    for who in table.everyone:
        if (who.kind == "djinn") != (who.wish > 0):
            place = f"characters > {quoted(who.name)} > wish"
            yield f"{place}: a Djinn has Wish from 1 to 5, and nobody else has any."
    yield from roster.strangers(table, turn=table.turn, wish_token=table.wish_token)
