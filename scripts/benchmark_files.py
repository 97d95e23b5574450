"""How soon an oversized file is refused: python -m scripts.benchmark_files"""

import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from zipfile import ZIP_DEFLATED, ZipFile

HEADER = "name,skill\n"


def workbook(rows: str) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as book:
        book.writestr("content.xml", f"<table:table>{rows}</table:table>")
    return packed.getvalue()


ROW = '<table:table-row table:number-rows-repeated="{}"><table:table-cell office:value="1"/>'
FILES: dict[str, tuple[str, str | bytes]] = {
    "400,000 rows": ("in.csv", HEADER + "Guard,3\n" * 400_000),
    "400,000 rows, in a code page": ("in.csv", HEADER + "Zoë,3\n" * 400_000),
    "400,000 rows with no header": ("in.csv", "Guard,3\n" * 400_000),
    "400,000 labels": ("in.csv", HEADER + "Guards,\n" * 400_000),
    "400,000 rows of notes": ("in.csv", "name,skill,notes\n" + ",,words\n" * 400_000),
    "400,000 columns": ("in.csv", "name,skill" + "".join(f",c{n}" for n in range(400_000))),
    "A CSV over the limit": ("in.csv", HEADER + "Guard,3\n" * 1_000_000),
    "200,000 characters in JSON": ("in.json", "[" + '{"name":"G","skill":3},' * 200_000 + "{}]"),
    "A workbook that unpacks to 85 MB": ("in.ods", workbook(ROW.format(1) * 1_000_000)),
    "A workbook that repeats a row": ("in.ods", workbook(ROW.format(10**9))),
    "A bestiary over the limit": ("bestiary.toml", "# Mine\n" * 1_000_000),
    "20,000 beasts, the last with a slip": (
        "bestiary.toml",
        "".join(f"[swordplay.b{n}]\nskill = 3\n" for n in range(20_000)) + "grace = high\n",
    ),
}


def djinn(home: str, *arguments: str) -> int:
    call = [sys.executable, "-m", "djinn_tui", *arguments]
    env = os.environ | {"DJINN_HOME": home}
    return subprocess.run(call, env=env, capture_output=True).returncode


def refusal(name: str, text: str | bytes) -> float:
    """Seconds for the whole program, from its start to its exit."""
    with tempfile.TemporaryDirectory() as home:
        (path := Path(home, name)).write_bytes(
            text.encode("cp1252") if isinstance(text, str) else text
        )
        djinn(home, "new", "t", "--game", "swordplay")
        call = ("do", "t", "add X imp") if path.suffix == ".toml" else ("import", "t", str(path))
        began = time.perf_counter()
        assert djinn(home, *call) == 1
        return time.perf_counter() - began


if __name__ == "__main__":
    for title, file in FILES.items():
        print(f"{title}: refused in {median(refusal(*file) for _ in range(3)):.2f} s")
