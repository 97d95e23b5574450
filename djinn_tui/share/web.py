"""The three routes: the page, its stream of events, and a seat's die."""

import json

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from djinn_tui.share import documents, streams
from djinn_tui.share.broadcast import Broadcast
from djinn_tui.share.shared_table import Unwanted

NO_DIE = "That is no die. Send a ticket, and a face from 1 to 6 or null."
HEADERS = [
    ("content-security-policy", documents.POLICY),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
    ("connection", "close"),  # The limits count requests by their connections.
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
    """The routes of one shared table. A wrong secret gets the same 404 from each."""

    def secret_of(request: Request) -> str:
        if secret := broadcast.known(request.path_params["secret"]):
            return secret
        raise HTTPException(404)

    async def page(request: Request) -> Response:
        secret_of(request)
        return HTMLResponse(documents.TABLE)

    async def events(request: Request) -> Response:
        secret = secret_of(request)
        if "windows" in request.query_params:
            others = map(broadcast.known, request.query_params["windows"].split(","))
            stream = streams.for_pages(broadcast, {secret, *filter(None, others)})
        else:
            stream = broadcast.events(secret)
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

    async def not_found(request: Request, error: Exception) -> Response:
        return HTMLResponse(documents.OLD_LINK, 404)

    async def wrong_method(request: Request, error: Exception) -> Response:
        if broadcast.known(request.path_params["secret"]):
            return Response(status_code=405)
        return await not_found(request, error)

    routes = [
        Route("/{secret}", page),
        Route("/{secret}/events", events),
        Route("/{secret}/die", die, methods=["POST"]),
    ]
    app = Starlette(routes=routes, exception_handlers={404: not_found, 405: wrong_method})
    app.router.redirect_slashes = False
    return app
