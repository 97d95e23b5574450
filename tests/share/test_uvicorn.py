"""The private parts of uvicorn on which the server leans. A failure here means that one has gone.

An import contract keeps them to `connection.py`, and `test_server.py` tries each limit.
"""

import inspect
import tomllib
from unittest.mock import Mock

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol, RequestResponseCycle

from djinn_tui.share.connection import LimitedConnection, connections
from tests.keyboard import playing
from tests.kit import ROOT


def test_uvicorn_is_bounded_at_the_next_minor_version():
    major, minor = map(int, uvicorn.__version__.split(".")[:2])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (wanted,) = (line for line in project["dependencies"] if line.startswith("uvicorn"))
    assert wanted.endswith(f",<{major}.{minor + 1}")


def test_each_method_that_is_overridden_is_uvicorns_own():
    overridden = {name for name in vars(LimitedConnection) if not name.startswith("_")}
    assert overridden and overridden <= vars(H11Protocol).keys()


@playing
async def test_the_attributes_that_the_limits_use_are_there():
    async def app(scope, receive, send):
        pass

    assert {"cycle", "loop", "transport"} <= vars(connections(app, [])()).keys()
    cycle = RequestResponseCycle(
        **dict.fromkeys(inspect.signature(RequestResponseCycle).parameters, Mock())
    )
    assert {"disconnected", "more_body", "response_started"} <= vars(cycle).keys()
