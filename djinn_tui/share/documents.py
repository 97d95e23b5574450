"""The two pages that are served, put together from the files in `page`.

Each is one document, so a phone needs one request and a wrong secret can fetch nothing more.
"""

import hashlib
from base64 import b64encode
from importlib.resources import files


def _read(*names: str) -> str:
    folder = files("djinn_tui.share") / "page"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _document(name: str, script: str) -> str:
    return _read(name).replace("/* style */", STYLE).replace("/* script */", script)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


STYLE = _read("page.css", "television.css")
TABLE_SCRIPT = _read(
    "text.js",
    "table.js",
    "prose.js",
    "television.js",
    "seat.js",
    "speech.js",
    "stream.js",
    "page.js",
)
OLD_LINK_SCRIPT = _read("old-link.js")

TABLE = _document("page.html", TABLE_SCRIPT)
OLD_LINK = _document("old-link.html", OLD_LINK_SCRIPT)
POLICY = (
    f"default-src 'none'; script-src {_digest(TABLE_SCRIPT)} {_digest(OLD_LINK_SCRIPT)}; "
    f"style-src {_digest(STYLE)}; connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
