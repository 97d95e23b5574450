"""Commands that bring characters to the table, change them and take them away."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve, field

from djinn_rules.core import roster
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import ABOUT, COUNT, fold, read_number
from djinn_rules.games import game_of, modelled_on
from djinn_tui.commands.language.args import Anyone, NewName, Rest, Values, Whole, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.verbs import outside
from djinn_tui.library.bestiary import adding


def _make(play: Play, name: str, kind: str, values: Mapping[str, str]) -> Combatant:
    game, spell = game_of(play.table), outside.spells(play)
    if fold(kind) in game.kinds:
        who = game.characters.create(name, kind, values, spell)
        if why_not := game.characters.off_budget(who):
            raise Refusal(f"{why_not} Change an element.")
        return who
    model = outside.beast(play, kind, "kind", besides=game.kinds)
    return modelled_on(game, model, name, values, spell)


def warn(play: Play, who: Combatant, before: Combatant | None = None) -> None:
    game = game_of(play.table)
    known = game.characters.warnings(play.table, before) if before else []
    for warning in game.characters.warnings(play.table, who):
        if warning not in known:
            play.say("warning", who, text=warning)


@command(
    "add NAME KIND [KEY=VALUE]...",
    "Add a character. KIND may be a bestiary entry.",
    "{name} arrives",
)
class Add(Command):
    name: NewName
    kind: Annotated[str, Word("a kind, or an entry of the bestiary")]
    values: Values

    def run(self, play: Play) -> None:
        game, values = game_of(play.table), dict(self.values)
        count = values.pop("count", None)
        who = _make(play, self.name, self.kind, values)
        for _ in range(1 if count is None else read_number(count, "count", COUNT)):
            game.seating.join(play, who, count is not None)
        warn(play, who)


@command(
    "copy NAME [count=N]",
    "Add another like one at the table, fresh and numbered.",
    "Another like {who} arrives",
)
class Copy(Command):
    who: Anyone
    count: Annotated[int, Whole("count", COUNT)] = field(default=1, kw_only=True)

    def run(self, play: Play) -> None:
        game = game_of(play.table)
        name = roster.split_number(self.who.name)[0]
        twin = evolve(game.characters.fresh(self.who), name=name, about="")
        for _ in range(self.count):
            game.seating.join(play, twin, True)


@command("remove NAME", "Take a character off the table.", "{who} leaves")
class Remove(Command):
    who: Anyone

    def run(self, play: Play) -> None:
        game_of(play.table).seating.remove(play, self.who)


@command("set NAME KEY=VALUE...", "The Sultan's correction. It minds ranges and ignores budgets.")
class Set(Command):
    who: Anyone
    values: Values

    def run(self, play: Play) -> None:
        game_of(play.table).characters.correct(play, self.who, self.values, outside.spells(play))
        warn(play, play.now(self.who), self.who)


@command("about A [TEXT]", "The Sultan's private note on a character. With no text, clear it.")
class About(Command):
    who: Anyone
    text: Annotated[str, Rest("a note", ABOUT)] = ""

    def may_precede_fate(self, table: Table) -> bool:
        return True

    def run(self, play: Play) -> None:
        roster.write_about(play, self.who, self.text)


@command("keep NAME", "Copy a character into your own bestiary. Undo does not reach that file.")
class Keep(Command):
    aside = True

    who: Anyone

    def run(self, play: Play) -> None:
        entry = evolve(self.who, name=roster.split_number(self.who.name)[0])
        if fold(entry.name) in game_of(play.table).kinds:
            raise Refusal(f"{entry.name} is the name of a kind. Rename the character first.")
        remark, addition = adding(play.table, entry)
        if addition:
            play.outside.effects.append(addition)
        play.say("kept", entry, text=remark)
