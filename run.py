"""Play Djinn from a clone, or test it with --test. All it installs goes into .venv, beside it."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = HERE / "requirements.lock"
SOURCES = (HERE, HERE / "rules", HERE / "saves")
QUICK = ("rules", "commands", "saves", "adventures", "test_scenarios.py")
TOO_OLD = """Djinn needs Python 3.11 or later, and this is {}.{}.
Install a newer one from https://www.python.org/downloads/ (or on a Mac: brew install python).
Then open a new terminal, and run this again."""


def make_paths_relative() -> None:
    """Python 3.11 on Windows misreads a .pth file that is not ASCII, or dies of it."""
    for file in VENV.glob("[Ll]ib/**/site-packages/*djinn_tui*.pth"):
        file.write_text("".join(os.path.relpath(path, file.parent) + "\n" for path in SOURCES))


def is_alive() -> bool:
    """Whether .venv's Python starts, and is still the one that its packages were installed for."""
    try:
        return not subprocess.run(
            [PYTHON, "-I", "-c", "import attrs"], capture_output=True
        ).returncode
    except OSError:
        return False


def which_python() -> bytes:
    """It changes when the Python that .venv was made from is upgraded or removed."""
    try:
        facts = PYTHON.stat()  # Follows the link to the system's own.
    except OSError:
        return b""
    return f"{sys.version} {PYTHON.resolve()} {facts.st_size} {facts.st_mtime_ns}".encode()


def wanted() -> str:
    recipe = b"".join(map(Path.read_bytes, (LOCK, HERE / "pyproject.toml", HERE / "run.py")))
    return hashlib.sha256(recipe + bytes(HERE) + which_python()).hexdigest()


def install(extra: str) -> None:
    """Install the locked versions, unless they are there already."""
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (wanted() + extra, wanted() + "[test]"):
        return
    print("Setting up Djinn in .venv. This happens once.", file=sys.stderr, flush=True)
    env = {**os.environ, "PYTHONIOENCODING": "utf-8"}  # pip prints this folder's name.
    try:
        make_paths_relative()
        if not is_alive():
            venv.create(VENV, clear=True, symlinks=os.name != "nt")
        subprocess.run([PYTHON, "-m", "ensurepip"], env=env, check=True, stdout=subprocess.DEVNULL)
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        wanted_packages = ["--constraint", LOCK.name, "--editable", f".{extra}"]
        subprocess.run(
            [PYTHON, *pip, *wanted_packages], cwd=HERE, env=env, check=True, stdout=sys.stderr
        )
        make_paths_relative()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up failed: {error}\nDjinn needs Python's venv module and a network.")
    stamp.write_text(wanted() + extra)


def for_pytest(arguments: list[str]) -> list[str]:
    """A few chosen tests take less time than starting a process on every core would."""
    if arguments[:1] == ["--quick"]:
        return [
            "-n",
            "auto",
            "-m",
            "not slow",
            *(f"tests/{name}" for name in QUICK),
            *arguments[1:],
        ]
    chosen = any(not word.startswith("--") for word in arguments)
    return arguments if chosen else ["-n", "auto", *arguments]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python, to say so)
        sys.exit(TOO_OLD.format(*sys.version_info))
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["--test"]
    install("[test]" if testing else "")
    if testing:
        os.chdir(HERE)
        os.environ["PYTHONIOENCODING"] = "utf-8"  # xdist sends its workers this folder's name so.
    module = ["pytest", *for_pytest(arguments[1:])] if testing else ["djinn_tui", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    # Python skips a .pth file that macOS has marked hidden, as it does in iCloud's folders.
    paths = [*map(str, SOURCES), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ["DJINN_RUN_PY"] = str(HERE / "run.py")  # For hints, as there is no djinn command.
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the app to answer.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # So that signals reach the app itself.


if __name__ == "__main__":
    main()
