"""Django's ASGI handler, made to run a request's middleware and view in one call, in its turn.

The stock one starts a thread for each request, and crosses to the event loop and back around each hook. Moves need
that loop.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from mindsoccer.hosting import connections
from mindsoccer.realtime import turns

# Most of a crowd's threads only wait, for a turn or for a password's hash. Further requests wait for a thread.
MOST_THREADS = 500


class PageHandler(ASGIHandler):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)
        page = sync_to_async(self.page, thread_sensitive=False, executor=ThreadPoolExecutor(MOST_THREADS, "request"))
        # It is async only, so in `MIDDLEWARE` it would bring the crossings back.
        self.file_or_page = convert_exception_to_response(ServeStaticMiddleware(page))

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self.file_or_page(request)
        response.setdefault("X-Content-Type-Options", "nosniff")
        return response

    def page(self, request: HttpRequest) -> HttpResponseBase:
        with turns.serving(request.path), connections.borrowed():
            return self.get_response(request)
