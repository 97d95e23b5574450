"""Set pieces: one scene with a clock and stunts, cast from the player's own people and rivals."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Annotated, NamedTuple

from attrs import evolve, frozen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty, Quest
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import listing
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import BREAK, NAME_LETTERS, Letters, Name, fold
from djinn_rules.core.verdict import verdict
from djinn_rules.games import game_of
from djinn_rules.solo import quests
from djinn_rules.tales import casting, epitaphs, foes, memory, rivals, stage, stunts
from djinn_rules.tales.model import Brief, Clock, Prose, WrittenStunt
from djinn_rules.tales.stakes import Episode, EpisodeEnding, Stakes
from djinn_rules.tales.state import Rival, put_tales, tales_of

TOO_HARD = 0.06  # So far below the chance that is wanted.
BLANK = re.compile(r"\{(\w+)\}")
BLANKS = ("foe", "friend", "thread", "place")

Passage = Annotated[str, Letters(0, 5_000)]
DrawLine = Callable[[str], str]  # Gives a line from the table of that name.


@frozen
class SetPiece:
    """A place, a stake, a clock and stunts. Its texts name {foe} and {friend}."""

    title: Name
    games: tuple[str, ...]
    like: tuple[str, ...]  # The bestiary's entries that could play the foe.
    goal: Brief
    text: Prose
    clock: Clock  # It brings an entry of the bestiary, if anyone.
    won: Prose
    lost: Prose
    stunts: tuple[WrittenStunt, ...] = ()
    sort: Quest = "battle"
    friend: tuple[Name, ...] = (casting.ANYONE,)  # The natures that fit. A stranger has the first.
    stranger: Annotated[str, Letters(0, 80)] = ""  # How a new friend is listed, after the name.
    rivals: tuple[Name, ...] = ()  # The natures, besides those in `like`, of rivals who fit.
    beaten: Passage = ""  # Told before `lost`, if that is how it was lost.
    ran: Passage = ""
    forfeit: bool = False  # If it is lost, the friend is gone from the story.
    epitaph: Annotated[str, Letters(0, 200)] = ""  # It follows a dead hero's name on the stone.

    def suits(self, rival: Rival) -> bool:
        return self.sort == "battle" and fold(rival.nature) in map(fold, (*self.like, *self.rivals))


class QuestRequest(NamedTuple):
    """What is asked for."""

    difficulty: Difficulty
    solo: bool = True  # False for a Sultan, who plays the foes and has no use for rivals.


def least_met(table: Table, pieces: Sequence[SetPiece], rng: Random) -> SetPiece:
    shuffled = rng.sample(pieces, len(pieces))
    return min(shuffled, key=lambda piece: quests.times_met(table, piece.title))


def parts_for(rival: Rival, pieces: Sequence[SetPiece]) -> list[SetPiece]:
    """Where a rival could come back. A piece that has no `like` is for those who fit no other."""
    elsewhere = [piece for piece in pieces if piece.title != rival.place]
    suited = [piece for piece in elsewhere if piece.suits(rival)]
    return suited or [piece for piece in elsewhere if not piece.like and piece.sort == "battle"]


class Caster:
    """Casts one set piece, and brings it to the table ready to start."""

    def __init__(
        self,
        play: Play,
        piece: SetPiece,
        beasts: Mapping[str, Combatant],
        draw: DrawLine,
        rng: Random,
    ) -> None:
        """`beasts` holds the bestiary's entries by name, and `draw` gives names and stock lines."""
        self.play, self.piece, self.draw, self.rng = play, piece, draw, rng
        self.likes = [beasts[name] for name in piece.like if name in beasts]
        helper = beasts.get(piece.clock.brings)
        self.help = [evolve(helper, side=FOES)] if helper else []

    def _band(self, difficulty: Difficulty, rival: Rival | None, solo: bool) -> list[Combatant]:
        table, piece = self.play.table, self.piece
        heroes = [who for who in table.characters if who.side == HEROES]

        def judge(band: Sequence[Combatant], fights: int) -> float:
            cast = [evolve(who, side=FOES) for who in band]
            fight = foes.trial(
                table, heroes, cast, piece.sort, piece.clock, self.help, led=False, solo=solo
            )
            return foes.prospect_of(fight, fights).win

        game = game_of(table)
        varied = [each for who in self.likes for each in quests.variations(game, who, piece.sort)]
        leaders = [rival.who] if rival else varied  # A rival is who they were.
        # Only in a battle would a lone hero meet a whole band.
        followers = self.likes if piece.sort == "battle" or len(heroes) > 1 else []
        wanted = quests.CHANCES[difficulty]
        band = quests.choose_foes(table, leaders, followers, wanted, judge, self.rng)
        if rival or len(band) > 1 or judge(band, quests.LOOK) > wanted - TOO_HARD:
            return band
        # Even the weakest who could play the part is too much for these heroes.
        return [
            foes.cut_down(table, band[0], piece.sort, lambda who: judge([who], quests.LOOK), wanted)
        ]

    def _stranger(self) -> str:
        table = self.play.table
        known = " ".join((*(who.name for who in table.everyone), *table.people, *table.threads))
        names = [self.draw("name")]
        while names[-1] in known and len(names) < 10:
            names.append(self.draw("name"))
        return names[-1][: NAME_LETTERS // 2]

    def _friend(self, solo: bool) -> str:
        """The entry of one of the player's people who fits, or of someone new who joins them."""
        play, piece = self.play, self.piece
        known = casting.friends_for(play.table, piece.friend, piece.title)
        if known and self.rng.random() < (len(known) + 1) / (len(known) + 2):
            entry = self.rng.choice(known)
        else:
            about = piece.stranger or f"whom you met at {_in_a_sentence(piece.title)}"
            entry = f"{self._stranger()}, {about}"
            if solo:
                with stage.unsaid(play):
                    memory.enter(play, "person", [entry])
                casting.give_nature(play, entry, next(iter(piece.friend), casting.ANYONE))
        casting.give_part(play, entry, piece.title)
        return entry

    def _thread(self) -> str:
        table = self.play.table
        scores = {memory.score(rival.who.name) for rival in tales_of(table).rivals}
        threads = [thread for thread in table.threads if thread not in scores]
        return self.rng.choice(threads) if threads and not table.in_tale else ""

    def _seat(self, band: Sequence[Combatant], solo: bool) -> Combatant:
        """Returns the leader."""
        play, first = self.play, len(self.play.table.characters)
        for at, who in enumerate(band):  # A follower has a number, and so is no one's name.
            game_of(play.table).seating.join(play, evolve(who, side=FOES, auto=solo), at > 0)
        return play.table.characters[first]

    def _remembering(self, rival: Rival) -> tuple[WrittenStunt, ...]:
        """Old enemies can always talk, but one who offers a hand is not guarding with it."""
        peace = WrittenStunt(
            "Call it quits, and offer your hand",
            "talk",
            "yield",
            "defeat",
            self.draw("peace-made"),
            self.draw("peace-refused"),
        )
        return (*(each for each in self.piece.stunts if each.prize != "yield"), peace)

    def bring(self, request: QuestRequest, rival: Rival | None = None) -> None:
        play, draw, solo = self.play, self.draw, request.solo
        play.table = game_of(play.table).encounters.set_up(play.table, self.piece.sort)
        leader, *followers = self._band(request.difficulty, rival, request.solo)
        quests.meet(play, self.piece.title)
        nature = rival.nature if rival else fold(leader.name)
        if not rival:
            quests.meet(play, leader.name)
            kind = leader.name.removeprefix("The ")
            leader = evolve(leader, name=f"{self._stranger()} the {kind}"[:NAME_LETTERS])
        thread = self._thread() if solo and not rival else ""
        piece = evolve(self.piece, stunts=self._remembering(rival)) if rival else self.piece
        opening = [draw("quest-thread") if thread else "", piece.text]
        opening.append(draw(f"back-{rival.parting}") if rival else "")
        beaten = piece.beaten or (draw("quest-beaten") if piece.sort == "battle" else "")
        friend = self._friend(solo)
        endings: dict[EpisodeEnding, str] = {
            "won": _passage(piece.won, draw("quest-clue") if thread else ""),
            "beaten": _passage(beaten, piece.lost),
            "overrun": _passage(draw("quest-overrun"), piece.lost),
            "ran": _passage(piece.ran or draw("quest-ran"), piece.lost),
            "too late": piece.lost,
        }
        blanks = {"foe": leader.name, "friend": casting.name_in(friend), "thread": thread}
        blanks["place"] = _in_a_sentence(rival.place) if rival else ""
        settled = draw("settled") if rival else ""
        episode = evolve(
            Episode(piece.title, piece.goal, leader.name, endings, solo, settled, nature),
            forfeit=friend if piece.forfeit and solo else "",
            epitaph=piece.epitaph,
            buried=tuple(who.id for who in play.table.characters if who.status == "slain"),
        )
        piece, episode = _filled((evolve(piece, text=_passage(*opening)), episode), blanks)

        play.table = evolve(play.table, scene=piece.title)
        play.say("scene", text=piece.title)
        for at, paragraph in enumerate(piece.text.split(BREAK)):
            sort = "" if at else piece.sort
            play.say("reason", text=paragraph, outcome=sort, detail="solo" if solo else "")
        with stage.unsaid(play):  # The scene has introduced them.
            leader = self._seat([leader, *followers], solo)
        help_ = [evolve(who, auto=solo) for who in self.help]
        stunts.set_stakes(play, Stakes(leader.id, False, piece.clock, piece.stunts), help_)
        put_tales(play, evolve(tales_of(play.table), episode=evolve(episode, foe=leader.name)))


def _passage(*paragraphs: str) -> str:
    return BREAK.join(filter(None, paragraphs))


def _in_a_sentence(title: str) -> str:
    return f"the {title.removeprefix('The ')}" if title.startswith("The ") else title


def _filled(texts: tuple[SetPiece, Episode], blanks: Mapping[str, str]) -> tuple[SetPiece, Episode]:
    def fill(text: str) -> str:
        return BLANK.sub(lambda found: blanks.get(found[1], found[0]), text)

    return memory.reworded(texts, fill)


def _tell(play: Play, prose: str) -> None:
    for paragraph in filter(None, prose.split(BREAK)):
        play.say("reason", text=paragraph, outcome="epilogue")


def _ending(fought: Table, leader: Combatant | None) -> EpisodeEnding:
    result = stunts.result(fought)
    overrun = result == "beaten" and leader is not None and leader.status != "fighting"
    return "overrun" if overrun else result


def close(play: Play, fought: Table) -> None:
    """Tell how a set piece ended, mourn its dead, and remember or settle with its foe."""
    episode, stakes = tales_of(fought).episode, tales_of(fought).stakes
    if not episode or not stakes:
        return
    leader = fought.by_id.get(stakes.leader)
    ending = _ending(fought, leader)
    survivors = any(who.is_hero and who.status != "slain" for who in fought.characters)
    if survivors:
        _tell(play, episode.endings.get(ending, ""))
    if not episode.solo:
        return
    if verdict(fought) is None:
        quests.give_up(play)
    if episode.forfeit and ending != "won":
        casting.give_nature(play, episode.forfeit, casting.GONE)
    foe = leader if leader and fought.battle and leader.side != HEROES else None
    if foe and (survivors or foe.status == "slain") and rivals.reckon(play, fought, episode, foe):
        _tell(play, episode.settled)
        play.say("thread", text=memory.score(episode.foe), outcome="struck")
    slain = (who for who in fought.characters if who.is_hero and who.status == "slain")
    if dead := [who for who in slain if who.id not in episode.buried]:
        words = episode.epitaph or f"who got as far as {_in_a_sentence(episode.title)}"
        end = f"Here the road ends for {listing(who.name for who in dead)}."
        _tell(play, _passage(end, *epitaphs.epitaph(play.table, dead, words, episode.foe)))
    if not survivors:
        rivals.forget_all(play)
