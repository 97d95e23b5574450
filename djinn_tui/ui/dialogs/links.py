"""The table's links, each as a QR code, and who has them open."""

from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding

from djinn_tui.share.qr import qr_rows
from djinn_tui.share.remote import Sharing
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.box import box
from djinn_tui.ui.page import Modal
from djinn_tui.ui.themes import PlainAscii
from djinn_tui.ui.widgets.lines import Lines

LinkRequest = Literal["renew", "stop"]

LISTED = 10
FOR_ALL = "For any phone or television on this network. It can only watch."
FOR_ONE = "For this hero's player alone. It shows their sheet, and rolls their dice."
NO_NETWORK = "This computer is off the network. No link works until it is back."
OTHER_ADDRESS = "If a phone finds nothing, try the next."
NO_BLOCKS = "Plain ASCII cannot draw a QR code. Type the link, or turn ASCII off."


class LinksDialog(Modal[LinkRequest]):
    """Shows one link at a time, and steps through the heroes and the computer's addresses."""

    BINDINGS = [
        Binding("escape,enter", "dismiss"),
        Binding("down,tab,j", "move(1)", priority=True),
        Binding("up,shift+tab,k", "move(-1)", priority=True),
        Binding("right,l", "next_address(1)", priority=True),
        Binding("left,h", "next_address(-1)", priority=True),
        Binding("c", "copy"),
        Binding("r", "dismiss('renew')"),
        Binding("s", "dismiss('stop')"),
    ]

    def __init__(self, sharing: Sharing) -> None:
        super().__init__(classes="dialog")
        self.sharing, self.at = sharing, 0
        self._asked = ""
        self.body = Lines(self._lines)

    def compose(self) -> ComposeResult:
        keys = ("↑↓", "whose link"), ("c", "copy"), ("r", "renew"), ("s", "stop sharing")
        with box("Sharing the table", *keys):
            yield self.body

    def _list(self, cells: int) -> list[Line]:
        places = self.sharing.places
        first = max(0, min(self.at - LISTED // 2, len(places) - LISTED))
        lines: list[Line] = []
        for at, place in list(enumerate(places))[first : first + LISTED]:
            phones: Line = [(f"{place.phones} connected ", "good")] if place.phones else []
            name = spans.short(place.name, cells - 3 - spans.width(phones))
            mark = "▸ " if at == self.at else "  "
            row = spans.spread([(mark, "brass"), (name, "")], phones, cells)
            lines.append(spans.tinted(row, "chosen") if at == self.at else row)
        about = FOR_ONE if self.at else FOR_ALL
        lines += [[], *spans.paragraph(f"{about} Nothing is encrypted.", cells, "dim")]
        return [*lines, *self._network(cells)]

    def _network(self, cells: int) -> list[Line]:
        """Nothing, for a computer on just one network."""
        network = self.sharing.network
        if not network.listening:
            others = [spans.keys(("←→", "try another address"))] if network.addresses else []
            return [[], *spans.paragraph(NO_NETWORK, cells, "bad"), *others]
        if len(network.addresses) == 1:
            return []
        nth = network.addresses.index(network.address) + 1
        keys = spans.keys(("←→", f"address {nth} of {len(network.addresses)}"))
        return [[], keys, *spans.paragraph(OTHER_ADDRESS, cells, "dim")]

    def _code(self, link: str) -> list[Line]:
        if any(isinstance(each, PlainAscii) for each in self.app.get_line_filters()):
            return [spans.clip(line, 30) for line in spans.paragraph(NO_BLOCKS, 30, "brass")]
        # A camera needs dark on light. With no colour, the terminal is taken to be dark.
        return [[(row, "white")] for row in qr_rows(link, dark=not self.app.no_color)]

    def _lines(self, cells: int) -> list[Line]:
        self.at = min(self.at, len(self.sharing.places) - 1)
        link = self.sharing.places[self.at].link
        code = self._code(link)
        side = spans.width(code[0])
        beside = self._list(cells - side - 2)
        code += [[(" " * side, "")]] * (len(beside) - len(code))
        beside += [[]] * (len(code) - len(beside))
        rows = [[*left, ("  ", ""), *right] for left, right in zip(code, beside, strict=True)]
        return [*rows, *spans.paragraph(link, cells, "accent")]

    def action_move(self, step: int) -> None:
        self.at = (self.at + step) % len(self.sharing.places)
        self.body.redraw()

    def action_next_address(self, step: int) -> None:
        network = self.sharing.network
        # From the last one asked for, so that an address that cannot be opened is stepped over.
        last = self._asked if self._asked in network.addresses else network.address
        if network.addresses:
            at = network.addresses.index(last) + step if last in network.addresses else 0
            self._asked = network.addresses[at % len(network.addresses)]
            self.sharing.use_address(self._asked)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.sharing.places[self.at].link)
