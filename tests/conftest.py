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
    """No test can reach a real saves folder."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("DJINN_HOME", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return folder


def pytest_addoption(parser):
    parser.addoption("--mash-seed", default="0", help="Gives the key-masher other keys.")
