"""Commands for conditions and countdowns."""

from typing import Annotated, get_args

from attrs import field

from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Until
from djinn_rules.core.values import Between, read_number, read_word
from djinn_rules.games import game_of
from djinn_tui.commands.args import Flag, NewName, Rest, Values, Who, Whole, Word
from djinn_tui.commands.command import Command, command
from djinn_tui.commands.words import Words
from djinn_tui.library.bestiary import bestiary

SPANS: tuple[Until, ...] = get_args(Until)
WAVE = Between(1, 50)


@command(
    "condition A NAME [STAT=SHIFT]... [rounds=N] [until=encounter|story|lifted]",
    "Put a condition on a character.",
)
class SetCondition(Command):
    who: Who
    name: NewName
    values: Values

    def run(self, play: Play) -> None:
        keys = (*self.who.stats, "rounds", "until")
        values = {read_word(key, keys, "key"): text for key, text in self.values.items()}
        typed = values.pop("rounds", None)
        rounds = None if typed is None else read_number(typed, "rounds", timers.ROUNDS)
        until = read_word(values.pop("until", "encounter"), SPANS, "span")
        amounts = {stat: read_number(text, stat, Between(-6, 6)) for stat, text in values.items()}
        shifts = {self.who.serving_as(stat): amount for stat, amount in amounts.items() if amount}
        timers.set_condition(play, self.who, self.name, shifts, rounds, until)


@command("lift A NAME", "End a condition.")
class Lift(Command):
    who: Who
    name: Annotated[str, Word("the condition's name")]

    def run(self, play: Play) -> None:
        timers.lift_condition(play, self.who, self.name)


class Rounds(Whole):
    def offered(self, words: Words) -> bool:
        return bool(words) and not words.at_pair()


@command(
    "countdown NAME ROUNDS [brings=ENTRY] [count=N] [hidden=yes]",
    "Start a countdown. It may bring reinforcements from the bestiary.",
)
class SetCountdown(Command):
    name: NewName
    lasts: Annotated[int | None, Rounds("rounds", timers.ROUNDS)] = None
    # The same as `lasts`, for those who write it as for a condition.
    rounds: Annotated[int | None, Whole("rounds", timers.ROUNDS)] = field(
        default=None, kw_only=True
    )
    brings: Annotated[str | None, Word("an entry")] = field(default=None, kw_only=True)
    count: Annotated[int, Whole("count", WAVE)] = field(default=1, kw_only=True)
    hidden: Annotated[bool, Flag("hidden")] = field(default=False, kw_only=True)

    def run(self, play: Play) -> None:
        if (rounds := self.rounds if self.lasts is None else self.lasts) is None:
            raise Refusal(f"countdown needs the number of rounds. It goes: {self.usage}")
        wave = []
        if self.brings is not None:
            beasts = bestiary(game_of(play.table))
            wave = [beasts[read_word(self.brings, beasts, "bestiary entry")].who] * self.count
        timers.set_countdown(play, self.name, rounds, self.hidden, wave)


@command("cancel NAME", "Stop a countdown.")
class Cancel(Command):
    name: Annotated[str, Rest("the countdown's name")]

    def run(self, play: Play) -> None:
        timers.cancel_countdown(play, self.name)
