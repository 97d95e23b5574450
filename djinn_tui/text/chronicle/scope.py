"""How much of the story an export is to hold."""

from typing import Literal, NamedTuple

Story = int | Literal["last"] | None


class Scope(NamedTuple):
    """What an export covers."""

    dice: bool = False
    story: Story = None  # None for them all.
    players: bool = False  # Only what the players saw.
