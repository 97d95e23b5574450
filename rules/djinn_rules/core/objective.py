"""What a fight is about, when it is more than who is left standing."""

from typing import NamedTuple


class Deadline(NamedTuple):
    """A countdown against which the heroes fight."""

    countdown: str  # Its name.
    loses: bool  # Whether running out loses the fight. Otherwise it only makes it harder.
    words: str  # Told when it runs out.
    missed: bool  # It has run out while the foes still fought.
    escaped: bool  # It has run out after the foes had run, so they are gone for good.


class Objective(NamedTuple):
    """All that the games and the odds know of a tale, a quest or a set piece."""

    leader: int | None = None  # The id of a foe whom it is enough to beat.
    leader_beaten: bool = False
    deadline: Deadline | None = None
    needs_pursuit: bool = True  # If not, it is enough to make every foe run.
