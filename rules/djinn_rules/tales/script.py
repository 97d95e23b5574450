"""Reading a script: which choices are open, and where each can lead."""

from collections.abc import Collection
from typing import get_args

from djinn_rules.core.plan import Quest
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import Table
from djinn_rules.tales.marks import met
from djinn_rules.tales.model import (
    Choice,
    Consequence,
    Ending,
    Scene,
    Script,
    Tale,
    Thing,
    Way,
    mark,
)
from djinn_rules.tales.state import tales_of

ENDINGS: tuple[Ending, ...] = get_args(Ending)
SORTS: dict[Way, Quest] = {"fight": "battle", "riddle": "riddle", "race": "race"}
FEWEST, MOST = 2, 4  # Choices on offer.


def is_open(choice: Choice, holds: Collection[str]) -> bool:
    return met(choice.needs, (*choice.unless, mark("slain", choice.foe)), holds)


def outcomes(choice: Choice) -> dict[str, Consequence]:
    return {"win": choice.win} | ({"lose": choice.lose} if choice.lose else {})


def things_in(script: Script, holds: Collection[str]) -> list[Thing]:
    return [script.things[key] for key in holds if key in script.things]


def telling(table: Table) -> tuple[Script, Tale, Scene]:
    script, tale = tales_of(table).script, tales_of(table).tale
    if not script or not tale:
        raise Refusal("No tale is being told.", remedy=Remedy("tale", "Begin one with {}."))
    return script, tale, script.scenes[tale.scene]
