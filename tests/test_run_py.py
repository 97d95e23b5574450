"""The launcher, run.py."""

import os
import subprocess
import sys
import sysconfig

import pytest

import run
from tests.kit import ROOT


def test_an_old_python_is_told_where_to_get_a_new_one(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"(?s)3\.9.*python\.org"):
        patch.setattr("sys.version_info", (3, 9, 6))
        run.main()


def test_run_py_needs_no_pth_file(monkeypatch):
    def start(command):
        # -S skips every .pth file, as Python does with one that macOS has marked hidden.
        os.environ["PYTHONPATH"] += os.pathsep + sysconfig.get_path("purelib")
        sys.exit(subprocess.check_output([sys.executable, "-S", *command[1:]]).decode())

    for name in ("PYTHONPATH", "DJINN_RUN_PY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(run, "install", lambda _: None)
    monkeypatch.setattr("sys.argv", [str(ROOT / "run.py"), "--version"])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("os.execv", lambda _, command: start(command))
    monkeypatch.setattr("subprocess.call", start)
    with pytest.raises(SystemExit, match=r"djinn \d+\."):
        run.main()


@pytest.mark.parametrize(
    ("arguments", "on_every_core"),
    [([], True), (["--snapshot-update"], True), (["--quick"], True), (["-k", "x"], False)],
)
def test_chosen_tests_start_no_other_processes(arguments, on_every_core):
    assert ("-n" in run.for_pytest(arguments)) == on_every_core
