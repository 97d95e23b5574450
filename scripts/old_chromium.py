"""List what browsers have gained since Chromium 76, which the players' page must do without.

    npm install @mdn/browser-compat-data
    python -m scripts.old_chromium node_modules/@mdn/browser-compat-data/data.json

The data is MDN's, under CC0. tests/share/test_old_browsers.py reads the list.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from djinn_saves.converter import Json

OLDEST = 76
LIST = Path(__file__).parent.parent / "tests" / "fixtures" / f"newer-than-chromium-{OLDEST}.json"


def _since(feature: Json) -> int | None:
    """The first Chromium with a feature, in whole or in part, under its plain name."""
    support = feature.get("__compat", {}).get("support", {}).get("chrome", [])
    versions = [
        int(str(each["version_added"]).lstrip("≤"))
        for each in (support if isinstance(support, list) else [support])
        if each["version_added"] not in (False, "preview")
        and not each.keys() & {"prefix", "flags", "alternative_name"}
    ]
    return min(versions, default=None)


def _newer(features: Json) -> list[str]:
    return [name for name, each in features.items() if (_since(each) or 0) > OLDEST]


def _members(interfaces: Json) -> Iterator[tuple[str, str, int]]:
    for owner, interface in interfaces.items():
        for key, member in interface.items():
            name = key.removesuffix("_static")
            if re.fullmatch(r"[a-z][A-Za-z]*", name) and (since := _since(member)):
                yield owner, name, since


def main(source: Path) -> None:
    data = json.loads(source.read_bytes())
    interfaces, css = data["api"] | data["javascript"]["builtins"], data["css"]
    new_ones, members = _newer(interfaces), dict[str, list[str]]()
    old = {(owner, name) for owner, name, since in _members(interfaces) if since <= OLDEST}
    old_names = {name for _, name in old}
    for owner, name, _ in _members(interfaces):
        if (owner, name) not in old and owner not in new_ones:
            members.setdefault(owner, []).append(name)
    values = {name: _newer(each) for name, each in css["properties"].items()}
    found = {
        "source": f"MDN browser-compat-data {data['__meta']['version']}, CC0",
        "globals": new_ones,
        "members": members,
        "names": sorted({name for each in members.values() for name in each} - old_names),
        "properties": _newer(css["properties"]),
        "values": {name: each for name, each in values.items() if each},
        "functions": _newer(css["types"]) + _newer(css["types"]["color"]),
        "selectors": _newer(css["selectors"]),
        "rules": _newer(css["at-rules"]),
    }
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items())
    LIST.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
