import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.pop("NO_COLOR", None)  # It would fail the snapshots.
os.environ.pop("DJINN_ASCII", None)

quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **quiet)
settings.register_profile("long", max_examples=20_000, **quiet)
settings.load_profile("quick")

pytest.register_assert_rewrite("tests.kit", "tests.keyboard")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach a real saves folder or profile, or share beyond the loopback address."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("DJINN_HOME", str(folder))
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("DJINN_RUN_PY", "PYTHONIOENCODING"):  # run.py sets them, and a shell does not.
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DJINN_SHARE_HOST", "127.0.0.1")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return folder


def pytest_addoption(parser):
    parser.addoption("--mash-seed", default="0", help="Gives the key-masher other keys.")
