"""The story so far, written out to keep."""

from djinn_rules.core.refusal import Refusal
from djinn_rules.secrets import party_of
from djinn_saves.format.save import Save
from djinn_saves.rosters import files
from djinn_saves.storage.store import SaveFile
from djinn_tui.text import adventure
from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.chronicle.writers import WRITERS
from djinn_tui.text.handouts import page

ENDINGS = {
    "markdown": ".md",
    "obsidian": ".obsidian.md",
    "html": ".html",
    "lonelog": ".lonelog.md",
    "csv": ".csv",
    "adventure": ".adventure.md",
    "sheets": ".sheets.html",
}


def export(file: SaveFile, save: Save, form: str, scope: Scope) -> str:
    if form == "adventure":
        if scope.players:
            raise Refusal("An adventure is all the Sultan's secrets, so it has no players' copy.")
        return adventure.write(save.table, file.path.stem)
    if form == "sheets":
        return page.write(party_of(save.table) if scope.players else save.table)
    if form == "csv":
        return files.write_roster(party_of(save.table) if scope.players else save.table)
    steps = file.whole_history(save).told()
    return WRITERS[form](gather(save.table, steps, file.path.stem, scope))
