"""Each dialog gives its answer through `dismiss`, and None if it was left."""

from typing import TYPE_CHECKING

from djinn_tui.ui.on_first_use import importer

if TYPE_CHECKING:
    from djinn_tui.ui.dialogs.bestiary import Bestiary as Bestiary
    from djinn_tui.ui.dialogs.clocks import Clock as Clock
    from djinn_tui.ui.dialogs.clocks import Clocks as Clocks
    from djinn_tui.ui.dialogs.command_line import CommandLine as CommandLine
    from djinn_tui.ui.dialogs.form import Form as Form
    from djinn_tui.ui.dialogs.menu import Menu as Menu
    from djinn_tui.ui.dialogs.note import NoteEditor as NoteEditor
    from djinn_tui.ui.dialogs.notice import Notice as Notice
    from djinn_tui.ui.dialogs.plan import PlanMenu as PlanMenu
    from djinn_tui.ui.dialogs.search import LogSearch as LogSearch
    from djinn_tui.ui.dialogs.ticks import Ticks as Ticks
else:
    __getattr__ = importer(
        __name__,
        Bestiary="bestiary",
        Clock="clocks",
        Clocks="clocks",
        CommandLine="command_line",
        Form="form",
        Menu="menu",
        NoteEditor="note",
        Notice="notice",
        PlanMenu="plan",
        LogSearch="search",
        Ticks="ticks",
    )
