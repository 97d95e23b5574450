"""What a tale remembers besides its things, and the paragraphs that depend on either."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, get_args

from djinn_rules.core.tale import Parting
from djinn_rules.core.values import BREAK

FATES: tuple[Parting, ...] = get_args(Parting)
KEPT = "kept "  # Before the name of a prize from an earlier tale.

CONDITION = re.compile(r"\[ *(if not|unless|if) ([^\]]*)\] *", re.IGNORECASE)


class Paragraph(NamedTuple):
    text: str
    needs: tuple[str, ...]
    unless: tuple[str, ...]


def met(needs: Collection[str], unless: Collection[str], holds: Collection[str]) -> bool:
    return all(each in holds for each in needs) and not any(each in holds for each in unless)


def paragraphs(prose: str) -> Iterator[Paragraph]:
    for part in prose.split(BREAK):
        text, conditions = part.strip(), {"if": list[str](), "unless": list[str]()}
        while found := CONDITION.match(text):
            conditions["if" if found[1].lower() == "if" else "unless"].append(found[2].strip())
            text = text[found.end() :]
        if text:
            yield Paragraph(text, tuple(conditions["if"]), tuple(conditions["unless"]))


def as_told(prose: str, holds: Collection[str]) -> list[str]:
    return [each.text for each in paragraphs(prose) if met(each.needs, each.unless, holds)]
