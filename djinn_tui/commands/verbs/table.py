"""Commands that move any game along."""

from typing import Annotated

from attrs import evolve, field

from djinn_rules import endings, groups
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME, NOTE, fold
from djinn_rules.games import game_of, with_rules
from djinn_tui.commands.language.args import Flag, Kept, NamesOrSides, Rest, Values, Who, Word
from djinn_tui.commands.language.command import Command, command


@command("target A B", "Choose a target without rolling.")
class Target(Command):
    who: Who
    foe: Who

    def run(self, play: Play) -> None:
        game_of(play.table).deeds.target(play, self.who, self.foe)


@command("return A", "Come back after fleeing or yielding.", "{who} returns")
class Return(Command):
    who: Who

    def run(self, play: Play) -> None:
        game_of(play.table).deeds.come_back(play, self.who)


@command("yield A", "Give up.", "{who} yields")
class Yield(Command):
    who: Who

    def run(self, play: Play) -> None:
        game_of(play.table).deeds.give_up(play, self.who)


@command("next", "Pass the turn in Djinn. End the round in swordplay.", "A new round")
class Next(Command):
    def run(self, play: Play) -> None:
        game_of(play.table).encounters.advance(play)


@command(
    "end [keep NAME...] [winner=SIDE]",
    "End the encounter. Heroes stay. Those kept, and those who came from the bench, go to it. "
    "The rest are cleared away. winner= calls an undecided one for a side.",
    "End the encounter",
)
class End(Command):
    keeping: Annotated[tuple[Combatant, ...], Kept()] = ()
    winner: Annotated[str, Word("a side")] = field(default="", kw_only=True)

    def run(self, play: Play) -> None:
        endings.end_encounter(play, self.keeping, self.winner)


@command(
    "bench A|SIDE...",
    "Send to the bench: of the story, but out of this encounter.",
    "To the bench",
)
class Bench(Command):
    group: NamesOrSides

    def run(self, play: Play) -> None:
        groups.bench(play, self.group)


@command(
    "enter A|SIDE... [hidden=yes]",
    "Bring on from the bench. A foe goes back there when the encounter ends, unless slain.",
    "Coming on: {group}",
)
class Enter(Command):
    group: NamesOrSides
    hidden: Annotated[bool, Flag("hidden")] = field(default=False, kw_only=True)

    def run(self, play: Play) -> None:
        groups.enter(play, self.group, self.hidden)


@command("end-story", "End the story: experience, fresh wishes, healed wounds.", "End the story")
class EndStory(Command):
    def run(self, play: Play) -> None:
        endings.end_story(play)


@command("undo", "Take back the last step.")
class Undo(Command):
    travel = "undo"


@command("redo", "Take the undone step again.")
class Redo(Command):
    travel = "redo"


@command("note TEXT", "Write in the chronicle. The players' view never shows notes.")
class WriteNote(Command):
    aside = True

    text: Annotated[str, Rest("a note", NOTE)]

    def may_precede_fate(self, table: Table) -> bool:
        return True

    def run(self, play: Play) -> None:
        play.write_note(self.text)


@command("scene TEXT", "Begin a scene, with or without a fight. In a fight, name the encounter.")
class NameScene(Command):
    name: Annotated[str, Rest("a name", NAME)]

    def run(self, play: Play) -> None:
        play.table = evolve(play.table, scene=self.name)
        play.say("scene", text=self.name)


@command("rule NAME=VALUE...", "Change a table rule.")
class Rule(Command):
    values: Values

    def run(self, play: Play) -> None:
        if not self.values:
            rules = listing(game_of(play.table).rules, "or")
            raise Refusal(f"Name a table rule and its value: {rules}.")
        play.table = with_rules(play.table, self.values)
        play.say("rule", text=", ".join(f"{key} is {fold(v)}" for key, v in self.values.items()))
