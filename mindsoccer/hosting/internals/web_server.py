"""Daphne, made to measure a request while it arrives, and to say when it drops a connection.

The stock server stores a body of any size, parses it as a form on the event loop, and only then calls the site.
"""

import io
import logging
from collections.abc import Callable
from typing import Any

from autobahn.twisted import websocket as socket_adapter
from autobahn.websocket import protocol as websocket_protocol
from daphne import http_protocol
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from twisted.logger import globalLogPublisher

from mindsoccer.inputs.bodies import most_bytes

logger = logging.getLogger(__name__)

# Many clients read no answer until they have sent everything, so some more is read, and thrown away, before closing.
LINGER_BYTES, LINGER_SECONDS = 32 * 2**20, 30
# Twisted tells of it only in its own log, which Daphne discards.
OUT_OF_FILES = ("EMFILE encountered", "Could not accept new connection")


class BoundedRequest(http_protocol.WebRequest):
    refusal: Callable[[HttpRequest], HttpResponse]
    refused = False
    closing: Any = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.target = self.channel._path.partition(b"?")[0].decode("latin-1")
        self.bytes_left = most_bytes(self.target)
        super().gotLength(length)
        if length and length > self.bytes_left:
            self.requestHeaders.removeHeader(b"Expect")  # Or the client would be told to go on.
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.bytes_left -= len(data)
        if self.bytes_left >= 0:
            if not self.refused:
                super().handleContentChunk(data)
        elif self.refused:
            self.transport.abortConnection()
        else:
            self.refuse()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
            return
        # Django's forms and REST framework take a body of no stated length for an empty one.
        if self.requestHeaders.hasHeader(b"Transfer-Encoding"):
            self.requestHeaders.removeHeader(b"Transfer-Encoding")
            self.requestHeaders.setRawHeaders(b"Content-Length", [str(self.content.tell())])
        super().requestReceived(command, path, version)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        if self.closing and self.closing.active():
            self.closing.cancel()
        super().connectionLost(reason)

    def refuse(self) -> None:
        self.refused, self.bytes_left = True, LINGER_BYTES
        self.content.close()
        self.closing = self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)
        headers = [(name.lower(), values[0]) for name, values in self.requestHeaders.getAllRawHeaders()]
        response = self.refusal(ASGIRequest({"method": "POST", "path": self.target, "headers": headers}, io.BytesIO()))
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())


def install(refusal: Callable[[HttpRequest], HttpResponse]) -> None:
    """`refusal` answers a request that is too large. It runs on the event loop, so it may not use the database."""
    BoundedRequest.refusal = staticmethod(refusal)
    http_protocol.WebRequest = BoundedRequest  # type: ignore[misc,unused-ignore]
    # Each new socket pretty-prints its settings, for a debug line that Daphne discards: half the cost of accepting it.
    websocket_protocol.pformat = str  # type: ignore[assignment,attr-defined,unused-ignore]
    # Each frame is coloured for another such line. Not `str`, which fails on a socket that is not open yet.
    socket_adapter.hltype = socket_adapter.hlval = id  # type: ignore[assignment,attr-defined,unused-ignore]
    globalLogPublisher.addObserver(_report_dropped_connection)  # type: ignore[arg-type,unused-ignore]


def _report_dropped_connection(event: dict[str, Any]) -> None:
    if str(event.get("log_format")).startswith(OUT_OF_FILES):
        logger.error("A connection was dropped, for want of open files or memory. Raise the limit (`ulimit -n`).")
