"""Carrying out each request once, however often a device sends it."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from collection.core.errors import FamillesError
from collection.core.language import _
from collection.store import database
from collection.store.database import Store
from collection.store.transaction import answering
from collection.web.pages import done, problem

_LONGEST_KEY = 64


class Once:
    """A request with a key that was seen before gets the first answer. `js/forms.js` gives keys."""

    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app, self._store = app, store
        self._under_way: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        key = request.headers.get("idempotency-key", "")[:_LONGEST_KEY]
        if not key or request.method != "POST":
            await self._app(scope, receive, send)
            return
        async with self._under_way.setdefault(key, asyncio.Lock()):
            if earlier := await self._earlier_answer(request, key):
                await earlier(scope, receive, send)
            else:
                await self._answer(key, scope, receive, send)

    async def _earlier_answer(self, request: Request, key: str) -> Response | None:
        origin = request.headers.get("data-origin", "")
        try:
            answer = await run_in_threadpool(database.first_answer, self._store, key, origin)
        except FamillesError as error:
            return problem(request, error)
        if answer is None:
            return None
        return (
            Response(answer, media_type="application/json")
            if answer
            else done([_("This was already done.")])
        )

    async def _answer(self, key: str, scope: Scope, receive: Receive, send: Send) -> None:
        sent: list[Message] = []

        async def send_and_keep(message: Message) -> None:
            sent.append(message)
            await send(message)

        with answering(key):
            await self._app(scope, receive, send_and_keep)
        if sent and sent[0].get("status") == 200:
            answer = b"".join(message.get("body", b"") for message in sent)
            # The key itself was stored with the change, so a repeat is harmless without this.
            with suppress(FamillesError):
                await run_in_threadpool(database.remember_answer, self._store, key, answer)
