"""A character's sheet in the chronicle."""

import pytest

from tests.kit import Sultan, djinn


@pytest.mark.parametrize(("armour", "blows"), [("none", 2), ("sound", 3), ("damaged", 2)])
def test_sound_armour_is_one_more_scratch_to_fall_to(home, armour, blows):
    Sultan("swordplay", f"add Layla hero armour={armour}").on_disk(home / "t.json")
    assert f"falls to {blows} scratches" in djinn("export", "t").stdout
