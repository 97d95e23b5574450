"""Home: paused games, a new one, a quick start and the examples."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult

from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal, listing
from djinn_rules.table import changed
from djinn_saves import folder
from djinn_saves.store import SaveFile, Unreadable
from djinn_tui import ink
from djinn_tui.game import OpenGame, fresh_seed
from djinn_tui.ink import Line
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.page import Page
from djinn_tui.widgets.keybar import KeyBar
from djinn_tui.widgets.panel import Panel, box, titled, window
from djinn_tui.widgets.stack import Column, Row

LOGO = (
    "█▀▀▄    █  ▀  █▄  █  █▄  █",
    "█  █    █  █  █ ▀▄█  █ ▀▄█",
    "█▄▄▀ ▀▄▄▀  █  █   █  █   █",
)
STARS = ("✦      ·     ", "    ·     ✦  ", " ·      ·    ")


class Start(NamedTuple):
    key: str
    label: str
    about: str
    act: Callable[[], object]


class HomeScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self.starts = [
            Start(
                "1",
                "Example: Man, Djinn & Dragon",
                "a drake at the well",
                partial(self._example, 0),
            ),
            Start(
                "2",
                "Example: Arabian Nights",
                "a duel on the palace roof",
                partial(self._example, 1),
            ),
            Start("n", "New game", "an empty table, for a Sultan", self._new_game),
            Start("s", "Quick start", "a hero and a quest, for one", self._quick_start),
        ]
        self.banner = Panel(self._banner, "banner")
        self.deleted: list[Path] = []
        self.in_view = range(0)
        self.rescan()

    def rescan(self) -> None:
        self.saves = folder.saves()
        self.summaries: dict[Path, tuple[Line, Line, Line]] = {}
        self.cursor = 0

    def build(self) -> ComposeResult:
        with Row(id="middle"), Column(id="body"):
            yield self.banner
            yield Panel(self._saves, "saves", self._save_clicked, self._move)
            yield Panel(self._starts, "begin", lambda _, y: self._choose(len(self.saves) + y - 1))
        yield KeyBar(self._hints, self.press)

    def fit(self) -> None:
        self.banner.set_rows(5 if self.app.size.height < 32 else 8)

    def _hints(self) -> list[tuple[str, str]]:
        on_save = self.cursor < len(self.saves)
        hints = [("enter", "resume" if on_save else "open"), ("↑↓", "move")]
        return hints + [("d", "delete")] * on_save + [("b", "deleted games")]

    def _banner(self, cells: int, rows: int) -> list[Line]:
        logo = ("", "D J I N N", "") if self.app.look.ascii else LOGO
        lines = [
            [(stars, "accent"), (f"{text:^28}", "brass bold"), (stars[::-1], "accent")]
            for text, stars in zip(logo, STARS, strict=True)
        ]
        lines.append([("A combat tracker for the Sultan's table", "dim")])
        return [[]] * ((rows - 3) // 2) + [ink.centre(line, cells) for line in lines]

    def _summary(self, path: Path) -> tuple[Line, Line, Line]:
        """Read only when its row comes into view, so that many saves cost no more than a few."""
        if path not in self.summaries:
            try:
                table = folder.peek(path)
            except Refusal as refusal:
                cause = str(refusal).rpartition(f"{path.name}: ")[2]
                self.summaries[path] = (
                    [(path.stem, "bold")],
                    [("cannot be opened", "bad")],
                    [(cause, "dim")],
                )
            else:
                sides: dict[str, list[str]] = {}
                for who in table.characters:
                    sides.setdefault(who.side, []).append(ink.short(who.name))
                cast = " v ".join(listing(names, most=3) for names in sides.values())
                when = f"round {table.round}" if table.running else f"story {table.story}"
                self.summaries[path] = (
                    [
                        (table.title or path.stem, "bold"),
                        (f"  {path.stem}" * (table.title != path.stem), "faint"),
                    ],
                    [(f" {game_of(table).title} · ", "dim"), (when, "accent")],
                    [(cast or "Nobody yet", "dim")],
                )
        return self.summaries[path]

    def _row(self, index: int, left: Line, right: Line, cells: int, mark: str = "▸ ") -> Line:
        line = ink.spread([(mark if index == self.cursor else "  ", "brass"), *left], right, cells)
        return ink.tinted(line, "chosen") if index == self.cursor else line

    def _saves(self, cells: int, rows: int) -> list[Line]:
        inner, count = cells - 4, len(self.saves)
        notice = ink.wrap(self.message, inner) if self.message else []
        self.in_view = window(
            count, (rows - 2 - len(notice)) // 2, self.cursor * (self.cursor < count)
        )
        lines: list[Line] = []
        for index in self.in_view:
            title, when, cast = self._summary(self.saves[index])
            lines += [self._row(index, title, when, inner), self._row(index, cast, [], inner, "  ")]
        if not count:
            text = "None yet. Enter opens an example. Games save themselves and wait here."
            lines = ink.paragraph(text, inner, "dim")
        lines += [[]] * (rows - 2 - len(lines) - len(notice)) + notice
        corner = [(f"{count} in all ↑↓", "dim")] if len(self.in_view) < count else []
        return box(lines, cells, rows, titled("Paused games"), corner)

    def _starts(self, cells: int, rows: int) -> list[Line]:
        lines = [
            self._row(index, [(f"{s.key}  ", "key"), (s.label, "")], [(s.about, "dim")], cells - 4)
            for index, s in enumerate(self.starts, len(self.saves))
        ]
        return box(lines, cells, rows, titled("Begin"))

    def _move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % (len(self.saves) + len(self.starts))

    def _save_clicked(self, _: int, y: int) -> None:
        if 0 <= (y - 1) // 2 < len(self.in_view):
            self._choose(self.in_view[(y - 1) // 2])

    def _choose(self, index: int) -> None:
        if index >= len(self.saves):
            for start in self.starts[index - len(self.saves) :][:1]:
                start.act()
            return
        try:
            self.app.play(OpenGame.open(self.saves[index], forgiving=True))
        except Unreadable as error:
            restore = Item(
                "Go back to its backup, and keep the damaged file", partial(self._restore, index)
            )
            items = [restore] * error.has_backup + [Item("Leave it as it is", list)]
            told = str(error)
            self.app.open(
                Menu("This save cannot be opened", items, lambda cells: ink.paragraph(told, cells))
            )

    def _restore(self, index: int) -> None:
        SaveFile(self.saves[index]).restore_backup()
        self._choose(index)

    def _example(self, index: int) -> None:
        save = SaveFile(folder.examples()[index]).read()
        save.table = changed(save.table, seed=fresh_seed(self.app.seed))
        self.app.play(OpenGame.create(folder.new_path(save.table.title), save, forgiving=True))

    def _new_game(self) -> None:
        from djinn_tui.screens.new_game import new_game

        new_game(self.app)

    def _quick_start(self) -> None:
        from djinn_tui.screens.new_game import quick_start

        quick_start(self.app)

    def _help(self) -> None:
        from djinn_tui.screens.help import help_screen

        self.app.open(help_screen("djinn"))

    def _delete(self) -> None:
        if self.cursor >= len(self.saves):
            raise Refusal("Move to a paused game first.")
        path, cursor = self.saves[self.cursor], self.cursor
        self.deleted.append(folder.delete(path))
        self.rescan()
        self.cursor = max(0, min(cursor, len(self.saves) - 1))
        self.say([(f"Deleted {path.stem}. Press u to bring it back.", "brass")])

    def _undelete(self, path: Path) -> None:
        back = folder.undelete(path)
        self.deleted = [other for other in self.deleted if other != path]
        self.rescan()
        self.cursor = self.saves.index(back)

    def _undo(self) -> None:
        self._undelete(self.deleted[-1]) if self.deleted else self._bin()

    def _bin(self) -> None:
        items = [
            Item(p.stem, partial(self._undelete, p)) for p in folder.saves(folder.bin_folder())
        ]
        self.app.open(Menu("Bring back a deleted game", items, empty="No game has been deleted."))

    def _verbs(self) -> list[Start]:
        app = self.app
        return [
            *self.starts,
            Start("d", "Delete the highlighted game", "", self._delete),
            Start("u", "Undo the last deletion", "", self._undo),
            Start("b", "Bring back a deleted game", "", self._bin),
            Start("", "Theme: night or day", "", partial(app.toggle, "theme")),
            Start("", "Plain ASCII on or off", "", partial(app.toggle, "ascii")),
            Start("?", "Help and rules", "", self._help),
            Start("q", "Quit", "", app.leave),
        ]

    def press(self, key: str) -> None:
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 5, "pageup": -5}
        if key in steps:
            self._move(steps[key])
        elif key == "tab":
            self.cursor = len(self.saves) if self.cursor < len(self.saves) else 0
        elif key in ("enter", "space"):
            self._choose(self.cursor)
        elif key == "ctrl+p":
            items = [Item(verb.label, verb.act, [(verb.key, "key")]) for verb in self._verbs()]
            items += [
                Item(f"Resume {p.stem}", partial(self._choose, i)) for i, p in enumerate(self.saves)
            ]
            self.app.open(Menu("Commands", items))
        elif verb := next((verb for verb in self._verbs() if verb.key == key), None):
            verb.act()
