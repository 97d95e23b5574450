"""Exact odds the slow way: every roll's every result, through the real rules."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from attrs import evolve

from djinn_rules.core.dice import Dice
from djinn_rules.core.play import Play
from djinn_rules.core.verdict import winner_of
from djinn_rules.games import game_of
from djinn_tui.commands.run import parse

RESULTS = {
    "d6": [((n,), Fraction(1, 6)) for n in range(1, 7)],
    "low": [((n,), Fraction(13 - 2 * n, 36)) for n in range(1, 7)],
    "sum": [((n // 2, n - n // 2), Fraction(6 - abs(n - 7), 36)) for n in range(2, 13)],
}


class Forking(Dice):
    def __init__(self, path, weight, untaken):
        super().__init__(0, 0)
        self.path, self.weight, self.untaken, self.depth = path, weight, untaken, 0

    def roll(self, who, need):
        if self.depth == len(self.path):
            (faces, p), *others = RESULTS[need.throw]
            self.untaken += [([*self.path, other], self.weight * q) for other, q in others]
            self.path, self.weight = [*self.path, faces], self.weight * p
        self.depth += 1
        return self.path[self.depth - 1]


def every_way(table, act):
    untaken = [([], Fraction(1))]
    while untaken:
        play = Play(table, Forking(*untaken.pop(), untaken))
        act(play)
        yield play, play.dice.weight


def commanded(text):
    def act(play):
        parse(play.table, text)[0].run(play)

    return act


def chance_of(table, command, happens):
    return sum(p for play, p in every_way(table, commanded(command)) if happens(play))


def _timeless(table):
    """The same state in round 1, so that a round in which nothing happened can be recognised."""
    shift = {"acted_in": 0} if table.game == "djinn" else {"attacked_in": 0, "scratched_in": 0}
    cast = []
    for who in table.characters:
        held = tuple(
            evolve(c, ends_after_round=c.ends_after_round - table.round + 1) for c in who.conditions
        )
        if table.game == "djinn":
            own = {"initiative": -table.order.index(who)}
        else:
            own = {"recovers_after_round": 7 if who.scratches else None}
        cast.append(evolve(who, conditions=held, **shift, **own))
    return evolve(table, round=1, everyone=tuple(cast))


def heroes_win(table):
    """The chance of victory and the rounds to expect, if all play as `auto fight` would."""
    game, known = game_of(table), {}

    def one_round(table):
        ends, going = defaultdict(Fraction), {repr(table): (table, Fraction(1))}
        while going:
            now, weight = going.pop(next(iter(going)))
            move = game.tactics.upcoming(now, True)
            for play, p in every_way(now, lambda play, move=move: game.tactics.perform(play, move)):
                after = play.table
                if winner_of(after) or after.round > table.round:
                    ends[winner_of(after) or named(_timeless(after))] += weight * p
                else:
                    going[repr(after)] = after, going.get(repr(after), (0, 0))[1] + weight * p
        return ends

    def named(table):
        known.setdefault(key := repr(table), table)
        return key

    @cache
    def value(key):
        if key not in known:
            return key == "heroes", 0
        ends = one_round(known[key])
        moves_on = 1 - ends.pop(key, 0)
        win = sum(p * value(to)[0] for to, p in ends.items()) / moves_on
        return win, (1 + sum(p * value(to)[1] for to, p in ends.items())) / moves_on

    return value(named(table))
