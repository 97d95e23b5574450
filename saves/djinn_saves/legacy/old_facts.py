"""Facts of formats 1 and 2, which held as words what is now data.

This is the one place that reads the log's English. A fact of format 3 passes through unchanged.
"""

import re
from typing import get_args

from djinn_rules.core.facts import Outcome
from djinn_saves.converter import Json

OUTCOMES = frozenset(get_args(Outcome))
FREELY_WORDED = ("start", "condition", "roll", "draw", "flavour", "reword")  # In their outcome.
EDIT = re.compile(r"(?:^|, )(wish spent|[a-z]+) (.*?) → (.*?)(?=, [a-z]+ [^→]*→|$)")
AMENDED = re.compile(r"([a-z-]+)(?: (instead|no longer))?")
# fmt: off
OTHER_AMENDMENTS = (
    "now", "instead", "no longer", "differs", "timer", "turn", "round", "chosen", "skipped",
    "rolled",
)
# fmt: on


def up_to_date(fact: Json) -> Json:
    """Whatever is no fact is left as it is, for the reader to refuse."""
    if not isinstance(fact, dict):
        return fact
    event, text, outcome, whom = (fact.get(key, "") for key in ("event", "text", "outcome", "whom"))
    if not all(isinstance(value, str) for value in (event, text, outcome, whom)):
        return fact
    if event == "set" and (edits := EDIT.findall(text)):
        fields = [{"field": f.replace(" ", "_"), "old": old, "new": new} for f, old, new in edits]
        return fact | {"text": "", "edits": fields}
    if event == "why" and "who_id" not in fact:
        if whom and "{whom}" not in text:
            text = re.sub(rf"(?<= ){re.escape(whom)}(?=,|$)", "{whom}", text, count=1)
        return fact | {"text": text, "outcome": "temperament" if text.startswith("is ") else ""}
    if event == "amended" and outcome not in OTHER_AMENDMENTS:
        if found := AMENDED.fullmatch(outcome):
            return fact | {"detail": found[1], "outcome": found[2] or "now"}
        return fact
    if (event, outcome) == ("start", "tale"):  # No list of stats was ever worded so.
        return fact
    if outcome and (event in FREELY_WORDED or outcome not in OUTCOMES):
        return fact | {"detail": outcome, "outcome": ""}
    return fact
