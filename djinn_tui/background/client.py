"""Long sums, done in a child process. A thread would share the interpreter with the keys."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import ParamSpec, TypeVar, cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import Work
from djinn_tui.background import worker

P = ParamSpec("P")
R = TypeVar("R")


class NoAnswer(Refusal):
    def __init__(self) -> None:
        super().__init__("The odds cannot be worked out just now.")


class WorkerClient:
    """The child is started by the first question, and again by the first after its death."""

    def __init__(self) -> None:
        self.child: Process | None = None
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._asked: dict[int, asyncio.Future[object]] = {}
        self._numbers = count()

    async def ask(self, sum_: Callable[P, Work[R]], *args: P.args, **kwargs: P.kwargs) -> R:
        """Cancelling this drops the sum. Raises what the sum refuses, or NoAnswer."""
        question = partial(sum_, *args, **kwargs)
        try:
            return await self._put(question)
        except NoAnswer:  # Once more, for a child that was killed. A sum that kills it stops here.
            return await self._put(question)

    async def close(self) -> None:
        async with self._starting:
            if self.child and self._reader:
                with suppress(ProcessLookupError):
                    self.child.kill()
                await self._reader

    async def _put(self, question: Callable[[], Work[R]]) -> R:
        child = await asyncio.shield(self._started())
        if child is None or child is not self.child:
            raise NoAnswer
        number = next(self._numbers)
        self._asked[number] = asyncio.get_running_loop().create_future()
        self._send(child, (number, question))
        try:
            answer = await self._asked[number]
        except asyncio.CancelledError:
            self._send(child, (number, None))
            raise
        finally:
            del self._asked[number]
        if isinstance(answer, Refusal):
            raise answer
        return cast(R, answer)

    def _send(self, child: Process, request: worker.Request) -> None:
        if child.stdin and not child.stdin.is_closing():
            child.stdin.write(worker.packed(request))  # Buffered, so it never blocks.

    async def _started(self) -> Process | None:
        async with self._starting:
            if self.child is None:
                env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
                call = (sys.executable, "-P", "-m", worker.__name__)
                with suppress(OSError):
                    self.child = await asyncio.create_subprocess_exec(
                        *call, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env
                    )
                    self._reader = asyncio.create_task(self._read(self.child))
            return self.child

    async def _read(self, child: Process) -> None:
        assert child.stdin and child.stdout
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                size = int.from_bytes(await child.stdout.readexactly(worker.HEAD))
                self._answer(*pickle.loads(await child.stdout.readexactly(size)))
        self.child = None
        for number in self._asked:
            self._answer(number, NoAnswer())
        child.stdin.close()
        await child.wait()

    def _answer(self, number: int, answer: object) -> None:
        if (waiting := self._asked.get(number)) and not waiting.done():
            waiting.set_result(answer)
