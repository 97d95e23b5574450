"""Whole screens."""

from typing import TYPE_CHECKING

from djinn_tui.ui.on_first_use import importer

if TYPE_CHECKING:
    from djinn_tui.ui.screens.builder import BuilderScreen as BuilderScreen
    from djinn_tui.ui.screens.home import HomeScreen as HomeScreen
    from djinn_tui.ui.screens.reader import ForecastScreen as ForecastScreen
    from djinn_tui.ui.screens.reader import HelpScreen as HelpScreen
    from djinn_tui.ui.screens.table.log import LogScreen as LogScreen
    from djinn_tui.ui.screens.watch import WatchScreen as WatchScreen
else:
    __getattr__ = importer(
        __name__,
        BuilderScreen="builder",
        HomeScreen="home",
        ForecastScreen="reader",
        HelpScreen="reader",
        LogScreen="table.log",
        WatchScreen="watch",
    )
