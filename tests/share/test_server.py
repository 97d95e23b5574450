"""`djinn share`, over real sockets."""

import json
import re
import socket
import sys
from contextlib import ExitStack, suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import pytest

from djinn_tui.share import broadcast, limits
from djinn_tui.share.messages import NetworkStatus
from djinn_tui.share.qr import qr_rows
from djinn_tui.share.streams import for_pages
from tests.keyboard import playing
from tests.kit import djinn
from tests.share.kit import (
    LOOPBACK,
    Phone,
    connection,
    eventually,
    listening,
    opened,
    request,
    send_die,
    shared,
)


@pytest.fixture
def links(party):
    with shared(party, "--port", "0") as links:
        yield links


def test_each_public_change_is_one_event(party, links):
    phone = Phone(links["view"])
    assert phone.stream.headers.get_content_type() == "text/event-stream"
    assert phone.next()["heading"] == "Round 1"
    party.do_line("note hush")
    party.do_line("countdown Dawn 3")
    assert phone.next()["countdowns"] == [{"name": "Dawn", "left": 3}]
    party.file.path.write_text("{ half edited")
    assert Phone(links["view"]).next()["countdowns"]


def test_one_stream_carries_only_the_links_that_it_names(links):
    view, hassan = (link.rpartition("/")[2] for link in (links["view"], links["seats"]["Hassan"]))
    stream = request(f"{links['view']}/events?windows={hassan},{hassan},wrong")
    whose = {}
    for _ in range(2):
        name, data, _ = (stream.readline().decode().strip() for _ in range(3))
        whose[name] = json.loads(data.removeprefix("data: ")).get("seat", {}).get("name")
    assert whose == {f"event: {view}": None, f"event: {hassan}": "Hassan"}
    assert request(f"{links['view']}x/events?windows={hassan}").status == 404


@playing
async def test_the_page_gets_a_pulse_where_a_program_gets_a_comment(party, monkeypatch):
    monkeypatch.setattr(broadcast, "HEARTBEAT", 0.01)
    table = opened(party)
    teller = broadcast.Broadcast(table, NetworkStatus(), lambda status: None)
    program, page = teller.events(table.links.view), for_pages(teller, [table.links.view])
    assert (await anext(program)).startswith(b"data: {")
    assert (await anext(program)).startswith(b":")
    assert b"\ndata: {" in await anext(page)
    assert await anext(page) == b"event: pulse\ndata:\n\n"


def test_the_page_is_strict_and_a_wrong_secret_finds_nothing(links):
    link, page = links["view"], request(links["view"])
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert not re.search(rb"https?:|src=", page.read())
    root = link.rpartition("/")[0]
    for wrong in (link[:-1], link + "x", f"{root}/%C3%A9", root):
        for method, tail in (("GET", ""), ("GET", "/events"), ("POST", "/die"), ("PUT", "")):
            answer = request(wrong + tail or "/", method)
            assert answer.status == 404 and b"Ask the Sultan" in answer.read()
    assert request(link, "PUT").status == 405


def test_only_a_true_die_is_taken(party, links):
    link, before = links["seats"]["Hassan"], party.file.path.read_bytes()
    ticket = Phone(link).asked()["ticket"]
    for face in (0, 7, "3", 3.0, True, [3], "3 remove Rashid"):
        assert send_die(link, ticket, face)[0] == 400
    for body in (b"", b"\xff", b"[" * 4000, b'{"face": 3}'):
        assert request(f"{link}/die", "POST", body).status == 400
    assert party.file.path.read_bytes() == before
    assert send_die(link, ticket, 3) == (200, "Your 3 for Skill is in.")
    assert send_die(link, ticket, 3)[0] == 409


def test_links_outlast_the_server_until_they_are_renewed(party):
    with shared(party, "--port", "0") as first:
        Phone(first["view"]).next()
    with shared(party) as second:
        assert second == first
    with shared(party, "--renew") as third:
        assert [request(links["view"]).status for links in (first, third)] == [404, 200]
        assert request(first["seats"]["Layla"]).status == 404


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pty.")
def test_a_small_terminal_shows_the_whole_code_and_ctrl_c_ends_it(party):
    from scripts.terminal import DJINN, Terminal

    with Terminal([DJINN, "share", str(party.file.path), "--port", "0"]) as terminal:
        terminal.wait_for("Ctrl+C")
        link = re.findall(r"Everyone: (\S+)", terminal.text)[0]
        assert "\n".join(row.ljust(80) for row in qr_rows(link, dark=False)) in terminal.text
        phone = Phone(link)
        terminal.wait_for("Everyone: 1 connected.")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0 and b"Traceback" not in terminal.raw
        assert phone.next() and not listening(link)


def test_a_busy_port_is_refused_in_words(party):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        said = djinn("share", party.file.path, "--host", LOOPBACK, "--port", port, status=1).stderr
    assert f"Port {port} is busy" in said and "--port" in said


def test_too_many_or_too_much_is_refused_and_dawdlers_are_dropped(links):
    link = links["seats"]["Hassan"]
    assert request(f"{link}/die", "POST", b" " * limits.REQUEST_BYTES).status == 413
    assert request(link, headers={"x": "x" * limits.REQUEST_BYTES}).status == 413
    with ExitStack() as held:
        idle = [held.enter_context(connection(link)) for _ in range(limits.CONNECTIONS_EACH + 3)]
        assert request(link).status == 503
        with suppress(ConnectionError):
            assert idle[0].recv(1) == b""
        eventually(lambda: request(link).status == 200)


def test_a_stuck_phone_holds_nobody_up_and_is_dropped(party, links):
    link = links["view"]
    party.do_line(f"add {'ع' * 50} guard count=490")
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect((LOOPBACK, urlsplit(link).port))
        stuck.sendall(f"GET {urlsplit(link).path}/events HTTP/1.1\r\nhost: a\r\n\r\n".encode())
        phone = Phone(link)
        for number in range(2, 30):  # More than the system's buffers hold.
            party.do_line("next")
            while phone.next()["heading"] != f"Round {number}":
                pass

        def dropped():
            return stuck.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) or not stuck.send(b" ")

        with suppress(ConnectionError):
            eventually(dropped)


def test_the_limits_count_each_address_and_the_whole_room():
    counts, answers = limits.Limits(), []
    for now in [0.0] * (limits.BURST + 1) + [1.0] * (limits.RATE + 1):
        answers.append(counts.admit("hasty", now))
        counts.release("hasty")
    slow_down = [HTTPStatus.TOO_MANY_REQUESTS]
    assert answers == [None] * limits.BURST + slow_down + [None] * limits.RATE + slow_down
    answers = [counts.admit(f"phone {n}", 1.0) for n in range(limits.CONNECTIONS + 1)]
    assert answers == [None] * limits.CONNECTIONS + [HTTPStatus.SERVICE_UNAVAILABLE]
