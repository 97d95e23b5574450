"""A shared table and its phones. Nothing here leaves the loopback address."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from djinn_tui.share.shared_table import SharedTable
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.chronicle.scope import Scope
from djinn_tui.text.chronicle.story import gather
from djinn_tui.text.chronicle.writers import WRITERS
from djinn_tui.text.players.projection import players_view
from tests.kit import Sultan

LOOPBACK = "127.0.0.1"
PARTY = (
    "add Hassan hero skill=4 strength=3 grace=4",
    "add Layla hero skill=3 strength=2",
    "add Rashid foe skill=3 strength=3",
    "start",
)


def table_at(path, game, *commands, **options):
    return Sultan(game, *commands, **options).on_disk(path)


def opened(game):
    shared = SharedTable(game.file.path)
    shared.open(1001, renew=False)
    return shared


def secret_of(shared, name):
    return next(seat.secret for seat in shared.links.seats if seat.name == name)


def seen(shared, name=None):
    shared.look()
    return json.loads(shared.views[secret_of(shared, name) if name else shared.links.view])


def words(line):
    return "".join(text for text, _ in line)


def told(sultan):
    return [words(line) for line in players_view(sultan.save).story]


def names(sultan):
    return [who.name for who in players_view(sultan.save).cast]


def all_they_get(save):
    """The page and `djinn watch`, the recap, and the chronicle with its dice."""
    chronicle = gather(save.table, save.history.told(), "", Scope(players=True, dice=True))
    recap = [words(line) for line in recap_lines(save, 80, players=True)]
    return players_view(save), recap, *(write(chronicle) for write in WRITERS.values())


@contextmanager
def shared(game, *options):
    """`djinn share` in a process of its own, and the links that it prints."""
    call = [sys.executable, "-m", "djinn_tui", "share", str(game.file.path), "--host", LOOPBACK]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*call, "--json", *options], **pipes) as server:
        try:
            yield json.loads(server.stdout.readline() or server.stderr.read())
        finally:
            server.kill()
        logged = server.stdout.read() + server.stderr.read()
        assert not logged, logged.decode()  # So no secret is in a log.


def request(link, method="GET", body=None, headers=()):
    parts = urlsplit(link)
    line = HTTPConnection(parts.netloc, timeout=30)
    line.request(method, link.partition(parts.netloc)[2], body, dict(headers))
    return line.getresponse()


def send_die(link, ticket, face):
    answer = request(f"{link}/die", "POST", json.dumps({"ticket": ticket, "face": face}))
    return answer.status, json.load(answer)["said"]


def connection(link):
    return socket.create_connection((LOOPBACK, urlsplit(link).port), timeout=30)


def listening(link):
    try:
        connection(link).close()
    except ConnectionError:
        return False
    return True


def eventually(check):
    deadline = time.monotonic() + 30
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Phone:
    def __init__(self, link):
        self.link, self.stream = link, request(f"{link}/events")

    def next(self):
        """The next view, or None if the stream ends."""
        deadline = time.monotonic() + 30
        while line := self.stream.readline():
            assert time.monotonic() < deadline  # A quiet stream still sends its pulse.
            if line.startswith(b"data: "):
                return json.loads(line[6:])
        return None

    def asked(self):
        while not (ask := self.next()["seat"]["ask"]):
            pass
        return ask
