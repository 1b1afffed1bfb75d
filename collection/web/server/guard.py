"""What every request passes before any route sees it: host, origin, device, secret and size."""

import re
from hmac import compare_digest
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from collection.core.errors import FamillesError
from collection.core.language import LANGUAGES, _, speaking
from collection.game.seats import find_seats
from collection.store.backup import MAX_BACKUP_MEGABYTES
from collection.vision.errors import MAX_PHOTO_BYTES
from collection.web.pages import Denied, problem
from collection.web.server.network import LOOPBACK
from collection.web.server.site import OWN_NAMES, Site, at_computer

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A list of 1 MB may double as JSON. Only a file may be larger.
MAX_BODY_BYTES = 3_000_000
_MEGABYTE = 1024 * 1024
_BODY_LIMITS = {
    "/album/import": 10 * _MEGABYTE,
    "/album/import/group": 10 * _MEGABYTE,
    "/backup/restore": MAX_BACKUP_MEGABYTES * _MEGABYTE,
    "/scan/photos": MAX_PHOTO_BYTES,
    "/webcam/frames": 10 * _MEGABYTE,
}
_SEAT_PATH = re.compile(r"/seat/([\w-]{1,64})(?:/|$)", re.ASCII)
_HOST = re.compile(r"([\w.-]+)(?::\d{1,5})?", re.ASCII)
_YEAR = 365 * 24 * 3600


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._seat_secrets: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        with speaking(_language(request, self._site)):
            try:
                answer = await self._admit(request)
            except FamillesError as error:
                answer = problem(request, error, bare=True)
            await answer(scope, receive, _with_headers(send))

    async def _admit(self, request: Request) -> ASGIApp:
        self._check_host(request)
        _check_origin(request)
        self._check_device(request)
        if seat := _SEAT_PATH.match(request.scope["path"]):
            await self._check_seat(seat[1])
        elif self._site.on_network:
            if self._is_key(request.query_params.get("key")) and request.method == "GET":
                return self._welcome(request)
            if not self._is_key(request.cookies.get(self._site.key_cookie)):
                raise Denied(403, _("To come in, scan the QR code on the family's computer."))
        _check_size(request)
        return self._app

    def _check_host(self, request: Request) -> None:
        """Refuse any name but ours, since another site can point its own at this computer."""
        host = _HOST.fullmatch(request.headers.get("host", ""))
        reached_at = (request.scope.get("server") or [LOOPBACK])[0]
        ours = (*OWN_NAMES, reached_at, *self._site.addresses)
        if not host or host[1].lower() not in ours:
            raise Denied(403, _("This is not the game's address. Use the link that it gave you."))

    def _check_device(self, request: Request) -> None:
        """Refuse a phone while they are shut out; otherwise note that one has got this far."""
        if at_computer(request):
            return
        if not self._site.on_network:
            raise Denied(403, _("Phones are not let in just now. Ask at the family's computer."))
        self._site.phone_seen = True

    async def _check_seat(self, secret: str) -> None:
        if secret not in self._seat_secrets:
            if not await run_in_threadpool(find_seats, self._site.store, secret):
                raise Denied(403, _("This link leads to no seat. Scan your QR code again."))
            self._seat_secrets.add(secret)

    def _is_key(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(), (self._site.key or "").encode())

    def _welcome(self, request: Request) -> Response:
        """The key moves to a cookie, and out of the address bar."""
        rest = urlencode([item for item in request.query_params.items() if item[0] != "key"])
        response = RedirectResponse(f"/?{rest}".rstrip("?"), 303)
        remember_key(response, self._site)
        return response


def remember_key(response: Response, site: Site) -> None:
    response.set_cookie(site.key_cookie, site.key or "", _YEAR, httponly=True, samesite="lax")


def _check_origin(request: Request) -> None:
    """Refuse what another site asks for, unless it is a link to a page."""
    headers = request.headers
    ours = f"http://{headers['host']}".lower()
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    followed_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if headers.get("origin", ours).lower() != ours or (foreign and not followed_link):
        raise Denied(403, _("This request comes from another site, and was refused."))


def _check_size(request: Request) -> None:
    """Refuse a declared length past the limit. The server reads no more than is declared."""
    if "transfer-encoding" in request.headers:
        raise Denied(411, _("This request does not say how long it is."))
    limit = _BODY_LIMITS.get(request.scope["path"], MAX_BODY_BYTES)
    if int(request.headers.get("content-length", 0)) > limit:
        message = _(
            "This is too large. The limit is 1 MB for a list, 10 MB for a spreadsheet, "
            "100 MB for a photo and 500 MB for a backup."
        )
        raise Denied(413, message)


def _language(request: Request, site: Site) -> str:
    preferred = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", ""))
    choices = [request.cookies.get("familles_lang"), *([] if site.language_forced else preferred)]
    return next((code for code in choices if code in LANGUAGES), None) or site.language


def _with_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return send_with_headers
