"""FedaPay's API and payment page, on loopback, for the tests and the fault run. It misbehaves on request.

It guards against nothing: a payout that is started twice is paid twice.
"""

import hashlib
import hmac
import json
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

Json = dict[str, Any]
Reply = tuple[int, Any]
# Given the step's own work, returns the reply, or None to cut the line.
Fault = Callable[[Callable[[], Reply]], Reply | None]

KEY = "sk_sandbox_StandInKey0123456789"
SECRET = "wh_sandbox_StandInSecret987654321"
PAGE_SIZE = 25
STEPS = {
    "create": "POST /v1/transactions",
    "token": r"POST /v1/transactions/(\d+)/token",
    "read": r"GET /v1/transactions/(\d+)",
    "prepare": "POST /v1/payouts",
    "start": "PUT /v1/payouts/start",
    "read_payout": r"GET /v1/payouts/(\d+)",
    "drop": r"DELETE /v1/payouts/(\d+)",
    "search": "GET /v1/(transactions|payouts)/search",
    "page": r"GET /pay/(\d+)",
    "confirm": r"POST /pay/(\d+)",
}


def refusing(status: int = 422, body: Any = None) -> Fault:
    return lambda work: (status, body or {"message": "Refusé", "errors": {}})


def cutting(*, after_work: bool) -> Fault:
    def cut(work: Callable[[], Reply]) -> None:
        if after_work:
            work()

    return cut


def signature(body: bytes, *, at: float | None = None, secret: str = SECRET) -> str:
    moment = int(time.time() if at is None else at)
    return f"t={moment},s={hmac.new(secret.encode(), f'{moment}.'.encode() + body, hashlib.sha256).hexdigest()}"


def event(name: str, entity: Json) -> bytes:
    return json.dumps({"name": name, "object": name.partition(".")[0], "entity": entity}).encode()


class StandIn:
    def __init__(self) -> None:
        self.transactions: dict[int, Json] = {}
        self.payouts: dict[int, Json] = {}
        # Each time that money left: the payout's description, its amount and the number.
        self.sent: list[tuple[str, int, str]] = []
        self.steps: list[str] = []
        # What a payout becomes when it is started.
        self.payouts_become = "sent"
        # By step. Each is used once.
        self.faults: defaultdict[str, list[Fault]] = defaultdict(list)
        self.closed = threading.Event()
        self._lock, self._last_ids = threading.Lock(), {"transaction": 100, "payout": 100}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"stand_in": self}))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def environment(self) -> dict[str, str]:
        keys = {"FEDAPAY_SECRET_KEY": KEY, "FEDAPAY_WEBHOOK_SECRET": SECRET, "FEDAPAY_API_URL": self.url}
        return {"MINDSOCCER_MLM_VALUE": "100 XOF", **keys}

    def close(self) -> None:
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def hanging(self, *, after_work: bool) -> Fault:
        def hang(work: Callable[[], Reply]) -> None:
            cutting(after_work=after_work)(work)
            self.closed.wait(60)

        return hang

    def total(self) -> int:
        """What came in, less what went out."""
        paid = sum(each["amount"] for each in self.transactions.values() if each["status"] == "approved")
        return int(paid - sum(amount for _, amount, _ in self.sent))

    def answer(self, method: str, target: str, authorization: str, body: bytes) -> Reply | None:
        address = urlsplit(target)
        for step, pattern in STEPS.items():
            if found := re.fullmatch(pattern, f"{method} {address.path}"):
                if address.path.startswith("/v1/") and authorization != f"Bearer {KEY}":
                    return 401, {"message": f"Unknown key: {authorization}"}
                data = json.loads(body) if body.startswith(b"{") else parse_qs(address.query)
                return self._step(step, data, *found.groups())
        return 404, {"message": "Not found"}

    def _step(self, step: str, *arguments: Any) -> Reply | None:
        def work() -> Reply:
            with self._lock:
                try:
                    reply: Reply = getattr(self, f"_{step}")(*arguments)
                except KeyError:
                    return 404, {"message": "Not found"}
                return reply

        with self._lock:
            self.steps.append(step)
            fault = self.faults[step].pop(0) if self.faults[step] else None
        return fault(work) if fault else work()

    def _make(self, kind: str, table: dict[int, Json], data: Json) -> Reply:
        if type(data.get("amount")) is not int or data["amount"] < 1 or data.get("currency") != {"iso": "XOF"}:
            return 400, {"message": "Création échouée", "errors": {"amount": ["doit être un entier"]}}
        self._last_ids[kind] += 1
        number, now = self._last_ids[kind], datetime.now(UTC).isoformat(timespec="milliseconds")
        table[number] = {**data, "id": number, "klass": f"v1/{kind}", "status": "pending", "created_at": now}
        return 201, {f"v1/{kind}": dict(table[number])}

    def _create(self, data: Json) -> Reply:
        return self._make("transaction", self.transactions, data)

    def _token(self, data: Json, number: str) -> Reply:
        return 200, {"token": f"token{number}", "url": f"{self.url}/pay/{self.transactions[int(number)]['id']}"}

    def _read(self, data: Json, number: str) -> Reply:
        return 200, {"v1/transaction": dict(self.transactions[int(number)])}

    def _prepare(self, data: Json) -> Reply:
        return self._make("payout", self.payouts, data)

    def _start(self, data: Json) -> Reply:
        for order in data["payouts"]:
            payout = self.payouts[order["id"]]
            payout["status"] = self.payouts_become
            if payout["status"] != "failed":
                self.sent.append((payout["description"], payout["amount"], order["phone_number"]["number"]))
        return 200, {"v1/payouts": [dict(self.payouts[order["id"]]) for order in data["payouts"]]}

    def _read_payout(self, data: Json, number: str) -> Reply:
        return 200, {"v1/payout": dict(self.payouts[int(number)])}

    def _drop(self, data: Json, number: str) -> Reply:
        if self.payouts[int(number)]["status"] != "pending":
            return 400, {"message": "Déjà envoyé"}
        del self.payouts[int(number)]
        return 204, ""

    def _search(self, data: Json, kind: str) -> Reply:
        rows, page = list(getattr(self, kind).values()), int(data["page"][0])
        meta = {"current_page": page, "next_page": page + 1 if page * PAGE_SIZE < len(rows) else None}
        return 200, {f"v1/{kind}": rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], "meta": meta}

    def _page(self, data: Json, number: str) -> Reply:
        button = f"<button>Payer {self.transactions[int(number)]['amount']} XOF</button>"
        return 200, f"<!DOCTYPE html><title>Stand-in</title><form method=post>{button}</form>"

    def _confirm(self, data: Json, number: str) -> Reply:
        paid = self.transactions[int(number)]
        paid["status"] = "approved"
        return 303, f"{paid['callback_url']}?id={number}&status=approved"


class _Handler(BaseHTTPRequestHandler):
    stand_in: StandIn

    def reply(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if reply := self.stand_in.answer(self.command, self.path, self.headers.get("Authorization", ""), body):
            status, said = reply
            text = (said if isinstance(said, str) else json.dumps(said)).encode()
            with suppress(OSError):  # The caller was killed meanwhile.
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if isinstance(said, str) else "application/json")
                self.send_header("Content-Length", str(len(text)))
                if status == 303:
                    self.send_header("Location", said)
                self.end_headers()
                self.wfile.write(text)

    do_GET = do_POST = do_PUT = do_DELETE = reply  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        pass
