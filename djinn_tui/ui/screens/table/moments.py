"""The moments at which an action is worth a place in the footer."""

from djinn_rules import scenes
from djinn_tui.session.session import Session
from djinn_tui.text.panels import scene
from djinn_tui.ui.screens.table import (
    journal,
)


def fighting(session: Session) -> bool:
    table = session.table
    return table.running and len(table.standing_sides) > 1 and not table.defeated


def between(session: Session) -> bool:
    return not session.table.running


def solo(session: Session) -> bool:
    return session.table.is_solo


def journaling(session: Session) -> bool:
    return between(session) and journal.in_use(session)


def has_a_passage(session: Session) -> bool:
    plan = scene.in_view(session.table)
    return plan is not None and scenes.next_passage(plan) is not None


def mid_roll(session: Session) -> bool:
    return session.waiting is not None


def always(_: Session) -> bool:
    return True


def any_hidden(session: Session) -> bool:
    return any(who.hidden for who in session.table.characters)
