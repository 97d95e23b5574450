"""The command that shows the players what was hidden or backstage."""

from typing import Annotated

from attrs import field

from djinn_rules import groups
from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_tui.commands.language.args import NamesOrSides, Word
from djinn_tui.commands.language.command import Command, command


@command(
    "reveal [A|SIDE...] [countdown=NAME]",
    "Show the players the foes before the start. Whatever is hidden shows only if you name it.",
)
class Reveal(Command):
    group: NamesOrSides = ()
    countdown: Annotated[str, Word("a countdown's name")] = field(default="", kw_only=True)

    def run(self, play: Play) -> None:
        if self.countdown:
            timers.reveal_countdown(play, self.countdown)
        if self.group or not self.countdown:
            groups.reveal(play, self.group)
