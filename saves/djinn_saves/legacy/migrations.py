"""Opening saves of older formats.

To change the format, raise FORMAT, add a function here that rewrites the previous format's JSON,
add fixtures of the new format, and record its schema with `python -m scripts.schema`. Old fixtures
never change. Steps are left as they were written, so that a long save opens at once, and
`old_facts` brings each up to date when it is read.
"""

from collections.abc import Callable
from contextlib import suppress

from djinn_rules.core.refusal import Refusal
from djinn_saves.converter import Json, shown

FORMAT = 4


def _to_format_2(document: dict[str, Json]) -> dict[str, Json]:
    """Format 2 only adds keys. One who is away fled when they last spent an attack."""
    with suppress(LookupError, TypeError):  # The reader will say what is wrong, and where.
        for who in document["table"]["characters"]:
            if "attacked_in" in who and "status" in who and who["status"] == "away":
                who["fled_in"] = who["attacked_in"]
    return document


def _with_new_keys(document: dict[str, Json]) -> dict[str, Json]:
    """Outside their steps, formats 3 and 4 only add keys."""
    return document


# MIGRATIONS[n] turns a document of format n into one of format n + 1.
MIGRATIONS: dict[int, Callable[[dict[str, Json]], dict[str, Json]]] = {
    1: _to_format_2,
    2: _with_new_keys,
    3: _with_new_keys,
}


class TooNew(Refusal):
    """The save is not damaged, so no backup should be offered in its place."""


def migrate(document: dict[str, Json]) -> dict[str, Json]:
    if "format" not in document:
        raise Refusal('at the top: the key "format" is missing, so this is no Djinn save.')
    version = document["format"]
    if type(version) not in (int, float) or not version >= 1 or version % 1:
        raise Refusal(f"at format: it must be a whole number from 1 up, not {shown(version)}.")
    if version > FORMAT:
        raise TooNew(
            f"it is from a newer version of Djinn (format {shown(version)}, and this one reads "
            f"up to {FORMAT}). Upgrade Djinn to open it."
        )
    for older in range(int(version), FORMAT):
        document = MIGRATIONS[older](document) | {"format": older + 1}
    return document
