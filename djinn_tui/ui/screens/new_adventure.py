"""Beginning a game from an adventure: its file, its game and its party."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import App

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Slips
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_saves.markdown import adventure
from djinn_saves.storage import folder
from djinn_tui.commands.run import Run
from djinn_tui.commands.verbs.characters import Remove
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.commands.verbs.table import Enter
from djinn_tui.text.panels import sheets
from djinn_tui.ui.dialogs.form import Form
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.report import slips_report
from djinn_tui.ui.dialogs.ticks import Ticks
from djinn_tui.ui.screens.new_game import Begin, create_game
from djinn_tui.ui.services import GameToOpen, Services
from djinn_tui.ui.widgets.fields import Field, Picker, Text

READY, FILE, LATER = "ready-made", "from a file", "built at the table"
TICK = "Tick the heroes who have a player."


class Reading(NamedTuple):
    """An adventure as it would come into an empty game."""

    game: Ruleset
    title: str
    heroes: list[Combatant]


def _readings(path: Path) -> list[Reading]:
    """One for each game that can take it in. With none, the slips of the nearest are raised."""
    found, refusals = [], []
    for game in GAMES.values():
        try:
            table = Run(game.table(), Import(str(path))).finish().after
        except Slips as refusal:
            refusals.append(refusal)
        else:
            heroes = [who for who in table.everyone if who.is_hero]
            found.append(Reading(game, table.adventures[0].title, heroes))
    if not found:
        raise max(refusals, key=lambda refusal: bool(refusal.slips))
    return found


class Setup:
    """Asks its questions one after another, and makes the save only after the last."""

    def __init__(self, app: App[object], services: Services, begin: Begin) -> None:
        self.app, self.services, self.begin = app, services, begin

    def ask_for_a_file(self) -> None:
        file = Text("File", hint="An adventure in Markdown, whose name ends in .md.")

        def path() -> Path:
            found = folder.typed_path(folder.undragged(file.typed)).absolute()
            adventure.need_one(found)
            return found

        self.app.push_screen(Form("Run an adventure", [file], path), self.ask_for_a_party)

    def ask_for_a_party(self, path: Path | None) -> None:
        if path is None:
            return
        try:
            self._party(path, _readings(path))
        except Slips as refusal:
            self.app.push_screen(slips_report(refusal, path), self.ask_for_a_party)

    def _party(self, path: Path, readings: Sequence[Reading]) -> None:
        game = Picker("Game", readings, name=lambda reading: reading.game.title)
        sources = [*([READY] if any(each.heroes for each in readings) else []), FILE, LATER]
        source = Picker("Heroes", sources, hint="A file is a spreadsheet, or another save.")
        source.spelt_out = True
        known = (save.stem for save in folder.saves())
        roster = Text("File", known=known, hint="A spreadsheet, or the name of another save.")
        roster.only_if(lambda: source.value == FILE)

        def party() -> Import | str:
            if source.value != FILE:
                return source.value
            command = Import(folder.undragged(roster.typed), prepared=False)
            command.survey(game.value.game)  # So that a fault shows before any save is made.
            return command

        def chosen(answer: Import | str | None) -> None:
            reading = game.value
            start = partial(self._opened, path, reading)
            if answer == READY and reading.heroes:
                self._tick(reading, lambda names: self.begin(partial(start, names)))
            elif answer:
                self.begin(partial(start, [], answer if isinstance(answer, Import) else None))

        fields: list[Field] = [game, source, roster] if len(readings) > 1 else [source, roster]
        self.app.push_screen(Form(readings[0].title, fields, party), chosen)

    def _tick(self, reading: Reading, then: Callable[[list[str]], None]) -> None:
        table = reading.game.table()
        items = [
            Item(who.name, who.name, [(who.about or sheets.stats_in_words(table, who), "dim")])
            for who in reading.heroes
        ]
        ticks = Ticks("Who plays tonight", items, TICK, [who.name for who in reading.heroes])
        self.app.push_screen(ticks, lambda names: None if names is None else then(names))

    def _opened(
        self, path: Path, reading: Reading, playing: list[str], party: Import | None = None
    ) -> GameToOpen:
        """Of the adventure's own heroes, only those who are `playing` are kept."""
        opened = create_game(reading.game, reading.title, [], self.services.seed)
        opened.do(Import(str(path)))
        heroes = [who for who in opened.table.bench if who.is_hero]
        for who in heroes:
            if who.name not in playing:
                opened.do(Remove(who))
        if playing:
            opened.do(Enter(tuple(who for who in heroes if who.name in playing)))
        return GameToOpen(opened, party=party)
