"""Everything that can be done at the table, with its key. Help and the palette read this list."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal
from djinn_tui.language.words import quote

if TYPE_CHECKING:
    from djinn_tui.screens.table import TableScreen

Act = Callable[["TableScreen"], object]


class Verb(NamedTuple):
    group: str
    key: str  # As the help shows it. Empty for one that only the palette offers.
    title: str
    act: Act
    game: str | None = None


def selected_name(screen: "TableScreen") -> str:
    if screen.desk.selected is None:
        raise Refusal("Nobody is at the table yet. Press a to add someone.")
    return quote(screen.desk.selected.name)


def _command(template: str, stay: bool = False) -> Act:
    """A table command, with {} for the selected character."""
    return lambda screen: screen.desk.offer(
        template.format(selected_name(screen)) if "{}" in template else template, stay
    )


def _dialog(path: str) -> Act:
    """Dialogs are imported when first opened, which keeps them out of the start-up time."""
    module, name = path.split(".")
    return lambda screen: getattr(import_module(f"djinn_tui.screens.{module}"), name)(screen)


def _space(screen: "TableScreen") -> None:
    desk = screen.desk
    if desk.draft or desk.next.command:
        desk.roll_on()
    else:
        _dialog("fight_dialogs.fate" if desk.next.ask == "fate" else "builder.add")(screen)


def _roll_on(screen: "TableScreen") -> None:
    desk = screen.desk
    if desk.draft or not desk.table.running or desk.next.ask:
        _space(screen)
    else:
        screen.play("until")


def _flee(screen: "TableScreen") -> None:
    name, desk = selected_name(screen), screen.desk
    if desk.selected.status in ("away", "yielded"):
        desk.offer(f"return {name}")
    elif desk.table.game == "swordplay" and desk.table.spent(desk.selected):
        _dialog("fight_dialogs.flee_later")(screen)
    else:
        desk.offer(f"flee {name}", stay=desk.table.game == "swordplay")


def _unhurt(screen: "TableScreen") -> None:
    name, who = selected_name(screen), screen.desk.selected
    harm = game_of(screen.desk.table).harm
    if not who.harm:
        raise Refusal(f"{who.name} has no {harm} to take off.")
    screen.desk.offer(f"set {name} {harm}={who.harm - 1}", stay=True)


def _hide(screen: "TableScreen") -> None:
    name = selected_name(screen)
    screen.desk.offer(f"set {name} hidden={'no' if screen.desk.selected.hidden else 'yes'}", True)


def _undo(screen: "TableScreen") -> None:
    screen.desk.take_back(whole=True) if screen.desk.draft else screen.desk.do("undo")


def _escape(screen: "TableScreen") -> None:
    screen.desk.take_back(whole=True) if screen.desk.draft else screen.app.go_home()


def _face_about(screen: "TableScreen") -> None:
    if foe := screen.desk.pair[1]:
        screen.desk.select(foe)


def _flavour(screen: "TableScreen") -> None:
    screen.desk.do(f"flavour {'off' if screen.desk.table.flavour else 'on'}")


fight, cast, story, solo, app = (
    partial(Verb, group)
    for group in ("Fighting", "Characters", "The story", "Solo play", "The app")
)
VERBS = [
    fight("space", "Do the next thing, as the prompt names it", _space),
    fight("1-6", "Type a real die for that same thing", _space),
    fight("backspace", "Take back a typed die", lambda screen: screen.desk.take_back()),
    fight(".", "Roll until something happens", _roll_on),
    fight("u", "Undo", _undo),
    fight("U", "Redo", lambda screen: screen.desk.do("redo")),
    fight("n", "Next: pass the turn", _command("next"), "djinn"),
    fight("n", "Next: end the round", _command("next"), "swordplay"),
    fight("r", "Rest: pass quiet rounds until the next recovery", _command("rest"), "swordplay"),
    fight("t", "Target someone", _dialog("fight_dialogs.target")),
    fight("f", "Flee, or return", _flee),
    fight("y", "Yield", _command("yield {}")),
    fight("+", "Give a Hit", _command("hit {}", stay=True), "djinn"),
    fight("+", "Give a scratch", _command("scratch {}", stay=True), "swordplay"),
    fight("-", "Take off a Hit or a scratch", _unhurt),
    fight("s", "Test one character (a skill test)", _dialog("fight_dialogs.test")),
    fight("v", "Contest between two (a conflict test)", _dialog("fight_dialogs.contest")),
    fight("w", "Wish", _dialog("fight_dialogs.wish"), "djinn"),
    fight("g", "Grant a wish's ready effect", _dialog("fight_dialogs.grant"), "djinn"),
    fight(
        "z",
        "House rules: spells, horses, stealth, weak spots",
        _dialog("fight_dialogs.house"),
        "swordplay",
    ),
    cast("up", "Select the one above", lambda screen: screen.desk.move_selection(-1)),
    cast("down", "Select the one below", lambda screen: screen.desk.move_selection(1)),
    cast("tab", "Select the opponent", _face_about),
    cast("a", "Add a character", _dialog("builder.add")),
    cast("b", "Bestiary", _dialog("prepare_dialogs.bestiary")),
    cast("c", "Copy: add another like this one", _command("copy {}")),
    cast("e", "Edit, equip or spend experience", _dialog("builder.edit")),
    cast("d", "Remove from the table", _command("remove {}")),
    cast("V", "Hide from the players' view, or reveal", _hide),
    cast("C", "Condition: set one", _dialog("prepare_dialogs.condition")),
    cast("", "Heal the wounded", _command("heal {}", stay=True), "swordplay"),
    cast("", "Repair armour", _command("repair {}", stay=True), "swordplay"),
    cast("", "Keep in my bestiary", _command("keep {}", stay=True)),
    cast("I", "Import characters", _dialog("file_dialogs.import_roster")),
    story("", "Start a race, a debate or a riddle contest", _dialog("story_dialogs.start")),
    story("E", "End the encounter", _command("end")),
    story("S", "End the story", _command("end-story")),
    story("m", "Note: write in the chronicle", _dialog("story_dialogs.note")),
    story("T", "Countdown: start one", _dialog("prepare_dialogs.countdown")),
    story("L", "Lift a condition or stop a countdown", _dialog("prepare_dialogs.lift")),
    story("p", "Prepared encounters", _dialog("prepare_dialogs.plans")),
    story("", "Name this encounter", _dialog("story_dialogs.scene")),
    story("", "Table rules", _dialog("story_dialogs.table_rules")),
    story("X", "Export the chronicle or the characters", _dialog("file_dialogs.export")),
    solo("h", "Hand a character or a side to the app", _dialog("story_dialogs.hand")),
    solo("A", "Auto turn", lambda screen: screen.play("auto turn")),
    solo("R", "Auto round", lambda screen: screen.play("auto round")),
    solo("F", "Auto fight", lambda screen: screen.play("auto fight")),
    solo("o", "Oracle: ask for a yes or a no", _dialog("story_dialogs.oracle")),
    solo("O", "Draw a scene, a complication or a name", _dialog("story_dialogs.draw")),
    solo("J", "Quest: journey to a new encounter", _dialog("story_dialogs.quest")),
    solo("", "Flavour text on or off", _flavour),
    app(":", "Type a table command", lambda screen: screen.open_line()),
    app("l", "Log, full screen", _dialog("palette.log")),
    app("pageup", "Scroll the log back", lambda screen: screen.entries.scroll(-4)),
    app("pagedown", "Scroll the log on", lambda screen: screen.entries.scroll(4)),
    app("i", "Forecast for the whole encounter", _dialog("palette.forecast")),
    app("%", "Odds: hide or show them all", lambda screen: screen.app.toggle("odds")),
    app("", "Theme: night or day", lambda screen: screen.app.toggle("theme")),
    app("", "Plain ASCII on or off", lambda screen: screen.app.toggle("ascii")),
    app("", "Players' view: how to open it", _dialog("file_dialogs.players_view")),
    app("W", "Save in another place", _dialog("file_dialogs.save_elsewhere")),
    app("ctrl+p", "Command palette", _dialog("palette.palette")),
    app("?", "Help and rules", _dialog("palette.help_")),
    app("escape", "Home screen, or drop a half-typed roll", _escape),
    app("q", "Quit. Every step is already saved", lambda screen: screen.app.leave()),
]
SAME_AS = {"j": "down", "k": "up", "left": "tab", "right": "tab", "=": "+", "enter": "ctrl+p"}


def for_key(key: str, game: str) -> Verb | None:
    key = SAME_AS.get(key, key)
    return next((verb for verb in VERBS if verb.key == key and verb.game in (None, game)), None)
