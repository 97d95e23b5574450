"""Play a short game on the lowest version of every dependency: python -m scripts.floors

It installs Djinn with those versions into a folder of its own, which it then throws away.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def floors() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]


def main(folder: Path) -> int:
    venv.create(folder / "venv", with_pip=True)
    python = str(folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python")
    pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, str(ROOT), *floors()], check=True)
    env = os.environ | {"DJINN_HOME": str(folder / "home"), "PYTHONPATH": ""}
    game = [python, "-P", str(ROOT / "scripts" / "short_game.py")]
    return subprocess.run(game, cwd=folder, env=env).returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
