import pytest

from tests.share.kit import PARTY, table_at


@pytest.fixture
def party(home):
    return table_at(home / "roof.json", "swordplay", *PARTY)
