"""The checks that every request passes before a route sees it: host, origin, device and secret."""

import re
import time
from hmac import compare_digest
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from collection.core.errors import FamillesError
from collection.core.language import LANGUAGES, _, speaking
from collection.desktop.network import LOOPBACK, is_own_connection, ticket_for
from collection.game.seats import find_seats
from collection.web.pages import Denied, problem
from collection.web.site import OWN_NAMES, Site, at_computer

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SEAT_PATH = re.compile(r"/seat/([\w-]{1,64})(?:/|$)", re.ASCII)
# What the page that refuses a browser needs, to look like the others.
_PUBLIC_PATH = re.compile(r"/static/(style\.css|(fonts/)?\w+\.(svg|woff2))")
_HOST = re.compile(r"([\w.-]+)(?::\d{1,5})?", re.ASCII)
_COOKIE_SECONDS = 365 * 24 * 3600
_RETRY_SECONDS = 3


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message))
            # At each message, so that a phone that only watches a stream counts as active.
            if is_family_phone:
                self._site.phone_served_at = time.monotonic()
            await send(message)

        with speaking(_language(request, self._site)):
            try:
                answer = await self._admit(request)
            except FamillesError as error:
                answer = problem(request, error, bare=True)
            is_admitted = answer is self._app and not _PUBLIC_PATH.fullmatch(scope["path"])
            is_family_phone = is_admitted and not at_computer(request)
            await answer(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> ASGIApp:
        """Return what answers the request, or raise the reason why it is refused."""
        self._check_host(request)
        _check_origin(request)
        if _PUBLIC_PATH.fullmatch(request.scope["path"]):
            return self._app
        if not at_computer(request):
            if not self._site.on_network:
                return _shut_out(request)
            self._site.phone_seen = True
        if seat := _SEAT_PATH.match(request.scope["path"]):
            if not await run_in_threadpool(find_seats, self._site.store, seat[1]):
                raise Denied(403, _("This link leads to no seat. Scan your QR code again."))
        elif request.method == "GET" and self._is_entrance(request):
            return self._sign_in(request)
        elif not _matches(request.cookies.get(self._site.key_cookie), self._site.key):
            raise Denied(403, _how_to_come_in(request))
        return self._app

    def _check_host(self, request: Request) -> None:
        """Refuse any host name but ours, since another site can point its own at this computer."""
        host = _HOST.fullmatch(request.headers.get("host", ""))
        reached_at = (request.scope.get("server") or [LOOPBACK])[0]
        ours = (*OWN_NAMES, reached_at, *self._site.addresses)
        if not host or host[1].lower() not in ours:
            raise Denied(403, _("This is not the game's address. Use the link that it gave you."))

    def _is_entrance(self, request: Request) -> bool:
        """Return True if the link holds the key, or else its ticket and comes from our account."""
        site, query = self._site, request.query_params
        return _matches(query.get("key"), site.key) or (
            "ticket" in query
            and _matches(query["ticket"], ticket_for(site.key))
            and at_computer(request)
            and is_own_connection(request.scope["client"], request.scope["server"])
        )

    def _sign_in(self, request: Request) -> Response:
        """Move the key to a cookie, and out of the address bar."""
        rest = [item for item in request.query_params.items() if item[0] not in ("key", "ticket")]
        return with_key_cookie(
            RedirectResponse(f"/?{urlencode(rest)}".rstrip("?"), 303), self._site
        )


def with_key_cookie(response: Response, site: Site) -> Response:
    response.set_cookie(site.key_cookie, site.key, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _matches(given: str | None, secret: str) -> bool:
    return compare_digest((given or "").encode(), secret.encode())


def _how_to_come_in(request: Request) -> str:
    if at_computer(request):
        return _("To come in, double-click the game's icon, or open the link that it printed.")
    return _("To come in, scan the QR code on the family's computer.")


def _shut_out(request: Request) -> Response:
    """Refuse a phone, with a page that reloads itself until phones are let in."""
    error = Denied(403, _("Phones are not let in just now. Ask at the family's computer."))
    response = problem(request, error, bare=True)
    response.headers["Refresh"] = str(_RETRY_SECONDS)
    return response


def _check_origin(request: Request) -> None:
    """Refuse what another site asks for, unless it is a link to a page."""
    headers = request.headers
    ours = f"http://{headers['host']}".lower()
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    followed_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if headers.get("origin", ours).lower() != ours or (foreign and not followed_link):
        raise Denied(403, _("This request comes from another site, and was refused."))


def _language(request: Request, site: Site) -> str:
    preferred = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", ""))
    choices = [request.cookies.get("familles_lang"), *([] if site.language_forced else preferred)]
    return next((code for code in choices if code in LANGUAGES), None) or site.language


def _add_headers(headers: MutableHeaders) -> None:
    # A static file has an ETag, and may be kept as long as the browser checks it at each use.
    caching = "no-cache" if "etag" in headers else "no-store"
    for name, value in (HEADERS | {"Cache-Control": caching}).items():
        headers.setdefault(name, value)
