"""Long sums, done in a child process. A thread would share the interpreter with the keys."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Thread
from typing import ParamSpec, TypeVar, cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import Work, finish
from djinn_tui.background import worker

P = ParamSpec("P")
R = TypeVar("R")

DEADLINE = 20.0  # Seconds. The slowest sum, a tale's foes, takes a few.


class TooSlow(Refusal):
    """A sum was given up at its deadline."""

    def __init__(self) -> None:
        super().__init__("That took too long to work out, so nothing changed. Try it again.")


class NoAnswer(Refusal):
    """The child cannot be started, or dies of the question."""

    def __init__(self) -> None:
        super().__init__("The odds cannot be worked out just now.")


async def _in_a_thread(work: Work[R]) -> R:
    """The thread is a daemon, since quitting would wait for one of asyncio's own."""
    answer: Future[R] = Future()
    answer.set_running_or_notify_cancel()

    def work_it_out() -> None:
        try:
            answer.set_result(finish(work))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=work_it_out, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), DEADLINE)
    except TimeoutError:
        raise TooSlow from None


class WorkerClient:
    """Asks sums of the child process, and starts one whenever there is none."""

    def __init__(self) -> None:
        self.child: Process | None = None
        self._starting = asyncio.Lock()
        self._reader: asyncio.Task[None] | None = None
        self._asked: dict[int, asyncio.Future[object]] = {}
        self._numbers = count()

    async def ask(self, sum_: Callable[P, Work[R]], *args: P.args, **kwargs: P.kwargs) -> R:
        """The sum's result. Raises what it refuses, NoAnswer or TooSlow. Cancelling drops it."""
        question = partial(sum_, *args, **kwargs)
        try:
            async with asyncio.timeout(DEADLINE):
                with suppress(NoAnswer):
                    return await self._put(question)
                # Once more, for a child that was killed. A sum that kills it stops here.
                return await self._put(question)
        except TimeoutError:
            self.kill()
            raise TooSlow from None

    async def insist(self, sum_: Callable[P, Work[R]], *args: P.args, **kwargs: P.kwargs) -> R:
        """As `ask`, for a move. A missing child may cost the odds, but never that."""
        try:
            return await self.ask(sum_, *args, **kwargs)
        except NoAnswer:
            return await _in_a_thread(sum_(*args, **kwargs))
        except asyncio.CancelledError:
            self.kill()  # A move is one long stretch, in which the child would not hear of this.
            raise

    def kill(self) -> None:
        """End a child that may be stuck. Other questions are put again, to a new one."""
        if self.child and self.child.stdin:
            self.child.stdin.close()  # On Windows the kill may reach only a launcher.
            with suppress(ProcessLookupError):
                self.child.kill()

    async def close(self) -> None:
        async with self._starting:
            if self.child and self._reader:
                self.kill()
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

    def _send(self, child: Process, request: worker.JobRequest) -> None:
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
