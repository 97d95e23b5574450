"""Play Djinn from a clone, or test it with --test. All it installs goes into .venv, beside it."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = HERE / "requirements.lock"


def install(extra: str) -> None:
    """Install the locked versions, unless they are there already."""
    recipe = LOCK.read_bytes() + (HERE / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(recipe + bytes(HERE)).hexdigest()
    stamp = VENV / "installed"
    if (
        PYTHON.exists()
        and stamp.exists()
        and stamp.read_text() in (wanted + extra, wanted + "[test]")
    ):
        return
    print("Setting up Djinn in .venv. This happens once.", file=sys.stderr, flush=True)
    try:
        if not PYTHON.exists():
            venv.create(VENV, clear=True, symlinks=os.name != "nt")
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        wanted_packages = ["--constraint", LOCK.name, "--editable", f".{extra}"]
        subprocess.run([PYTHON, *pip, *wanted_packages], cwd=HERE, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up failed: {error}\nDjinn needs Python's venv module and a network.")
    stamp.write_text(wanted + extra)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python, to say so)
        sys.exit("Djinn needs Python 3.11 or later.")
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["--test"]
    install("[test]" if testing else "")
    if testing:
        os.chdir(HERE)
    module = ["pytest", "-n", "auto", *arguments[1:]] if testing else ["djinn_tui", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # So that signals reach the app itself.


if __name__ == "__main__":
    main()
