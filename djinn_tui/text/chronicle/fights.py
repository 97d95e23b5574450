"""The fight of a tale or a quest, told in two sentences that hold only what happened."""

from collections.abc import Iterator, Sequence

from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import HEROES, Manner
from djinn_tui.text.chronicle.moments import Moment

# For one hero, and for several.
VERBS: dict[Manner, tuple[str, str]] = {
    "battle": ("fights", "fight"),
    "race": ("races", "race"),
    "debate": ("matches wits with", "match wits with"),
    "contest": ("vies with", "vie with"),
}


def _turns(moments: Sequence[Moment]) -> Iterator[str]:
    """What the heroes dared, and what the clock did."""
    for at, (_, fact, side, _) in enumerate(moments):
        if fact.event == "try":
            later = (each.fact for each in moments[at:] if each.fact.event == "stunt")
            worked = any(each.outcome == "success" for each in list(later)[:1])
            yield f"{fact.who}'s gamble (“{fact.text}”) {'works' if worked else 'fails'}"
        elif fact.event == "wish":
            yield f"{fact.who}'s wish {'fails' if fact.outcome == 'failed' else 'is granted'}"
        elif fact.event == "return" and side == HEROES:
            yield f"{fact.who} runs, recovers and comes back"
        elif fact.event == "caught":
            yield f"{fact.who} runs and is caught"
        elif fact.event == "countdown-ends":
            yield "time runs out"


def _fates(moments: Sequence[Moment]) -> list[str]:
    ends: dict[int, str] = {}
    for _, fact, _, _ in moments:
        if fact.event == "fate":
            ends[fact.who_id] = f"{fact.who} is {fact.text}"
        elif fact.event in ("out", "yield", "flee"):
            verb = {"out": "is beaten", "yield": "yields", "flee": "gets away"}[fact.event]
            ends[fact.who_id] = f"{fact.who} {verb}"
        elif fact.event in ("return", "caught", "no-mercy"):
            ends.pop(fact.whom_id or fact.who_id, None)
    return list(ends.values())


def summary(cast: dict[str, str], moments: Sequence[Moment], rounds: int) -> str:
    """`cast` gives each name's side, and the `moments` are those of the fight."""
    ours = [name for name, side in cast.items() if side == HEROES]
    theirs = [name for name, side in cast.items() if side != HEROES]
    manners = (each.fact.manner for each in moments if each.fact.manner != "battle")
    one, several = VERBS[next(manners, "battle")]
    verb = one if len(ours) == 1 else several
    first = f"{listing(ours)} {verb} {listing(theirs)} for {plural(max(1, rounds), 'round')}."
    second = "; ".join([*_turns(moments), *_fates(moments)])
    return f"{first} {second[0].upper()}{second[1:]}." if second else first
