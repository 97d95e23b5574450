"""Exact odds: every way a round can go, solved as a Markov chain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from djinn_rules.odds.sketch import Luck, Share, Sketch, State, Work

Spread = dict[State, Share]  # By identity, which `Branches` gives to states that are alike.


class TooMany(Exception):
    """The fight has more states than the budget allows, or states that recur."""


class Solution(NamedTuple):
    """Where a fight can end, and the chain of rounds that leads there."""

    endings: Spread  # One with no winner is a stalemate.
    rounds: Share  # Expected, up to the ending.
    opening: Spread
    steps: dict[State, Spread]


class Branches:
    """Luck that takes every branch in turn, by playing the same round again."""

    def __init__(self, sketch: Sketch, budget: int) -> None:
        self.one = sketch.number(Fraction(1))
        self.budget = budget
        self.weight = self.one
        self.path: list[bool] = []
        self.depth = 0
        self.known: dict[Hashable, State] = {}
        self.untaken: list[tuple[list[bool], Share]] = []

    def chance(self, p: Share) -> bool:
        self.depth += 1
        if self.depth <= len(self.path):
            return self.path[self.depth - 1]
        yes = self.weight * p
        no = self.weight - yes
        if yes and no:
            self.untaken.append(([*self.path, False], no))
        self.weight = yes or no
        self.path.append(bool(yes))
        return bool(yes)

    def die(self) -> int:
        return next((face for face in range(1, 6) if self.chance(self.one / (7 - face))), 6)

    def spread(self, play: Callable[[Luck], State]) -> Work[Spread]:
        found: Spread = {}
        self.untaken = [([], self.one)]
        while self.untaken:
            self.budget -= 1
            if self.budget < 0:
                raise TooMany
            if self.budget % 32 == 0:
                yield
            self.path, self.weight = self.untaken.pop()
            self.depth = 0
            state = play(self)
            state = self.known.setdefault(state.key(), state)
            found[state] = found[state] + self.weight if state in found else self.weight
        return found


def after_round(sketch: Sketch, before: State, luck: Luck) -> State:
    state = before.copy()
    sketch.play_round(state, luck)
    return state


def solve(sketch: Sketch, budget: int) -> Work[Solution]:
    """Find the chance of every ending, playing no more than `budget` rounds to do it."""
    branches = Branches(sketch, budget)
    opening = yield from branches.spread(sketch.opening)
    steps: dict[State, Spread] = {}
    unseen = list(opening)
    while unseen:
        state = unseen.pop()
        if state not in steps:
            play = partial(after_round, sketch, state)
            steps[state] = {} if sketch.judge(state) else (yield from branches.spread(play))
            if list(steps[state]) == [state]:
                steps[state] = {}
            unseen.extend(steps[state])

    # Harm only grows, so apart from rounds that change nothing the states can be taken in order.
    feeders = Counter(to for state, step in steps.items() for to in step if to != state)
    ready = [state for state in steps if not feeders[state]]
    reached, endings, rounds = dict(opening), {}, branches.one * 0
    while ready:
        state = ready.pop()
        step = steps[state]
        if not step:
            endings[state] = reached[state]
            continue
        visits = reached[state] / (1 - step[state]) if state in step else reached[state]
        rounds += visits
        for to, p in step.items():
            if to != state:
                reached[to] = reached[to] + visits * p if to in reached else visits * p
                feeders[to] -= 1
                if not feeders[to]:
                    ready.append(to)
    if any(feeders.values()):
        raise TooMany
    return Solution(endings, rounds, opening, steps)


def lengths(sketch: Sketch, solution: Solution, most: int) -> Work[list[float]]:
    """The chance that the fight is decided in exactly 1, 2, 3... rounds."""
    found: list[float] = []
    now = solution.opening
    while len(found) < most and sum(now.values()) > 0.001:
        after: Spread = defaultdict(float)
        for state, weight in now.items():
            for to, p in solution.steps[state].items():
                after[to] += weight * p
        now = {state: weight for state, weight in after.items() if solution.steps[state]}
        ended = (state for state in after if state not in now)
        found.append(float(sum(after[s] for s in ended if sketch.judge(s))))
        yield
    return found
