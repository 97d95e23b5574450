import pytest

from tests.share.kit import LOOPBACK, PARTY, table_at


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setenv("DJINN_SHARE_HOST", LOOPBACK)


@pytest.fixture
def party(home):
    return table_at(home / "roof.json", "swordplay", *PARTY)
