"""Django's ASGI handler, made to run a request's middleware and view in one call, in its turn.

The stock one starts a thread for each request, and crosses to the event loop and back around each hook. Moves need
that loop.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest, get_script_prefix
from django.core.handlers.exception import convert_exception_to_response
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix
from servestatic.middleware import ServeStaticMiddleware

from mindsoccer.hosting import connections
from mindsoccer.realtime import turns

# Most of a crowd's threads only wait, for a turn or for a password's hash. Further requests wait for a thread.
MOST_THREADS = 500


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(MOST_THREADS, "request")
        # It is async only, so in `MIDDLEWARE` it would bring the crossings back.
        self.file_or_page: Any = convert_exception_to_response(ServeStaticMiddleware(self.page))  # type: ignore[arg-type,unused-ignore]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Once its body is in, a request is carried out even if its sender hangs up."""
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else await self.file_or_page(request)
        assert response is not None
        response.setdefault("X-Content-Type-Options", "nosniff")
        try:
            await self.send_response(response, send)
        finally:
            response.close()
            body.close()

    async def page(self, request: ASGIRequest) -> HttpResponseBase:
        # In a context of its own, so that it starts with no other request's language or time zone.
        return await asyncio.wrap_future(self.threads.submit(Context().run, self._respond, request))

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(request.scope))
        signals.request_started.send(type(self), scope=request.scope)
        with turns.serving(request.path), connections.borrowed():
            return self.get_response(request)
