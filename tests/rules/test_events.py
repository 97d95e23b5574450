"""The table that says what each event means."""

from typing import get_args

from djinn_rules.core.events import MEANINGS, Event
from djinn_tui.text.log.amendments import POINTS


def test_every_event_has_a_row():
    assert set(MEANINGS) == set(get_args(Event))


def test_every_turning_point_has_words_for_an_amendment():
    assert set(POINTS) == {event for event, meaning in MEANINGS.items() if meaning.turning_point}
