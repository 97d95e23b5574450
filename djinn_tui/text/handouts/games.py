"""The register of each game's sheet."""

from collections.abc import Callable
from typing import cast

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.table import Table
from djinn_tui.text.handouts import djinn, swordplay
from djinn_tui.text.handouts.sheet import HeroSheet

SheetMaker = Callable[[Table, Combatant], HeroSheet]

# Each is given only its own game's tables and characters.
SHEETS = {"djinn": cast(SheetMaker, djinn.sheet), "swordplay": cast(SheetMaker, swordplay.sheet)}
