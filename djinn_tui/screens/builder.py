"""The character builder. It also edits a character and spends experience."""

from collections.abc import Callable
from random import Random
from typing import Any

from textual.app import ComposeResult

from djinn_rules.djinn.model import BUDGETS
from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal, plural
from djinn_rules.table import HEROES
from djinn_tui import ink, library, sheets
from djinn_tui.ink import Line, percent
from djinn_tui.screens.blueprint import Blueprint
from djinn_tui.screens.page import Page, top_bar
from djinn_tui.screens.table import TableScreen
from djinn_tui.screens.verbs import selected_name
from djinn_tui.settings import Settings
from djinn_tui.widgets.form import Form
from djinn_tui.widgets.keybar import KeyBar
from djinn_tui.widgets.panel import Panel, box, titled
from djinn_tui.widgets.stack import Row


class BuilderScreen(Page):
    def __init__(
        self,
        table: Any,
        settings: Settings,
        send: Callable[[str], object],
        who: Any = None,
        foe: bool = False,
        correcting: bool = False,
    ) -> None:
        """Hands `send` the commands that add a character, or that change `who`."""
        super().__init__()
        self.table, self.settings, self.send = table, settings, send
        self.game = game_of(table)
        self.blueprint = Blueprint(table, who, foe, correcting)
        self.form = Form(self.blueprint.fields)
        self.sheet = Panel(self._form, "form", lambda _, y: self.form.click(y - 1))
        self.rng = Random(table.seed + table.last_id)
        if who:
            self.form.move_to(1)

    def build(self) -> ComposeResult:
        who = self.blueprint.who
        title = [(f"Edit {who.name}" if who else "Character builder", "bold")]
        yield Panel(
            lambda cells, _: top_bar(title, [(self.game.title, "dim")], cells),
            "top",
            ground="raised",
        )
        with Row(id="middle"), Row(id="bench"):
            yield self.sheet
            yield Panel(self._advice, "advice")
        hints = [
            ("↑↓", "field"),
            ("←→", "change"),
            (f"1-{self.game.top}", "set"),
        ]
        yield KeyBar(
            lambda: [*hints, *[("^r", "random")] * (not who)],
            self.press,
            (("enter", "done"), ("esc", "back")),
        )

    def fit(self) -> None:
        self.sheet.set_cells(self.by_width(44, 56, 56))

    def paste(self, text: str) -> None:
        self.form.insert(text)

    def press(self, key: str) -> None:
        form = self.form
        if key == "escape":
            self.app.close(self)
        elif key == "enter" and form.field.key == "name" and not self.blueprint.who:
            form.press("down")
        elif key == "enter":
            for command in self.blueprint.commands(form.values):
                self.send(command)
            self.app.close(self)
        elif key == "ctrl+r" or (key == "r" and form.field.span):
            self._randomise()
        elif key != "space" or form.field.key != "name" or form.values["name"]:
            if key.isdigit() and form.field.key == "kind":
                form.press("down")
            form.press(key)

    def _randomise(self) -> None:
        form = self.form
        if not self.blueprint.who:
            stats = self.game.random_stats(form.values["kind"], self.rng)
            name = form.values["name"] or self.rng.choice(library.tables()["name"])
            form.update({"name": name} | {stat: str(n) for stat, n in stats.items()})
            form.move_to(max(form.cursor, 1))

    def _points(self) -> Line:
        values, who = self.form.values, self.blueprint.who
        spent = sum(int(values[stat]) for stat in self.game.stats if stat in values)
        if who and getattr(who, "experience", 0):
            left = who.experience + sum(who.stats.values()) - spent
        elif not who and values["kind"] in BUDGETS:
            left = BUDGETS[values["kind"]] - spent
        else:
            return [("no point budget", "dim")]
        if left < 0:
            return [(f"{plural(-left, 'point')} over", "bad bold")]
        return [(f"{plural(left, 'point')} left", "brass bold" if left else "good")]

    def _form(self, cells: int, rows: int) -> list[Line]:
        lines = self.form.lines(cells - 4, rows - 2)
        more = [("more ↓", "dim")] if self.form.shown.stop < len(self.form.fields) else []
        return box(lines, cells, rows, titled("Character"), self._points(), more, "brass")

    def _odds(self, who: Any, cells: int) -> list[Line]:
        advice = self.game.advise(self.table, who)
        blow = "Hit" if self.game.name == "djinn" else "scratch"
        shares = {
            f"Gives a {blow}": advice.gives,
            f"Takes a {blow}": advice.takes,
            "Wins a duel": advice.wins,
        }
        lines = [titled(f"Against {advice.field}")]
        for label, share in shares.items():
            meter = ink.bar(share, min(30, cells - 21))
            lines.append([(f"{label:<16}", "dim"), *meter, (f"{percent(share):>5}", "bold")])
        lines += [[], titled("One more point wins")]
        for at, (stat, gain) in enumerate(advice.gains.items()):
            best = [("  helps most", "good")] if not at and gain > 0 else []
            lines.append(
                [(f"{sheets.stat_name(who.kind, stat):<10}", "dim"), (f"{gain:+6.1%}", ""), *best]
            )
        return lines

    def _advice(self, cells: int, rows: int) -> list[Line]:
        inner, field = cells - 4, self.form.field
        lines = [titled(field.label), *ink.paragraph(field.hint, inner)]
        lines += [[]] * max(1, 5 - len(lines))
        lines += [*ink.wrap(self.message, inner), []] if self.message else []
        try:
            who = self.blueprint.character(self.form.values)
        except Refusal as refusal:
            lines += [] if self.message else ink.paragraph(str(refusal), inner, "bad")
        else:
            for warning in self.game.warnings(self.table, who):
                lines += [*ink.paragraph(f"! {warning}", inner, "bad"), []]
            lines += self._odds(who, inner) if self.settings.odds else []
        if self.table.characters and rows - len(lines) > 9:
            lines += [[], titled("At the table")]
            for other in self.table.characters[: rows - 2 - len(lines)]:
                lines.append(
                    [(f"{ink.short(other.name)} ", ""), (f"{other.kind}, {other.side}", "dim")]
                )
        return box(lines, cells, rows, titled("Advice"))


def add(screen: TableScreen) -> None:
    desk = screen.desk
    foe = HEROES in desk.table.standing_sides
    screen.app.open(BuilderScreen(desk.table, desk.settings, desk.offer, foe=foe))


def edit(screen: TableScreen) -> None:
    desk = screen.desk
    selected_name(screen)
    screen.app.open(
        BuilderScreen(desk.table, desk.settings, lambda line: desk.offer(line, True), desk.selected)
    )
