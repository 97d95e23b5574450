"""The shared table: what each link shows, and the one thing that a seat can do."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import asdict

from djinn_rules.core.public_names import known_as
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.secrets import in_public
from djinn_saves.format.save import Draft
from djinn_tui.session import dice_in, flow, open_page
from djinn_tui.session.game import CHANGED, OpenGame
from djinn_tui.session.session import Session
from djinn_tui.share.links import Links, LinksFile, Seat
from djinn_tui.share.messages import AppState
from djinn_tui.share.seat_news import Asking, SeatNews, Thrown
from djinn_tui.text.players import seat
from djinn_tui.text.players.projection import players_view

NOT_WANTED = "The table is not waiting for a die of yours, so nothing changed."
TOO_LATE = "That die came too late, or twice, so nothing changed."
NOT_KEPT = "The Sultan's computer could not take that die, so nothing changed. Try again."
BENCHED = "You are on the bench, until the Sultan brings you on."
HIDDEN = "The Sultan has hidden your hero, and throws your dice meanwhile."
TURNED = "Your character is no longer on the heroes' side, so the Sultan throws your dice."
GONE = "Your hero is no longer in this game. You see what everyone sees."
TRIES = 3


class Unwanted(Refusal):
    """A die is turned down, in words that may go to a phone. No other refusal's words may."""


class Overtaken(Refusal):
    """Another process wrote the save after it was last read."""


class _AsLastSeen(OpenGame):
    """Writes only to the very save that it last read, which it checks with the lock held."""

    def _catch_up(self) -> None:
        if self.file.changed_elsewhere():
            raise Overtaken(CHANGED)


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


class SharedTable:
    """The server's own session on the save, and the view that it makes for each link."""

    def __init__(self, save: Path) -> None:
        self.session = Session(_AsLastSeen.open(save))
        self.file = LinksFile(self.session.game.file.path)
        self.links = self.file.read()
        self.orders = AppState()
        self._page = open_page.read(self.session.game.file.path)
        self.seats: dict[int, Seat] = {}
        self.views: dict[str, bytes] = {}  # By secret: all that is ever sent.
        self._told: defaultdict[str, SeatNews] = defaultdict(SeatNews)  # By secret.
        self._asking, self._serial = b"", 0
        self._ticket, self._awaited = "", ""

    def open(self, port: int, renew: bool) -> None:
        links = Links() if renew else self.links
        links.port = port
        links.seat_heroes(self.session.game.save)
        self.file.keep(links)
        self.links = links
        self._project()

    def obey(self, orders: AppState) -> None:
        before, self.orders = self.orders, orders
        if orders.renewals != before.renewals:
            self.open(self.links.port, renew=True)
        self._refresh()
        self._project()

    def look(self) -> None:
        if self._refresh():
            self._project()

    def _refresh(self) -> bool:
        game, stepped = self.session.game, False
        with suppress(Refusal):  # Perhaps half edited. The last good table stays up.
            stepped = game.refresh()
        before, self._page = self._page, open_page.read(game.file.path)
        return stepped or self._page != before

    def _project(self) -> None:
        session, save = self.session, self.session.game.save
        session.adopt(self.orders.pick)
        self.seats = self.links.seat_heroes(save)
        with suppress(Refusal):  # A full disk costs a new hero's link only its permanence.
            self.file.keep(self.links)
        public = in_public(session.table)
        shown = players_view(save, self._page)
        view = asdict(shown)
        asking = self._asked_for(public, shown.prose.choices if shown.prose else ())
        ask, thrower = (asdict(asking.request), asking.owed.who.id) if asking else ({}, None)
        self._awaited = self.seats[thrower].secret if thrower in self.seats else ""
        self._issue_ticket(
            _json([view | {"prose": None}, ask, thrower and public.by_id[thrower].name])
        )

        views = {self.links.view: _json(view)}
        for place in self.links.seats:
            hero = session.table.by_id.get(place.id)
            if hero is None or place.vacant or hero.hidden:
                self._told.pop(place.secret, None)
                views[place.secret] = _json(view | {"unseated": self._why_unseated(place)})
                continue
            told, is_asked = self._told[place.secret], place.secret == self._awaited
            told.follow(asking if is_asked else None, save, (shown.heading, shown.story))
            own = {
                "name": known_as(hero),
                "sheet": asdict(seat.sheet(public, public.by_id.get(hero.id, hero))),
                "ask": ask | {"ticket": self._ticket} if is_asked else None,
                "news": BENCHED if session.table.benched(hero) else told.news,
                "receipt": told.receipt,
            }
            views[place.secret] = _json(view | {"seat": own})
        self.views = views

    def _asked_for(self, public: Table, choices: Sequence[str]) -> Asking | None:
        """No die is asked for while the app is ahead of the save, or a wish awaits its effect."""
        session, orders = self.session, self.orders
        save, die, decision = session.game.save, session.die, session.decision
        undecided = orders.passed_over not in (None, save.history.checksum)
        if orders.busy or (decision and decision.matter == "effect" and undecided):
            return None
        if not (die and die.owed and seat.awaited(session)):
            return None
        dice = dice_in.DiceIn(Draft(str(die.command), die.typed), len(save.history))
        return Asking(seat.ask(die, session.table, public, choices), die.owed, dice)

    def _why_unseated(self, place: Seat) -> str:
        """Such a player keeps the link, and sees what everyone sees."""
        who = self.session.table.by_id.get(place.id)
        if who is None or not place.is_for(who, self.session.game.save):
            return GONE
        return HIDDEN if who.hidden else TURNED

    def _issue_ticket(self, asking: bytes) -> None:
        """A ticket names one asking for one die. It is made of public things, so it tells nothing.

        The serial tells two askings that look alike apart, as before a die and after its undo.
        """
        if asking != self._asking:
            self._asking, self._serial = asking, self._serial + 1
        self._ticket = f"{self._serial}-{hashlib.sha256(asking).hexdigest()[:16]}"

    def take_die(self, secret: str, ticket: str, face: int | None) -> Thrown:
        """Type a seat's die, or with no face roll it."""
        for _ in range(TRIES):
            self.look()
            try:
                return self._type(secret, ticket, face)
            except Overtaken:
                continue
            except Unwanted:
                raise
            except Refusal:
                self.session.game.file.seen = None  # Memory may be ahead of the disk.
                self.look()
                break
        raise Unwanted(NOT_KEPT)

    def _type(self, secret: str, ticket: str, face: int | None) -> Thrown:
        session, die = self.session, self.session.die
        if secret != self._awaited or not die or not die.owed:
            raise Unwanted(NOT_WANTED)
        if ticket != self._ticket:
            raise Unwanted(TOO_LATE)
        owed, save = die.owed, session.game.save
        digit = str(face) if face else dice_in.rolled(save, owed, die.typed)
        dice = dice_in.DiceIn(Draft(str(die.command), die.typed + digit), len(save.history))
        flow.throw(session, digit)
        thrown = Thrown(owed.who.name, digit, seat.die_called(owed, digit), dice, ticket)
        self._told[secret].sent(thrown)
        self._asking = b""  # The ticket is spent, even if the next asking looks the same.
        self._project()
        return thrown
