"""Commands that both games share."""

import os
from typing import Any

from djinn_rules import games, prepared, roster, timers
from djinn_rules.play import Play
from djinn_rules.refusal import Refusal, listing
from djinn_rules.table import changed
from djinn_rules.values import (
    MOST_CHARACTERS,
    NAME,
    NOTE,
    Between,
    fold,
    read_flag,
    read_number,
    read_word,
)
from djinn_saves import folder, rosters
from djinn_tui import library
from djinn_tui.language.call import Call, command
from djinn_tui.language.words import Words

COUNT = Between(1, MOST_CHARACTERS)
PREPARING = ("add", "remove", "set", "note", "countdown", "cancel", "condition", "lift", "import")


def make(call: Call, name: str, kind: str, values: dict[str, str]) -> Any:
    """A new character of a kind, from the bestiary, or like one at the table."""
    game = call.game
    if fold(kind) in game.kinds:
        who = game.create(name, kind, values, library.spell, False)
        if why_not := game.off_budget(who):
            raise Refusal(f"{why_not} Change an element.")
        return who
    beasts = library.bestiary(game)
    beast = beasts[read_word(kind, [*game.kinds, *beasts], "kind")]
    return _altered(call, changed(beast.who, name=NAME.check(name.strip(), "name")), values)


def _altered(call: Call, who: Any, values: dict[str, str]) -> Any:
    if not values:
        return who
    scratchpad = Play(call.game.table(characters=(who,)))
    call.game.correct(scratchpad, who, values, library.spell)
    return scratchpad.table.characters[0]


def _seat(call: Call, who: Any, count: str | None) -> None:
    for _ in range(1 if count is None else read_number(count, "count", COUNT)):
        call.game.join(call.play, who, count is not None)


def _warn(call: Call, who: Any, before: Any = None) -> None:
    known = call.game.warnings(call.table, before) if before else []
    for warning in call.game.warnings(call.table, who):
        if warning not in known:
            call.play.say("warning", who, text=warning)


@command("add NAME KIND [KEY=VALUE]...", "Add a character. KIND may be a bestiary entry.")
def add(call: Call) -> None:
    name, kind = call.word("a name"), call.word(f"a kind ({listing(call.game.kinds, 'or')})")
    values = call.words.pairs()
    count = values.pop("count", None)
    who = make(call, name, kind, values)
    _seat(call, who, count)
    _warn(call, who)


@command("copy NAME [count=N]", "Add another like one at the table, fresh and numbered.")
def copy(call: Call) -> None:
    twin = changed(call.game.rested(call.who()), status="fighting")
    count = call.options("count").get("count", "1")
    if call.game.name == "djinn":
        twin = changed(twin, wish_spent=False, experience=0)
    _seat(call, changed(twin, name=roster.split_number(twin.name)[0]), count)


@command("remove NAME", "Take a character off the table.")
def remove(call: Call) -> None:
    call.game.remove(call.play, call.who())


@command("set NAME KEY=VALUE...", "The Sultan's correction. It minds ranges and ignores budgets.")
def set_(call: Call) -> None:
    who = call.who()
    call.game.correct(call.play, who, call.words.pairs(), library.spell)
    _warn(call, call.play.now(who), who)


@command("target A B", "Choose a target without rolling.")
def target(call: Call) -> None:
    call.game.target(call.play, call.who(), call.who())


@command("return A", "Come back after fleeing or yielding.")
def return_(call: Call) -> None:
    call.game.come_back(call.play, call.who())


@command("yield A", "Give up.")
def yield_(call: Call) -> None:
    call.game.give_up(call.play, call.who())


@command("next", "Pass the turn in Djinn. End the round in swordplay.")
def next_(call: Call) -> None:
    call.game.next(call.play)


@command("end", "End the encounter. The heroes stay, and the others are cleared away.")
def end(call: Call) -> None:
    call.game.end(call.play)


@command("end-story", "End the story: experience, fresh wishes, healed wounds.")
def end_story(call: Call) -> None:
    call.game.end_story(call.play)


@command("undo", "Take back the last step.")
def undo(call: Call) -> None:
    call.travel = "undo"


@command("redo", "Take the undone step again.")
def redo(call: Call) -> None:
    call.travel = "redo"


@command("note TEXT", "Write in the chronicle. The players' view never shows notes.")
def note(call: Call) -> None:
    call.play.say("note", text=NOTE.check(call.words.text(), "A note"))


@command("scene TEXT", "Name the encounter.")
def scene(call: Call) -> None:
    call.play.update(scene=NAME.check(call.words.text(), "The name"))
    call.play.say("scene", text=call.table.scene)


@command("rule NAME=VALUE...", "Change a table rule.")
def rule(call: Call) -> None:
    values = call.words.pairs()
    if not values:
        raise Refusal(f"Name a table rule and its value: {listing(call.game.rules, 'or')}.")
    call.play.table = games.with_rules(call.table, values)
    call.play.say("rule", text=", ".join(f"{key} is {fold(v)}" for key, v in values.items()))


@command(
    "condition A NAME [STAT=SHIFT]... [rounds=N] [until=encounter|story|lifted]",
    "Put a condition on a character.",
)
def condition(call: Call) -> None:
    who, name = call.who(), NAME.check(call.word("the condition's name").strip(), "The name")
    values = call.options(*who.stats, "rounds", "until")
    rounds = (
        read_number(values.pop("rounds"), "rounds", timers.ROUNDS) if "rounds" in values else None
    )
    until: Any = read_word(
        values.pop("until", "encounter"), ("encounter", "story", "lifted"), "span"
    )
    shifts = {stat: read_number(text, stat, Between(-6, 6)) for stat, text in values.items()}
    if call.game.name == "swordplay":
        shifts = {who.serving_as(stat): amount for stat, amount in shifts.items()}
    timers.set_condition(
        call.play, who, name, {s: n for s, n in shifts.items() if n}, rounds, until
    )


@command("lift A NAME", "End a condition.")
def lift(call: Call) -> None:
    timers.lift_condition(call.play, call.who(), call.word("the condition's name"))


@command(
    "countdown NAME ROUNDS [brings=ENTRY] [count=N] [hidden=yes]",
    "Start a countdown. It may bring reinforcements from the bestiary.",
)
def countdown(call: Call) -> None:
    name = NAME.check(call.word("a name").strip(), "The name")
    typed = "" if call.words.at_pair() else call.word("the number of rounds")
    values = call.options("rounds", "brings", "count", "hidden")
    rounds = read_number(typed or values.get("rounds", ""), "Rounds", timers.ROUNDS)
    brings = []
    if "brings" in values:
        beasts = library.bestiary(call.game)
        who = beasts[read_word(values["brings"], beasts, "bestiary entry")].who
        brings = [who] * read_number(values.get("count", "1"), "count", Between(1, 50))
    hidden = read_flag(values.get("hidden", "no"), "hidden")
    timers.set_countdown(call.play, name, rounds, hidden, brings)


@command("cancel NAME", "Stop a countdown.")
def cancel(call: Call) -> None:
    timers.cancel_countdown(call.play, call.words.text() or call.word("the countdown's name"))


@command("import FILE [encoding=NAME]", "Add the characters in a CSV or JSON file, or a save.")
def import_(call: Call) -> None:
    name = call.word("a file")
    path = folder.typed_path(name)
    if not os.path.lexists(path) and not path.suffix:
        path = folder.find(name)
    encoding = call.options("encoding").get("encoding")
    cast, warnings = rosters.read_roster(path, call.game, library.spell, encoding)
    for who in cast:
        call.game.join(call.play, who)
        _warn(call, call.table.characters[-1])
    for warning in warnings:
        call.play.say("warning", text=warning)


@command("keep NAME", "Copy a character into your own bestiary. Undo does not reach that file.")
def keep(call: Call) -> None:
    who = call.who()
    call.finish()
    entry = changed(who, name=roster.split_number(who.name)[0])
    if fold(entry.name) in call.game.kinds:
        raise Refusal(f"{entry.name} is the name of a kind. Rename the character first.")
    library.keep_beast(call.table, entry)
    call.play.say("kept", entry)


@command("prepare NAME [COMMAND]", f"Make an encounter for later, with {listing(PREPARING)}.")
def prepare(call: Call) -> None:
    plan = prepared.named(call.table, NAME.check(call.word("a name").strip(), "The name"))
    text, call.words = call.words.rest, Words("")

    def work(play: Play[Any]) -> None:
        inner = Call(play, text)
        if inner.command.name not in PREPARING:
            raise Refusal(f"A prepared encounter takes only {listing(PREPARING)}.")
        inner.command.handler(inner)
        inner.finish()

    prepared.edit(call.play, plan, work if text else None)


def _plan(call: Call) -> Any:
    name = call.words.text() or call.word("a prepared encounter's name")
    return roster.find(call.table.prepared, name, "prepared encounter")


@command("bring NAME", "Bring a prepared encounter to the table.")
def bring(call: Call) -> None:
    prepared.bring(call.play, _plan(call))


@command("discard NAME", "Throw a prepared encounter away.")
def discard(call: Call) -> None:
    prepared.discard(call.play, _plan(call))
