"""Daphne's sockets, made to write a push at once.

Twisted buffers each frame, has the event loop watch the socket, and writes on the loop's next turn, which costs more
than the write itself.
"""

from typing import Any

from daphne import ws_protocol
from twisted.internet import tcp

from mindsoccer.realtime.socket import MORE_FOLLOWS


class PromptSocket(ws_protocol.WebSocketProtocol):
    held = b""

    def handle_reply(self, message: dict[str, Any]) -> None:
        if MORE_FOLLOWS not in message or self.state != self.STATE_OPEN:
            super().handle_reply(message)
            return
        self.held += self.factory.prepareMessage(message["text"].encode()).payloadHybi
        if not message[MORE_FOLLOWS]:
            frames, self.held = self.held, b""
            write_now(self.transport, frames)


def write_now(line: Any, data: bytes) -> None:
    """What the system does not take goes to Twisted's buffer, which also deals with a broken line."""
    is_clear = isinstance(line, tcp.Connection) and line.connected and not (line.dataBuffer or line._tempDataLen)
    sent = line.writeSomeData(data) if is_clear else 0
    if rest := data[sent:] if isinstance(sent, int) else data:
        line.write(rest)


def install() -> None:
    ws_protocol.WebSocketFactory.protocol = PromptSocket
