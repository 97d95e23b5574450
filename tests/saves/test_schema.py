"""What a save can hold is tied to its format's number."""

from scripts import schema
from tests.kit import FIXTURES


def test_a_new_key_word_range_or_default_needs_a_new_format():
    recorded = schema.RECORD.read_text(encoding="utf-8")
    assert schema.schema() == recorded, "Raise the format, as legacy/migrations.py describes."


def test_every_format_has_saves_among_the_fixtures():
    for number in range(1, schema.FORMAT + 1):
        assert list((FIXTURES / f"format-{number}").glob("*.json"))
