"""Commands that begin a saga, and retire its hero. It is played by the commands of a tale."""

from typing import Annotated

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, quoted
from djinn_rules.core.values import NAME_LETTERS, Letters
from djinn_rules.games import game_of
from djinn_rules.sagas import chapters, closing, dealing
from djinn_rules.solo import oracle
from djinn_rules.solo.tables import sample
from djinn_tui.commands.language.args import Rest
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.language.words import quote
from djinn_tui.commands.verbs.quests import ADifficulty
from djinn_tui.commands.verbs.tales import titled
from djinn_tui.library import sagas
from djinn_tui.library.bestiary import bestiary
from djinn_tui.library.set_pieces import set_pieces
from djinn_tui.library.tables import sound_tables_for

NAMES_DRAWN = 200  # Enough to find a different one for everybody.


@command(
    "saga [easy|fair|deadly] [NAME]",
    "Begin a solo saga: one hero against one nemesis, over nine quests and a finale.",
    "Begin a new saga",
)
class BeginSaga(Command):
    difficulty: ADifficulty = None
    name: Annotated[str, Rest("the saga's name", Letters(0, NAME_LETTERS))] = ""

    def __str__(self) -> str:
        return " ".join(filter(None, ("saga", self.difficulty, self.name and quote(self.name))))

    def run(self, play: Play) -> None:
        chapters.need_room(play.table)
        game, rng = game_of(play.table), oracle.generator(play, "saga")
        if self.name:
            plot = titled(sagas.plots(game), self.name, "saga")
        else:
            plot = dealing.longest_untold(play.table, sagas.plots(game), rng)
        beasts = {key: beast.who for key, beast in bestiary(game).items()}
        tables = sound_tables_for("name")
        names = [sample(tables, "name", rng) for _ in range(NAMES_DRAWN)]
        difficulty = self.difficulty or play.table.difficulty or "fair"
        slope = sagas.slopes(game)[difficulty]
        stock = dealing.Stock(set_pieces(game), sagas.extras(), sagas.lines(), slope, beasts, names)
        book = dealing.Dealer(play.table, plot, stock, rng).book()
        likes = dealing.likes_in(book)
        for like in (like for like in likes if like not in beasts):
            raise Refusal(f"{plot.title} needs the bestiary's {quoted(like)}.")
        cast = [evolve(beasts[like], name=like) for like in likes]
        chapters.begin(play, book, cast, difficulty)


@command("retire", "After a saga, retire its hero, whom the next saga will remember.", "Retire")
class Retire(Command):
    def run(self, play: Play) -> None:
        closing.retire(play)
