from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from mindsoccer.submissions import keys, once
from mindsoccer.web.error_pages import explain


class OnceMiddleware(MiddlewareMixin):
    """Must come last, since it calls the view itself.

    A browser drops its first request when a form is sent again. Django then cancels every step still to come, but the
    view's thread runs on: only code in that same call is sure to record what the view did.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponseBase], args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        if not keys.showing_of(request):
            return None
        try:
            return once.run_once(request, lambda: view(request, *args, **kwargs))
        except Exception as exception:
            # Django offers `process_exception` only what it caught from a view that it called.
            if response := explain(request, exception):
                return response
            raise
