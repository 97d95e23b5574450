"""The bestiary, timers, and prepared encounters, which are filled through the same dialogs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from djinn_rules import prepared, roster, timers
from djinn_rules.games import game_of
from djinn_rules.odds.forecast import Forecast
from djinn_rules.odds.sketch import Work
from djinn_rules.refusal import plural
from djinn_rules.table import HEROES
from djinn_tui import forecasts, ink, library, sheets
from djinn_tui.ink import Line
from djinn_tui.language.words import quote
from djinn_tui.screens.ask import Ask
from djinn_tui.screens.builder import BuilderScreen
from djinn_tui.screens.fight_dialogs import who_field
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.story_dialogs import NOTE
from djinn_tui.screens.table import TableScreen
from djinn_tui.widgets.form import Field, Values, choice

Send = Callable[[str], object]  # Takes a command, for the table or for a prepared encounter.


def _verdict(result: Forecast | None) -> Line:
    if result is None:
        return []
    return [(result.difficulty, "brass"), (f"~{result.win[result.ours]:.0%}".rjust(6), "accent")]


def _how_many(screen: TableScreen, send: Send, beast: library.Beast) -> None:
    fields = [
        Field("count", "How many", "1", span=range(1, 100)),
        Field("name", "Name", beast.who.name),
        choice(
            "hidden", "Hidden", ("no", "yes"), hint="Kept off the players' view until you press V."
        ),
    ]

    def submit(values: Values) -> None:
        count = f" count={values['count']}" * (values["count"] != "1")
        hidden = " hidden=yes" * (values["hidden"] == "yes")
        send(f"add {quote(values['name'])} {quote(beast.name)}{count}{hidden}")

    screen.app.open(Ask(f"Add: {beast.who.name}", fields, submit))


def bestiary(screen: TableScreen, send: Send | None = None) -> None:
    desk, items = screen.desk, []
    beasts = list(library.bestiary(game_of(desk.table)).values())
    for beast in beasts:
        who = beast.who
        numbers = ", ".join((sheets.stats_in_words(who), *sheets.gear(who), who.temperament))
        choose = partial(_how_many, screen, send or desk.offer, beast)
        label = who.name + " (yours)" * beast.own
        items.append(Item(label, choose, sheets.pips(who), f"{beast.about} {numbers}.".strip()))

    def weigh() -> Iterator[None]:
        for beast, item in zip(beasts, items, strict=True):
            verdict = _verdict((yield from forecasts.danger(desk.table, [beast.who])))
            item.note = [
                *item.note,
                (" " * (18 - ink.width(verdict)) * bool(verdict), ""),
                *verdict,
            ]
            menu.redraw()

    odds = desk.settings.odds and HEROES in desk.table.standing_sides
    title = "Bestiary" + ", with the heroes' chance against one" * odds
    menu = Menu(title, items, job=weigh() if odds else None)
    screen.app.open(menu)


def condition(screen: TableScreen) -> None:
    stats = game_of(screen.desk.table).stats
    spans = ("rounds", "encounter", "story", "lifted")

    def fields(values: Values) -> list[Field]:
        by = choice("by", "By", ("-3", "-2", "-1", "+1", "+2", "+3"), "-1")
        rounds = Field("rounds", "Rounds", "3", span=range(timers.ROUNDS.high + 1))
        return [
            Field("name", "Condition", ghost="Dazzled"),
            who_field(screen),
            choice("stat", "Shifts", ("nothing", *stats)),
            *[by] * (values.get("stat", "nothing") != "nothing"),
            choice(
                "until",
                "Lasts",
                spans,
                hint="Some rounds, the encounter, the story, or until lifted.",
            ),
            *[rounds] * (values.get("until", "rounds") == "rounds"),
        ]

    def submit(v: Values) -> None:
        shift = f"{v['stat']}={v['by']}" if "by" in v else ""
        span = f"rounds={v['rounds']}" if "rounds" in v else f"until={v['until']}"
        screen.desk.do(f"condition {quote(v['who'])} {quote(v['name'])} {shift} {span}", True)

    screen.app.open(Ask("A condition", fields, submit))


def countdown(screen: TableScreen, send: Send | None = None) -> None:
    beasts = library.bestiary(game_of(screen.desk.table))

    def fields(values: Values) -> list[Field]:
        count = Field("count", "How many", "1", span=range(1, 51))
        return [
            Field("name", "Countdown", ghost="The guards arrive"),
            Field("rounds", "Rounds", "3", span=range(timers.ROUNDS.high + 1)),
            choice(
                "brings", "Brings", ("nobody", *beasts), hint="Reinforcements from the bestiary."
            ),
            *[count] * (values.get("brings", "nobody") != "nobody"),
            choice("hidden", "Hidden", ("no", "yes"), hint="Kept off the players' view."),
        ]

    def submit(v: Values) -> None:
        brings = f" brings={quote(v['brings'])} count={v['count']}" if "count" in v else ""
        (send or screen.desk.do)(
            f"countdown {quote(v['name'])} {v['rounds']}{brings} hidden={v['hidden']}"
        )

    screen.app.open(Ask("A countdown", fields, submit))


def lift(screen: TableScreen) -> None:
    desk = screen.desk
    items = [
        Item(
            f"{who.name}: {sheets.condition_in_words(held)}",
            partial(desk.do, f"lift {quote(who.name)} {quote(held.name)}"),
        )
        for who in desk.table.characters
        for held in who.conditions
    ]
    items += [
        Item(c.name, partial(desk.do, f"cancel {quote(c.name)}")) for c in desk.table.countdowns
    ]
    empty = "There are none. C sets a condition, and T starts a countdown."
    screen.app.open(Menu("Lift or stop", items, empty=empty))


def plans(screen: TableScreen) -> None:
    def create(values: Values) -> None:
        screen.desk.do(f"prepare {quote(values['name'])}")
        _plan(screen, values["name"].strip())

    new = Ask("Prepare an encounter", [Field("name", "Name", ghost="Ambush at the Well")], create)
    items = [
        Item(
            plan.name,
            partial(_plan, screen, plan.name),
            [(plural(len(plan.characters), "character"), "dim")],
        )
        for plan in screen.desk.table.prepared
    ]
    items.append(Item("Prepare a new encounter", partial(screen.app.open, new)))
    screen.app.open(Menu("Prepared encounters", items) if screen.desk.table.prepared else new)


def _plan(screen: TableScreen, name: str) -> None:
    desk, app = screen.desk, screen.app
    plan = roster.find(desk.table.prepared, name, "prepared encounter")
    sandbox = prepared.sandbox(desk.table, plan)
    outlook: list[Forecast] = []

    def send(command: str) -> None:
        desk.do(f"prepare {quote(name)} {command}")
        _plan(screen, name)

    def build(who: Any = None) -> None:
        app.open(BuilderScreen(sandbox, desk.settings, send, who, foe=True, correcting=True))

    def weigh() -> Work[None]:
        table = prepared.with_heroes(desk.table, plan)
        if len(table.standing_sides) > 1:
            outlook.append((yield from forecasts.forecast_of(table)))

    def above(cells: int) -> list[Line]:
        cast = ", ".join(who.name + " (hidden)" * who.hidden for who in plan.characters)
        lines = ink.paragraph(cast or "No foes yet.", cells)[:2]
        lines += [
            [
                (f"{c.name}, after {plural(c.ends_after_round, 'round')}", "brass"),
                (f", brings {len(c.brings)} × {c.brings[0].name}" if c.brings else "", "dim"),
            ]
            for c in plan.countdowns[:2]
        ]
        lines += [[(note, "italic dim")] for note in plan.notes[-2:]]
        return [*lines, *(forecasts.forecast_lines(outlook[0], cells, 0, 2) if outlook else []), []]

    jot = Ask("Note", [NOTE], lambda values: send(f"note {quote(values['text'])}"))
    items = [
        Item("Add foes from the bestiary", partial(bestiary, screen, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(countdown, screen, send)),
        Item("Note", partial(app.open, jot)),
        Item("Bring it to the table", partial(desk.offer, f"bring {quote(name)}")),
        *(Item(f"Edit {who.name}", partial(build, who)) for who in plan.characters),
        *(
            Item(f"Remove {who.name}", partial(send, f"remove {quote(who.name)}"))
            for who in plan.characters
        ),
        *(
            Item(f"Cancel {c.name}", partial(send, f"cancel {quote(c.name)}"))
            for c in plan.countdowns
        ),
        Item("Discard this encounter", partial(desk.do, f"discard {quote(name)}")),
    ]
    app.open(Menu(plan.name, items, above, weigh() if desk.settings.odds else None))
