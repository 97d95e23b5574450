"""The register of each game's commands."""

from typing import cast

from djinn_rules.core.table import Table
from djinn_tui.commands.djinn import DjinnPhrases
from djinn_tui.commands.phrasebook import Phrasebook
from djinn_tui.commands.swordplay import SwordPhrases

PHRASEBOOKS = {book.start.game: cast(Phrasebook, book) for book in (DjinnPhrases(), SwordPhrases())}


def phrasebook_of(table: Table) -> Phrasebook:
    return PHRASEBOOKS[table.game]
