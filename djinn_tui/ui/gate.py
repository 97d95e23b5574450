"""Keys in order.

Textual routes a key by the focus of the moment, so one that follows hard on a key that opens a
dialog would go astray. The gate lets each through only when the one before has had its effect.

Keys also wait for slow work that they depend on, but for the three that break it off.
"""

import asyncio
import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.widgets import Input
from textual.worker import Worker, WorkerError

from djinn_rules.core.values import UNPRINTABLE
from djinn_tui.text.markup.keys import bound
from djinn_tui.ui.layouts import AFTER_LAM, AZERTY_ONLY, DIGIT_ROW, LAM, Layout, may_be_retyped
from djinn_tui.ui.textual_internals import textual_key

HOLD = "hold"  # Keys wait for the workers of this group.
TYPING_AHEAD = 3.0  # Seconds of slow work for which a q after other letters is just a letter.
TOGETHER = 0.02  # Seconds within which two letters came from one key.

# Terminals that speak the kitty protocol report these as keys of their own.
MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta")
NOT_KEYS = {
    *(f"{side}_{name}" for side in ("left", "right") for name in MODIFIERS),
    *("caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"),
}

# Unicode's categories for joiners, for wide and no-break spaces, and for signs newer than Python.
DROPPED_BY_FIELDS = ("Cf", "Zs", "Cn")

KeyOrPaste = events.Key | events.Paste


def _dropped_text(key: events.Key) -> str:
    """What a key types, if it is text that Textual's fields would take only from a paste."""
    sign = key.character or ""
    if key.is_printable or len(sign) != 1 or UNPRINTABLE.match(sign):
        return ""
    return sign if unicodedata.category(sign) in DROPPED_BY_FIELDS else ""


def holding(app: App[None]) -> list[Worker[object]]:
    """The slow work for which keys are waiting."""
    held = (worker for worker in app.workers if worker.group == HOLD)
    return [worker for worker in held if not (worker.is_finished or worker.is_cancelled)]


class KeyGate:
    """Queues keys and pastes, and delivers each once the one before has had its effect."""

    def __init__(
        self,
        app: App[None],
        deliver: Callable[[events.Event], Awaitable[None]],
        layout: Layout,
        tell: Callable[[str], None],
    ) -> None:
        self.app, self.deliver, self.layout, self.tell = app, deliver, layout, tell
        self.queue: asyncio.Queue[KeyOrPaste] = asyncio.Queue()
        self._undelivered: list[KeyOrPaste] = []
        self._delivered_at = monotonic()

    def admit(self, event: KeyOrPaste) -> None:
        if isinstance(event, events.Key):
            if event.key.rpartition("+")[2] in NOT_KEYS:
                return
            if self._breaks_off(event):
                for worker in holding(self.app):
                    worker.cancel()
                self._undelivered.clear()  # They were meant for what the work would have shown.
                if event.key == "escape":
                    return
        self._undelivered.append(event)
        self.queue.put_nowait(event)

    def _breaks_off(self, event: events.Key) -> bool:
        """Whether the key cancels slow work, rather than waiting for it."""
        quits = textual_key(bound("q"))
        if event.key not in ("escape", "ctrl+c", quits) or not holding(self.app):
            return False
        if event.key != quits or monotonic() > self._delivered_at + TYPING_AHEAD:
            return True
        ahead = (each for each in self._undelivered if isinstance(each, events.Key))
        return not any(each.character and each.character.isalpha() for each in ahead)

    async def run(self) -> None:
        await self._settle()
        while True:
            event = await self.queue.get()
            await self._wait_for_workers(event)
            if self._undelivered and self._undelivered[0] is event:
                await self._let_through(self._undelivered.pop(0))
            self.queue.task_done()

    def _is_early_enter(self, event: KeyOrPaste) -> bool:
        """Until the app takes over the terminal, Enter comes as a line feed, which is Ctrl+J."""
        line_feed = isinstance(event, events.Key) and event.key == "ctrl+j"
        return line_feed and "ctrl+j" not in self.app.active_bindings

    async def _let_through(self, event: KeyOrPaste) -> None:
        if self._is_early_enter(event):
            event = events.Key("enter", "\r")
        if isinstance(event, events.Paste) and isinstance(self.app.focused, Input):
            event.text = " ".join(event.text.split())  # An Input keeps only the first line.
        typing = self.app.focused and self.app.focused.check_consume_key("a", "a")
        if typing and isinstance(event, events.Key) and (text := _dropped_text(event)):
            event = events.Paste(text)
        elif isinstance(event, events.Key) and self.app.screen_stack:
            event = await self._as_on_qwerty(event, bool(typing))
        if self.app.return_code is None:
            self._delivered_at = monotonic()
            self.app.call_later(self.deliver, event)
            await self._reached(self.app)
            await self._settle()
        if news := self.layout.news:
            self.layout.news = ""
            self.tell(news)

    async def _as_on_qwerty(self, event: events.Key, typing: bool) -> events.Key:
        """A field keeps what is typed in it, but an empty search leaves digits to its menu."""
        typed = event.character or ""
        # Listing the bindings is slow, so the usual keys are spared it.
        bindings = self.app.active_bindings if may_be_retyped(typed) else {}
        if typing and DIGIT_ROW.get(typed, AZERTY_ONLY.get(typed)) not in bindings:
            return event
        if typed == LAM:
            event = await self._with_its_alef(event)
        return self.layout.retyped(event, event.key in bindings, self.app.screen.is_modal)

    async def _with_its_alef(self, lam: events.Key) -> events.Key:
        await asyncio.sleep(TOGETHER)
        after = self._undelivered[0] if self._undelivered else None
        if not isinstance(after, events.Key) or after.time - lam.time > TOGETHER:
            return lam
        if joined := AFTER_LAM.get(after.character or ""):
            self._undelivered.pop(0)
            return events.Key(joined, joined)
        return lam

    async def _wait_for_workers(self, event: KeyOrPaste) -> None:
        choosing = isinstance(event, events.Key) and not event.is_printable
        for worker in list(self.app.workers):
            if worker.group == HOLD or (choosing and isinstance(worker.node, CommandPalette)):
                with suppress(WorkerError):
                    await worker.wait()
                await self._settle()

    def _path(self) -> list[DOMNode]:
        if not self.app.screen_stack:
            return []
        return (self.app.focused or self.app.screen).ancestors_with_self

    async def _settle(self) -> None:
        while path := self._path():
            for node in path:
                await self._reached(node)
            if path == self._path() and not any(node.message_queue_size for node in path):
                return
            await asyncio.sleep(0)

    async def _reached(self, node: DOMNode) -> None:
        """Wait until `node` has handled all that was sent to it."""
        marker: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if node.call_later(lambda: marker.set_result(None)):
            # A screen that is closing never answers.
            await asyncio.wait(
                [marker] if node is self.app else [marker, node.task],
                return_when=asyncio.FIRST_COMPLETED,
            )
