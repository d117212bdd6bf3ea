"""Puts the routes together, with the headers and error pages that they share."""

import logging
import sqlite3
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..model.errors import AutograderError
from ..reports.pages import SCRIPT_SOURCE, STYLE_SOURCE
from .errors import Refusal
from .pages import bare_page, redirect
from .routes import classes, entrance, marking, people, review, student
from .site import Site

ROUTERS = [module.router for module in (entrance, student, classes, review, marking, people)]
_LOG = logging.getLogger(__name__)
_NO_SUCH_PAGE = "There is no such page."
_HEADERS = {
    "content-security-policy": (
        f"default-src 'none'; style-src 'self' {STYLE_SOURCE}; script-src 'self' {SCRIPT_SOURCE}; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (AutograderError, OSError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(_Headers)
    return app


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._headers = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        await self._app(scope, receive, send_with_headers)


def _refuse(request: Request, error: Exception) -> Response:
    status, message = _explanation(error)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    if status == 401 and request.method == "GET":
        return redirect("/sign-in")
    return bare_page(request, "refusal.html", status, message=message)


def _explanation(error: Exception) -> tuple[int, str]:
    if isinstance(error, Refusal):
        return error.status, str(error)
    if isinstance(error, OSError) or isinstance(error.__cause__, sqlite3.Error):
        _LOG.error("%s", error)
        return 503, "The portal cannot use its storage, so nothing was stored. Try again, and tell your instructor."
    if isinstance(error, HTTPException):
        return error.status_code, _NO_SUCH_PAGE if error.status_code in (404, 405) else error.detail
    if isinstance(error, RequestValidationError):
        return 404, _NO_SUCH_PAGE
    return 400, str(error)
