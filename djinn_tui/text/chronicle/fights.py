"""The fight of a tale or a quest, in a few short paragraphs that hold only what happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.roster import split_number
from djinn_rules.core.table import HEROES, Manner
from djinn_tui.text.chronicle.moments import Moment

# For one, and for several.
Verb = tuple[str, str]
VERBS: dict[Manner, Verb] = {
    "battle": ("fights", "fight"),
    "race": ("races", "race"),
    "debate": ("matches wits with", "match wits with"),
    "contest": ("vies with", "vie with"),
}
ENDS: dict[str, Verb] = {
    "out": ("is beaten", "are beaten"),
    "yield": ("yields", "yield"),
    "flee": ("gets away", "get away"),
}
TOO_LATE = "Time runs out."
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")


def _together(names: Iterable[str], cast: Iterable[str] = ()) -> str:
    """Archer 1, Archer 2 and Archer 3 are "three archers", or "the archers" if all the `cast`'s."""
    kinds = defaultdict[str, list[str]](list)
    for name in names:
        kind, number = split_number(name)
        kinds[f"{kind} #" if number else name].append(name)
    parts = []
    for same in kinds.values():
        kind, number = split_number(same[0])
        noun = kind.lower().removeprefix("a ")
        whole = len(same) == sum(split_number(name)[0] == kind for name in cast)
        if not number:
            parts.append(same[0])
        elif len(same) == 1:
            parts.append(f"{'the' if whole else 'one'} {noun}")
        else:
            count, several = plural(len(same), noun).split(" ", 1)
            word = COUNTS[len(same) - 2] if len(same) - 2 < len(COUNTS) else count
            parts.append(f"{'the' if whole else word} {several}")
    return listing(parts, most=len(parts))


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _turns(moments: Sequence[Moment]) -> Iterator[str]:
    """What the heroes dared, and what the clock did. Each has the prose that was told of it."""
    told = set[str]()
    for at, (_, fact, side, _) in enumerate(moments):
        turn = ""
        if fact.event in ("try", "countdown-ends"):
            after = (each.fact for each in moments[at + 1 : at + 3])
            prose = next((each.text for each in after if each.event == "reason"), "")
            rolled = (each.fact.outcome for each in moments[at + 1 : at + 2])
            how = "pays off" if {"success", "hit", "granted"} & {*rolled} else "fails"
            verb = "spends" if fact.outcome == "spent" else f"takes a chance, which {how}:"
            dared = f"{fact.who} {verb} {fact.text[0].lower()}{fact.text[1:]}"
            opening = dared if dared[-1] in '.!?"”' else f"{dared}."
            turn = f"{opening if fact.event == 'try' else TOO_LATE} {prose}".strip()
        elif fact.event == "wish":
            turn = f"{fact.who}'s wish {'fails' if fact.outcome == 'failed' else 'is granted'}."
        elif fact.event == "return" and side == HEROES:
            turn = f"{fact.who} runs, recovers and comes back."
        elif fact.event == "caught":
            turn = f"{fact.who} runs and is caught."
        if turn and turn not in told:
            told.add(turn)
            yield turn


def _fates(moments: Sequence[Moment], cast: Iterable[str]) -> str:
    """Those of one side who end alike are named together."""
    ends: dict[int, tuple[str, str, Verb]] = {}
    for _, fact, side, _ in moments:
        if fact.event == "fate":
            ends[fact.who_id] = fact.who, side, (f"is {fact.text}", f"are {fact.text}")
        elif fact.event in ENDS:
            ends[fact.who_id] = fact.who, side, ENDS[fact.event]
        elif fact.event in ("return", "caught", "no-mercy"):
            ends.pop(fact.whom_id or fact.who_id, None)
    alike = defaultdict[tuple[str, Verb], list[str]](list)
    for name, side, verb in ends.values():
        alike[side, verb].append(name)
    return " ".join(
        _sentence(f"{_together(names, cast)} {one if len(names) == 1 else several}")
        for (_, (one, several)), names in alike.items()
    )


def summary(cast: dict[str, str], moments: Sequence[Moment], rounds: int) -> list[str]:
    """`cast` gives each name's side, and the `moments` are those of the fight."""
    ours = [name for name, side in cast.items() if side == HEROES]
    theirs = [name for name, side in cast.items() if side != HEROES]
    manners = (each.fact.manner for each in moments if each.fact.manner != "battle")
    one, several = VERBS[next(manners, "battle")]
    verb, length = one if len(ours) == 1 else several, plural(max(1, rounds), "round")
    first = f"{listing(ours)} {verb} {_together(theirs)} for {length}."
    turns, fates = list(_turns(moments)), _fates(moments, cast)
    if not turns:
        return [f"{first} {fates}".strip()]
    clock = [at for at, each in enumerate(moments) if each.fact.event == "countdown-ends"]
    if clock and not _fates(since := moments[clock[-1] :], cast):  # All who fell had done so.
        last = list(_turns(since))
        return list(filter(None, (first, *(t for t in turns if t not in last), fates, *last)))
    return list(filter(None, (first, *turns, fates)))
