"""Format 3 gave a scratch for one contest, by a stunt or a bolt. Those scratches stand."""

import shutil

import pytest

from djinn_tui.commands.amending.past import rewound
from djinn_tui.commands.amending.retelling import Retelling
from djinn_tui.commands.language.words import WAIT
from djinn_tui.commands.run import parse
from djinn_tui.session.game import OpenGame
from tests.kit import FIXTURES, djinn, shown


@pytest.fixture
def old(home):
    """Layla, with Strength 1 and Sorcery 2, has thrice scratched an ogre of Strength 7."""
    return shutil.copy(FIXTURES / "format-3" / "one-contest-stunts.json", home / "old.json")


def scratches(path):
    return shown(path)["characters"][1]["scratches"]


def test_they_outlast_an_amendment_before_them(old):
    djinn("do", old, "amend 5 insert bonus Omar +1")
    assert scratches(old) == 3


def test_the_screen_asks_for_no_dice_that_they_never_had(old):
    save = OpenGame.open(old).save
    amend, _ = parse(save.table, "amend 5 insert bonus Omar +1")
    amended = Retelling(rewound(save, 5), amend, WAIT, asking=True).amendment()
    assert amended.result.after.characters[1].scratches == 3


def test_one_of_them_can_be_amended(old):
    djinn("do", old, "amend 1 dice=12")
    assert scratches(old) == 2
