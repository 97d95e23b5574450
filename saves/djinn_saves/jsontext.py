"""JSON as people save it, parsed with bounds and with faults that name their line."""

import json
from itertools import pairwise
from typing import Any

from djinn_rules.core.refusal import Refusal, quoted

DEEPEST = 32


def _no_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    group = dict(pairs)
    if len(group) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twin = next(key for key, after in pairwise(keys) if key == after)
        owner = f" for {quoted(group['name'])}" if isinstance(group.get("name"), str) else ""
        raise Refusal(f"the key {quoted(twin)} is given twice{owner}. Keep one.")
    return group


def _too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(DEEPEST):
        groups = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    return bool(level)


def parse(raw: bytes | str) -> Any:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark."""
    deep = Refusal(f"it is nested more than {DEEPEST} levels deep.")
    try:
        data = json.loads(raw, object_pairs_hook=_no_twins)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Refusal("the file is empty.") from None
        place = f"at line {error.lineno}, column {error.colno}"
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refusal(f"{place}: the file is cut off before its end.") from None
        if error.doc.startswith(("//", "/*", "#", "```"), error.pos):
            raise Refusal(f"{place}: JSON has no comments or ``` lines. Take it out.") from None
        if error.doc[error.pos] in "“”‘’'":
            raise Refusal(f'{place}: JSON takes only straight double quotes (").') from None
        cause = error.msg.removesuffix(" at").lower()
        raise Refusal(f"{place}: {cause}. Look for a stray or missing comma or quote.") from None
    except UnicodeDecodeError as error:
        place = f"at byte {error.start}"
        raise Refusal(f"{place}: it is cut off, or not UTF-8 or UTF-16 text.") from None
    except ValueError:
        raise Refusal("it holds a number with thousands of digits.") from None
    except RecursionError:
        raise deep from None
    if isinstance(data, dict | list) and _too_deep(data):
        raise deep
    return data
