"""Home: paused games, a new one, a quick start and the examples."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from attrs import evolve
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList

from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.games import game_of
from djinn_rules.tales.state import tales_of
from djinn_saves.storage import folder
from djinn_saves.storage.store import SaveFile, Unreadable
from djinn_tui.library.adventures import READY
from djinn_tui.session.game import OpenGame, fresh_seed
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.dialogs.menu import Menu
from djinn_tui.ui.page import Page
from djinn_tui.ui.palette import PaletteEntry
from djinn_tui.ui.screens import new_game
from djinn_tui.ui.screens.new_adventure import Setup
from djinn_tui.ui.screens.quick_start import quick_start
from djinn_tui.ui.screens.reader import HelpScreen
from djinn_tui.ui.services import GameToOpen, Services
from djinn_tui.ui.themes import PlainAscii, content
from djinn_tui.ui.widgets.footer import KeyFooter
from djinn_tui.ui.widgets.lines import Lines

LOGO = (
    "█▀▀▄    █  ▀  █▄  █  █▄  █",
    "█  █    █  █  █ ▀▄█  █ ▀▄█",
    "█▄▄▀ ▀▄▄▀  █  █   █  █   █",
)
STARS = ("✦      ·     ", "    ·     ✦  ", " ·      ·    ")
STARTS = (
    ("1", "Example: Man, Djinn & Dragon", "a drake at the well"),
    ("2", "Example: Arabian Nights", "a duel on the palace roof"),
    *((key, f"Adventure: {each.title}", each.pitch) for key, each in zip("34", READY, strict=True)),
    ("a", "Run an adventure of your own", "from a Markdown file"),
    ("n", "Run a game", "an empty table, for a Sultan and players"),
    ("s", "Play solo", "a tale or a saga, with no Sultan"),
)
NONE_YET = "Enter opens an example. Games save themselves, and will wait for you here."


def summary(path: Path) -> Content:
    """A save in two lines: its title and where it stands, and then who is in it."""
    try:
        table = folder.peek(path)
    except Refusal as refusal:
        cause = refusal.cause if isinstance(refusal, Unreadable) else str(refusal)
        return content([(path.stem, "bold"), ("  cannot be opened", "bad")], [(cause, "dim")])
    sides: dict[str, list[str]] = {}
    for who in table.characters:
        sides.setdefault(who.side, []).append(spans.short(who.name))
    cast = " v ".join(listing(names, most=3) for names in sides.values())
    when = f"round {table.round}" if table.running else f"story {table.story}"
    if table.in_tale and (told := tales_of(table).latest):
        cast = f"{cast}, in {told.title}: {table.scene}"
    title: Line = [(table.title or path.stem, "bold"), (f"  {game_of(table).title} · ", "dim")]
    stem = "" if table.title == path.stem else f"  {path.stem}"
    return content([*title, (when, "accent"), (stem, "faint")], [(cast or "Nobody yet", "dim")])


class Shelf(OptionList):
    """One of the home screen's two lists. Its cursor runs on into the other."""

    BINDINGS = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("enter,space", "select", show=False),
    ]

    def _run_on(self, edge: int, last: bool) -> bool:
        other = self.screen.focus_next() if self.highlighted == edge else None
        if isinstance(other, Shelf):
            other.highlighted = other.option_count - 1 if last else 0
        return other is not None

    def action_cursor_down(self) -> None:
        if not self._run_on(self.option_count - 1, last=False):
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if not self._run_on(0, last=True):
            super().action_cursor_up()


class HomeScreen(Page[GameToOpen]):
    """Lists the saves and the ways to begin, and answers with the game to open."""

    BINDINGS = [
        *(Binding(key, f"begin({at})", show=False) for at, (key, _, _) in enumerate(STARTS)),
        Binding("d", "delete", "delete"),
        Binding("u", "undelete", show=False),
        Binding("b", "bin", "deleted games"),
        Binding("question_mark", "help", "help"),
        Binding("q", "app.quit", "quit"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(classes="page")
        self.services = services
        self.saves = folder.saves()
        self.deleted: list[Path] = []
        self.message: Line = []
        self.paused = Shelf()
        self.notice = Lines(self._notice)
        starts: list[Line] = [
            [(f"{k}  ", "key"), (f"{what:<32}", ""), (why, "dim")] for k, what, why in STARTS
        ]
        self.starts = Shelf(*map(content, starts))

    def compose(self) -> ComposeResult:
        with Vertical(id="body"):
            yield Lines(self._banner, "banner")
            with Vertical(id="saves", classes="panel") as panel:
                panel.border_title = "Paused games"
                yield self.notice
                yield self.paused
            with Vertical(id="begin", classes="panel") as panel:
                panel.border_title = "Begin"
                panel.border_subtitle = content(spans.keys(("↑↓", "move"), ("enter", "open")))
                yield self.starts
        yield KeyFooter()

    def on_mount(self) -> None:
        self.watch(self.paused, "scroll_y", self._read_on, init=False)
        self._rescan(0)

    def _banner(self, cells: int) -> list[Line]:
        plain = any(isinstance(each, PlainAscii) for each in self.app.get_line_filters())
        lines: list[Line] = [
            [(stars, "accent"), (f"{text:^28}", "brass bold"), (stars[::-1], "accent")]
            for text, stars in zip(("", "D J I N N", "") if plain else LOGO, STARS, strict=True)
        ]
        lines.append([("A combat tracker for the Sultan's table, and for playing solo", "dim")])
        return [spans.centre(line, cells) for line in lines]

    def _notice(self, cells: int) -> list[Line]:
        if self.message:
            return spans.wrap(self.message, cells)
        return [] if self.saves else [spans.centre([(NONE_YET, "dim")], cells)]

    def _rescan(self, cursor: int) -> None:
        self.saves = folder.saves()
        self.paused.clear_options()
        self._read_on(cursor)
        self.query_one("#body").set_class(not self.saves, "-first-run")
        self.paused.can_focus = bool(self.saves)
        self.paused.highlighted = min(cursor, len(self.saves) - 1) if self.saves else None
        self.set_focus(self.paused if self.saves else self.starts)
        self.notice.redraw()
        self.refresh_bindings()

    def _read_on(self, reached: float = 0) -> None:
        """List the saves whose rows are coming near, so that many cost no more than a few."""
        wanted = int(reached) + self.app.size.height // 2
        self.paused.add_options(map(summary, self.saves[self.paused.option_count : wanted]))

    def _attempt(self, act: Callable[[], object] | None) -> None:
        self.message = []
        try:
            if act:
                act()
        except Refusal as refusal:
            self.message = [(str(refusal), "bad")]
        self.notice.redraw()

    def warn(self, text: str) -> None:
        self.message = [(text, "bad")]
        self.notice.redraw()

    def offers(self) -> Iterator[PaletteEntry]:
        for at, (key, title, _) in enumerate(STARTS):
            yield PaletteEntry(title, partial(self.action_begin, at), key)
        yield PaletteEntry("Help and rules", self.action_help, "?")
        yield PaletteEntry("Delete the highlighted game", self.action_delete, "d")
        yield PaletteEntry("Undo the last deletion", self.action_undelete, "u")
        yield PaletteEntry("Bring back a deleted game", self.action_bin, "b")
        for path in self.saves:
            yield PaletteEntry(
                f"Resume {path.stem}", partial(self._attempt, partial(self._resume, path))
            )

    @on(OptionList.OptionSelected)
    def _chosen(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self.starts:
            self.action_begin(event.option_index)
        else:
            self._attempt(partial(self._resume, self.saves[event.option_index]))

    def _play(self, opening: GameToOpen | None) -> None:
        if opening and self.is_active:
            self.dismiss(opening)

    def _resume(self, path: Path) -> None:
        try:
            self._play(GameToOpen(OpenGame.open(path, forgiving=True)))
        except Unreadable as error:
            items = [Item("Leave it as it is", False)]
            if error.has_backup:
                items.insert(0, Item("Go back to its backup, and keep the damaged file", True))
            self.app.push_screen(
                Menu("This save cannot be opened", items, str(error)),
                lambda yes: self._attempt(partial(self._restore, path) if yes else None),
            )

    def _restore(self, path: Path) -> None:
        SaveFile(path).restore_backup()
        self._resume(path)

    def _example(self, index: int) -> None:
        save = SaveFile(folder.examples()[index]).read()
        save.table = evolve(save.table, seed=fresh_seed(self.services.seed), flavour=None)
        path = folder.new_path(save.table.title)
        self._play(GameToOpen(OpenGame.create(path, save, forgiving=True)))

    def _begin(self, make: Callable[[], GameToOpen]) -> None:
        self._attempt(lambda: self._play(make()))

    def action_begin(self, index: int) -> None:
        setup = Setup(self.app, self.services, self._begin)
        starts: list[Callable[[], None]] = [  # In the order of STARTS.
            partial(self._example, 0),
            partial(self._example, 1),
            *(partial(setup.ask_for_a_party, each.path) for each in READY),
            setup.ask_for_a_file,
            partial(new_game.new_game, self.app, self.services, self._begin),
            partial(quick_start, self.app, self.services, self._begin),
        ]
        self._attempt(starts[index])

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen.at_home())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or bool(self.saves)

    def action_delete(self) -> None:
        self._attempt(self._delete)

    def _delete(self) -> None:
        if self.focused is not self.paused or (at := self.paused.highlighted) is None:
            raise Refusal("Move to a paused game first.")
        path = self.saves[at]
        self.deleted.append(folder.delete(path))
        self._rescan(at)
        self.message = [(f"Deleted {path.stem}. Press u to bring it back.", "brass")]

    def _undelete(self, path: Path) -> None:
        back = folder.undelete(path)
        self.deleted = [other for other in self.deleted if other != path]
        self._rescan(folder.saves().index(back))

    def action_undelete(self) -> None:
        if self.deleted:
            self._attempt(partial(self._undelete, self.deleted[-1]))
        else:
            self._attempt(self.action_bin)

    def action_bin(self) -> None:
        paths = folder.saves(folder.bin_folder())
        items = [Item(path.stem, partial(self._undelete, path)) for path in paths]
        menu = Menu("Bring back a deleted game", items, empty="No game has been deleted.")
        self.app.push_screen(menu, self._attempt)
