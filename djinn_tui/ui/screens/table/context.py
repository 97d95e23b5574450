"""What an action is given: the game, a way to do a command, and the parts that it may speak to."""

from collections.abc import Callable, Sequence

from attrs import define, field

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import WAIT, Digits
from djinn_tui.commands.run import preview
from djinn_tui.session.session import Session
from djinn_tui.text.markup.keys import keyed
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels.prompt import chances_line
from djinn_tui.ui.dialogs.form import FormTitle
from djinn_tui.ui.dialogs.item import Act
from djinn_tui.ui.screens.table.autoplay import AutoPlay
from djinn_tui.ui.screens.table.dialog_stack import DialogStack
from djinn_tui.ui.screens.table.dispatch import Dispatcher
from djinn_tui.ui.screens.table.odds_panel import OddsPanel
from djinn_tui.ui.screens.table.phones import Phones
from djinn_tui.ui.screens.table.prompt import Prompt
from djinn_tui.ui.screens.table.reading import Pager
from djinn_tui.ui.screens.table.scene_panel import ScenePanel
from djinn_tui.ui.services import Services
from djinn_tui.ui.widgets.fields import Field

Send = Callable[[Command], object]  # Takes a command, for the table or for a prepared encounter.


def nobody_yet() -> Refusal:
    return Refusal(keyed("Nobody is at the table yet. Press <a> to add someone."))


@define
class Remembered:
    """What the dialogs start on, from the last time that they were used at this table."""

    kind: str = ""  # The builder's.
    stat: str = ""  # The last test's, with its number.
    number: int | None = None
    lines: list[str] = field(factory=list)  # Those typed after the colon.


@define
class Context:
    """An action's whole reach. It knows nothing of the screen's layout."""

    session: Session
    services: Services
    dispatcher: Dispatcher
    dialogs: DialogStack
    prompt: Prompt
    autoplay: AutoPlay
    reading: Pager
    scene: ScenePanel
    odds: OddsPanel
    phones: Phones
    key_help: Callable[[int], list[Line]]  # This game's keys, for a width.
    go_home: Act
    quit: Act
    open_palette: Act
    remembered: Remembered = field(factory=Remembered)

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def who(self) -> Combatant:
        """The selected character."""
        if (who := self.session.selected) is None:
            raise nobody_yet()
        return who

    def do(self, command: Command, digits: Digits = WAIT, stay: bool = False) -> None:
        """Do a command. One that needs dice waits at the prompt for Space or digits.

        With `stay`, the selection does not move on.
        """
        self.dialogs.forget_way_back()
        self.dispatcher.do(command, digits, stay)

    def form(
        self,
        title: FormTitle,
        fields: Sequence[Field],
        build: Callable[[], Command],
        send: Send | None = None,
        odds: bool = False,
    ) -> None:
        """A form that ends in a command. With `odds`, it shows the chances as it is filled in."""

        def checked() -> Command:
            command = build()
            if not command.slow and send is None:
                preview(self.table, command)
            return command

        def chances() -> list[Line]:
            if not odds or not self.odds.most_chances:
                return []
            return [chances_line(preview(self.table, build()).chances, self.odds.most_chances)]

        self.dialogs.fill_in(title, fields, checked, send or self.do, chances)
