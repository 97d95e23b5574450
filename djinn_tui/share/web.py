"""The three routes: the page, its stream of events, and a seat's die."""

import hashlib
import json
from base64 import b64encode
from importlib.resources import files

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from djinn_tui.share.broadcast import Broadcast
from djinn_tui.share.shared_table import Unwanted

NO_DIE = "That is no die. Send a ticket, and a face from 1 to 6 or null."


def _part(name: str) -> str:
    return (files("djinn_tui.share") / "page" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


# One document, so that a wrong secret is shown nothing at all, and a phone needs one request.
STYLE, SCRIPT = _part("page.css"), _part("page.js")
PAGE = _part("page.html").replace("/* page.css */", STYLE).replace("/* page.js */", SCRIPT)
POLICY = (
    f"default-src 'none'; script-src {_digest(SCRIPT)}; style-src {_digest(STYLE)}; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = [
    ("content-security-policy", POLICY),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
    ("connection", "close"),  # The doorman counts requests by their connections.
]


async def _die_in(request: Request) -> tuple[str, int | None] | None:
    try:
        sent = json.loads(await request.body())
    except (ValueError, RecursionError, ClientDisconnect):
        return None
    match sent:
        case {"ticket": str(ticket), "face": None}:
            return ticket, None
        case {"ticket": str(ticket), "face": face} if type(face) is int and 1 <= face <= 6:
            return ticket, face
    return None


def application(broadcast: Broadcast) -> Starlette:
    def secret_of(request: Request) -> str:
        if secret := broadcast.known(request.path_params["secret"]):
            return secret
        raise HTTPException(404)

    async def page(request: Request) -> Response:
        secret_of(request)
        return HTMLResponse(PAGE)

    async def events(request: Request) -> Response:
        stream = broadcast.events(secret_of(request))
        return StreamingResponse(stream, media_type="text/event-stream")

    async def die(request: Request) -> Response:
        secret = secret_of(request)
        if (sent := await _die_in(request)) is None:
            return JSONResponse({"said": NO_DIE}, 400)
        try:
            face = await broadcast.take_die(secret, *sent)
        except Unwanted as refusal:
            return JSONResponse({"said": str(refusal)}, 409)
        return JSONResponse({"said": f"Your {face} is in."})

    async def wrong_method(request: Request, _: Exception) -> Response:
        return Response(status_code=405 if broadcast.known(request.path_params["secret"]) else 404)

    routes = [
        Route("/{secret}", page),
        Route("/{secret}/events", events),
        Route("/{secret}/die", die, methods=["POST"]),
    ]
    app = Starlette(routes=routes, exception_handlers={405: wrong_method})
    app.router.redirect_slashes = False
    return app
