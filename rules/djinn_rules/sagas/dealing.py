"""Dealing a saga: a set piece, a foe and a friend for every lead that its plot may offer."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from attrs import evolve, frozen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Quest
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.core.values import NAME_LETTERS, fold
from djinn_rules.tales import memory
from djinn_rules.tales.episodes import SetPiece
from djinn_rules.tales.saga import Book, Chapter, Gift, LeadKind, Lines, Plot, Slope, Venture, Venue

STUNTS = 2  # The third key is for the second stake.
AMENDS_EVERY = 3  # Every third chapter has a third lead.
ROUNDS = 15  # On the clock of a set piece whose own would have brought the foe help.
SORTS: tuple[Quest, ...] = ("battle", "riddle", "race")
ANY = "any"
PLAYED = "saga played "  # In `drawn`, before a set piece's title: the last saga that had it.
TOLD = "saga told "  # And before a plot's: the last saga that it was.


@frozen
class Extras:
    """What a saga adds to a set piece."""

    gambit: Venture
    stake: Venture


class Stock(NamedTuple):
    """All that the library has to deal from."""

    pieces: Sequence[SetPiece]
    extras: Mapping[str, Extras]  # By title, with one for ANY other.
    lines: Lines
    slope: Slope
    beasts: Mapping[str, Combatant]
    names: Sequence[str]


def sagas_told(table: Table) -> int:
    return max((number for key, number in table.drawn.items() if key.startswith(TOLD)), default=0)


def longest_untold(table: Table, plots: Sequence[Plot], rng: Random) -> Plot:
    return min(rng.sample(plots, len(plots)), key=lambda p: table.drawn.get(TOLD + p.title, 0))


def filled(text: str, **blanks: str) -> str:
    for blank, words in blanks.items():
        text = text.replace(f"{{{blank}}}", words)
    return text


class Dealer:
    """Deals no set piece twice, and first those that have gone longest unplayed."""

    def __init__(self, table: Table, plot: Plot, stock: Stock, rng: Random) -> None:
        self.table, self.plot, self.stock, self.rng = table, plot, stock, rng
        self.deck = [p for p in rng.sample(stock.pieces, len(stock.pieces)) if self._likes(p)]
        self.gifts = cycle(rng.sample(stock.lines.gifts, len(stock.lines.gifts)))
        self.names = self._names()

    def _names(self) -> Iterator[str]:
        """With too few to go round, they come again with a number."""
        table, plot = self.table, self.plot
        known = " ".join((*(who.name for who in table.everyone), *table.people, repr(plot)))
        names = [name[: NAME_LETTERS // 2] for name in dict.fromkeys(self.stock.names)]
        yield from (name for name in self.rng.sample(names, len(names)) if name not in known)
        for again in range(2, 99):
            yield from (f"{name} {again}" for name in names)

    def _likes(self, piece: SetPiece) -> list[str]:
        known = (like for like in map(fold, piece.like) if like in self.stock.beasts)
        return [like for like in known if like not in self.stock.lines.speechless]

    def _piece(self, sort: Quest, like: str) -> SetPiece:
        """One that the last saga played is dealt only if no other will do, whatever its sort."""
        latest = sagas_told(self.table)

        def staleness(piece: SetPiece) -> tuple[bool, bool, bool, int]:
            played = self.table.drawn.get(PLAYED + piece.title, 0)
            miscast = bool(like) and like not in self._likes(piece)
            return miscast, 0 < played == latest, piece.sort != sort, played

        if not self.deck:
            raise Refusal("There are too few set pieces with a foe that the bestiary knows.")
        piece = min(self.deck, key=staleness)
        self.deck.remove(piece)
        return piece

    def _venue(self, chapter: Chapter, kind: LeadKind, sort: Quest) -> Venue:
        lieutenant = self.plot.lieutenant
        leads_it = kind == "errand" and chapter.errand.edge == "lieutenant"
        piece = self._piece(sort, lieutenant.like if leads_it else "")
        like = lieutenant.like if leads_it else self.rng.choice(self._likes(piece))
        kind_of_foe = self.stock.beasts[like].name.removeprefix("The ")
        foe = lieutenant.name if leads_it else f"{next(self.names)} the {kind_of_foe}"
        foe, friend = foe[:NAME_LETTERS], next(self.names)
        extras = self.stock.extras.get(piece.title, self.stock.extras[ANY])
        # Time is the price of the second stake, so here every clock loses the fight.
        clock = evolve(piece.clock, brings="", rounds=ROUNDS) if piece.clock.brings else piece.clock
        gift: Gift | None = next(self.gifts) if kind == "scheme" else None
        venue = Venue(
            piece.title, piece.sort, like, foe, friend, piece.text, piece.won, piece.lost,
            piece.beaten, piece.ran, piece.epitaph, clock, piece.stunts[:STUNTS],
            extras.gambit, extras.stake, gift,
        )  # fmt: skip
        return memory.reworded(venue, lambda text: filled(text, foe=foe, friend=friend))

    def _sorts(self) -> Iterator[list[Quest]]:
        """For each chapter's leads, which all differ. The first two take turns to be a battle."""
        contests, schemes_fight = self.rng.sample(SORTS[1:], 2), self.rng.random() < 0.5
        chapters = range(len(self.plot.chapters))
        peaceful = self.rng.sample(chapters[1:], self.stock.slope.peaceful)
        for at in chapters:
            contest, other = contests if at // 2 % 2 else reversed(contests)
            if at in peaceful:
                yield [contest, other, "battle"]
            elif schemes_fight == bool(at % 2):
                yield ["battle", contest, other]
            else:
                yield [contest, "battle", other]

    def book(self) -> Book:
        venues = []
        dealt = zip(self.plot.chapters, self._sorts(), strict=True)
        for number, (chapter, sorts) in enumerate(dealt, 1):
            kinds: list[LeadKind] = ["scheme", "errand"]
            if number % AMENDS_EVERY == 0:
                kinds.append("amends")
            parts = zip(kinds, sorts, strict=False)
            venues.append({kind: self._venue(chapter, kind, sort) for kind, sort in parts})
        return Book(self.plot, tuple(venues), self.stock.lines, self.stock.slope)


def likes_in(book: Book) -> list[str]:
    """The bestiary's entries that it needs."""
    plot = book.plot
    dealt = (venue.like for venues in book.venues for venue in venues.values())
    own = (plot.nemesis.like, plot.lieutenant.like, plot.guard, book.lines.friend)
    return list(dict.fromkeys((*own, *dealt)))
