"""Commands that bring a set piece to the table, as a solo quest or for a Sultan."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Annotated, get_args

from attrs import evolve

from djinn_rules.core.plan import Difficulty, Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.values import NAME_LETTERS, Letters, fold
from djinn_rules.games import game_of
from djinn_rules.solo import oracle, quests
from djinn_rules.tales import episodes, rivals
from djinn_rules.tales.episodes import Caster, QuestRequest, SetPiece
from djinn_rules.tales.state import Rival
from djinn_tui.commands.language.args import Maybe, Rest
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.verbs import flavour
from djinn_tui.commands.verbs.tales import titled
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.set_pieces import rematches, set_pieces

ADifficulty = Annotated[Difficulty | None, Maybe("difficulty", quests.CHANCES)]


def _need_room(table: Table, what: str) -> None:
    if table.running:
        raise Refusal(
            "An encounter is running.",
            remedy=Remedy("end", f"Close it with {{}} before the next {what}."),
        )
    if table.standing_sides != [HEROES]:
        raise Refusal(f"A {what} needs a hero who can fight, and no foes at the table yet.")


def _bring(
    play: Play, pieces: Sequence[SetPiece], request: QuestRequest, rng: Random, rival: Rival | None
) -> None:
    """Bring the one of `pieces` that has been met least."""
    beasts = bestiary(game_of(play.table))
    castable = [each for each in pieces if rival or any(fold(name) in beasts for name in each.like)]
    if not castable:
        raise Refusal("No set piece of that sort has a foe that the bestiary knows.")
    piece = episodes.least_met(play.table, castable, rng)
    own = [name for name, beast in beasts.items() if beast.own and piece.sort in beast.suits]
    clock = evolve(piece.clock, brings=fold(piece.clock.brings))
    piece = evolve(piece, like=(*map(fold, piece.like), *own), clock=clock)
    cast = {name: beast.who for name, beast in beasts.items()}
    draw = partial(flavour.draw, play, sparing=episodes.BLANKS)
    Caster(play, piece, cast, draw, rng).bring(request, rival)


@command(
    "quest [easy|fair|deadly] [battle|riddle|race]",
    "Get a short episode: a place, a stake, a clock, stunts, and foes that fit the heroes.",
    "Travel on to the next encounter",
)
class SetOut(Command):
    slow = True

    difficulty: ADifficulty = None
    sort: Annotated[Quest | None, Maybe("sort", get_args(Quest))] = None

    def run(self, play: Play) -> None:
        _need_room(play.table, "quest")
        difficulty = self.difficulty or play.table.difficulty or "fair"
        play.table = evolve(play.table, difficulty=difficulty)
        rng = oracle.generator(play, "quest")
        rival = rivals.due(play.table, rng) if self.sort in (None, "battle") else None
        game = game_of(play.table)
        if rival:
            pieces = episodes.parts_for(rival, [*set_pieces(game), *rematches(game)])
        else:
            sort = self.sort or quests.choose_sort(play.table, rng)
            pieces = [each for each in set_pieces(game) if each.sort == sort]
        _bring(play, pieces, QuestRequest(difficulty), rng, rival)


@command(
    "set-piece [easy|fair|deadly] [NAME]",
    "Bring a quest's set piece to the table, for the Sultan to run.",
    "Bring a set piece",
)
class BringSetPiece(Command):
    slow = True

    difficulty: ADifficulty = None
    name: Annotated[str, Rest("the set piece's name", Letters(0, NAME_LETTERS))] = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.difficulty, self.name and quote(self.name))))

    def run(self, play: Play) -> None:
        _need_room(play.table, "set piece")
        pieces = set_pieces(game_of(play.table))
        if self.name:
            pieces = [titled(pieces, self.name, "set piece")]
        request = QuestRequest(self.difficulty or "fair", solo=False)
        _bring(play, pieces, request, oracle.generator(play, "quest"), None)
