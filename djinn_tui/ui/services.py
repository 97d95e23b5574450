"""What the app lends to every screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import define, field

from djinn_tui.background.client import WorkerClient
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.session.game import OpenGame
from djinn_tui.session.settings import Settings


@define
class Services:
    """The settings and the odds process, which outlive any one screen."""

    seed: int | None = None  # Fixes the dice of new games, for tests and pictures.
    settings: Settings = field(factory=Settings.load)
    worker: WorkerClient = field(factory=WorkerClient)
    keys: Mapping[str, Sequence[str]] = field(factory=dict)  # The rebindings that hold.


class GameToOpen(NamedTuple):
    """A game to show, and what to do first at its table."""

    game: OpenGame
    first: Command | None = None
    party: Import | None = None  # A roster to look over, and then bring in.
