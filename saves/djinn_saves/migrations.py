"""Opening saves of older formats.

To change the format, raise FORMAT, add a function here that rewrites the previous format's JSON
(history and future included), and add fixtures of the new format. Old fixtures never change.
"""

from collections.abc import Callable
from typing import Any

from djinn_rules.refusal import Refusal
from djinn_saves.converter import shown

FORMAT = 1

# MIGRATIONS[n] turns a document of format n into one of format n + 1.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}


class TooNew(Refusal):
    """The save is not damaged, so no backup should be offered in its place."""


def migrate(document: dict[str, Any]) -> dict[str, Any]:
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
