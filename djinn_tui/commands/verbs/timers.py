"""Commands for conditions and countdowns."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from attrs import field

from djinn_rules.core import roster, timers
from djinn_rules.core.combatant import Combatant, Until
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Between, loosely, read_number, read_word
from djinn_rules.games import game_of
from djinn_tui.commands.language.args import Flag, NewName, OneOrASide, Pairs, Rest, Whole, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import Words
from djinn_tui.commands.verbs import outside

ENDS: tuple[Until | Literal["turn"], ...] = (*get_args(Until), "turn")
WAVE = Between(1, 50)


@command(
    "condition A|SIDE NAME [STAT=SHIFT]... [rounds=N] [until=encounter|story|lifted|turn] [of=B]",
    "Put a condition on a character or a side. In Djinn, until=turn ends it at A's or B's next.",
)
class SetCondition(Command):
    on: OneOrASide
    name: NewName
    values: Annotated[Mapping[str, str], Pairs("its keys", naming="of")]

    def run(self, play: Play) -> None:
        cast = roster.one_or_a_side(play.table, self.on)
        keys = (*{stat: 0 for who in cast for stat in who.stats}, "rounds", "until", "of")
        values = {read_word(key, keys, "key"): text for key, text in self.values.items()}
        typed, of = values.pop("rounds", None), values.pop("of", None)
        rounds = None if typed is None else read_number(typed, "rounds", timers.ROUNDS)
        until = read_word(values.pop("until", "turn" if of else "encounter"), ENDS, "span")
        if (until == "turn" and typed) or (until != "turn" and of):
            raise Refusal("of= goes with until=turn, and rounds= with neither.", "until")
        amounts = {stat: read_number(text, stat, Between(-6, 6)) for stat, text in values.items()}
        for who in cast:
            shifts = {who.serving_as(s): n for s, n in amounts.items() if n and s in who.stats}
            if until == "turn":
                whose = roster.find(play.table.characters, of) if of else who
                game_of(play.table).encounters.until_turn(play, who, self.name, shifts, whose)
            else:
                timers.set_condition(play, who, self.name, shifts, rounds, until)


def _bearers(play: Play, on: str, name: str) -> list[Combatant]:
    """Those of a side who have the condition. With none, the first, for the refusal."""
    cast = roster.one_or_a_side(play.table, on)
    wanted = loosely(name)
    holding = (c for c in cast if any(loosely(h.name).startswith(wanted) for h in c.conditions))
    return list(holding) or cast[:1]


@command("lift A|SIDE NAME", "End a condition.")
class Lift(Command):
    on: OneOrASide
    name: Annotated[str, Word("the condition's name")]

    def run(self, play: Play) -> None:
        for who in _bearers(play, self.on, self.name):
            timers.lift_condition(play, who, self.name)


class Amount(Word):
    def write(self, value: object) -> str:
        return str(value)


@command(
    "retime NAME N|+N|-N [on=A|SIDE]",
    "Give a countdown, or someone's condition, N rounds left, or so many more or fewer.",
)
class Retime(Command):
    name: Annotated[str, Word("a timer's name")]
    rounds: Annotated[str, Amount("the rounds")]
    on: OneOrASide = field(default="", kw_only=True)

    def run(self, play: Play) -> None:
        rounds = read_number(self.rounds, "Rounds", Between(-100, 100))
        relative = self.rounds.startswith(("+", "-", "−"))
        if not self.on:
            timers.retime_countdown(play, self.name, rounds, relative)
            return
        for who in _bearers(play, self.on, self.name):
            timers.retime_condition(play, who, self.name, rounds, relative)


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
            wave = [outside.beast(play, self.brings, "bestiary entry")] * self.count
        timers.set_countdown(play, self.name, rounds, self.hidden, wave)


@command("cancel NAME", "Stop a countdown.")
class Cancel(Command):
    name: Annotated[str, Rest("the countdown's name")]

    def run(self, play: Play) -> None:
        timers.cancel_countdown(play, self.name)
