"""Unicode is read as it was written, whatever its letters."""

from random import Random

import pytest

from djinn_saves.storage.decoding import Decoded, decode

ALPHABETS = ("abcé ñü", "Иванёя", "علي حسن", "孙悟空", "£½–“”€", "ʿīāṣḥ", "🐉⚔★", "αβγ", "שלום")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_unicode_file_is_never_taken_for_another_encoding(encoding):
    rng = Random(1)
    for _ in range(150):
        letters = rng.choice(ALPHABETS)
        words = (
            "".join(rng.choices(letters, k=rng.randint(1, 9))) for _ in range(rng.randint(1, 4))
        )
        text = rng.choice(("name\n", "name,skill\n", "note ")) + ",3\n".join(words)
        assert decode(text.encode(encoding)) == Decoded(text)


def test_a_letter_late_in_a_long_file_counts():
    text = "Guard,3\n" * 40_000 + "José,4\n"
    assert decode(text.encode("cp1252")).text == text
