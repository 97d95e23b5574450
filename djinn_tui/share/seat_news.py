"""What a seat is told of the die that it was asked for, or sent, and for how long that stands."""

from typing import NamedTuple

from djinn_rules.core.dice import Owed
from djinn_saves.format.save import Draft, Save
from djinn_tui.session.dice_in import DiceIn
from djinn_tui.text.players.seat import DieRequest, die_called

FATES = {
    "undone": "Your {} was undone.",
    "dropped": "The Sultan changed the roll, so your {} does not count.",
}
TYPED = "The Sultan has entered {} for you."
ROLLED = "The Sultan has made that roll for you."
TAKEN_BACK = "The Sultan has taken a die back."
CHANGED = "The Sultan has changed the roll."
REMEMBERED = 50  # Steps after which nothing more is said of a die.


class Asking(NamedTuple):
    """A die that a seat is asked for."""

    request: DieRequest
    owed: Owed
    dice: DiceIn  # Those before it.


class Thrown(NamedTuple):
    """A die that a seat has sent."""

    name: str
    face: str
    called: str  # Such as "red 3".
    dice: DiceIn
    ticket: str


class _Said(NamedTuple):
    text: str
    story: object  # It stands until the players' story is another, so no secret step ends it.


def _what_happened(before: Asking, now: Asking | None, save: Save) -> str:
    """Why a die is no longer asked for, when the seat did not send it."""
    earlier, draft = before.dice.draft, save.draft
    if before.dice.fate(save) == "used":
        return ROLLED
    if len(save.history) == before.dice.steps:
        same_roll = draft is None or draft.command == earlier.command
        digits = draft.digits if draft else ""
        if same_roll and len(digits) > len(earlier.digits):
            return TYPED.format(die_called(before.owed, digits[len(earlier.digits)]))
        if same_roll and len(digits) < len(earlier.digits):
            return TAKEN_BACK
    return CHANGED if now and now.request != before.request else ""


class SeatNews:
    """One hero's. Call `follow` after each change, and then read `news` and `receipt`."""

    def __init__(self) -> None:
        self._asking: Asking | None = None
        self._thrown: Thrown | None = None
        self._news: _Said | None = None
        self._used_in: object = None  # The story as the thrown die's roll left it.
        self.receipt: dict[str, str] | None = None  # While the last die sent is still news.

    @property
    def news(self) -> str | None:
        return self._news.text if self._news else None

    def sent(self, thrown: Thrown) -> None:
        self._thrown, self._asking, self._news, self._used_in = thrown, None, None, None
        self.receipt = {"ticket": thrown.ticket, "said": f"Your {thrown.called} is in."}

    def follow(self, asking: Asking | None, save: Save, story: object) -> None:
        before, self._asking = self._asking, asking
        if self._news and self._news.story != story:
            self._news = None
        said = self._of_the_thrown_die(save, story)
        if said := said or (_what_happened(before, asking, save) if before else ""):
            self._news, self.receipt = _Said(said, story), None

    def _of_the_thrown_die(self, save: Save, story: object) -> str:
        thrown = self._thrown
        if thrown is None or len(save.history) > thrown.dice.steps + REMEMBERED:
            return ""
        fate = thrown.dice.fate(save)
        if fate in FATES:
            self._thrown = None
            return FATES[fate].format(thrown.called)
        if fate == "waiting" and save.draft:  # A correction may have moved it to another command.
            draft = Draft(save.draft.command, thrown.dice.draft.digits)
            self._thrown = thrown._replace(dice=DiceIn(draft, len(save.history)))
        elif self._used_in is None:
            self._used_in = story
        elif self._used_in != story:
            self.receipt = None
        return ""
