"""An import of 50,000 rows, and a request of a gigabyte."""

import asyncio
import select
import socket
import time
from contextlib import suppress

from bench.figure import Figure
from bench.live.beside import figures_of, ten_duels
from bench.live.site import Site

ROWS = 50_000
MEGABYTE, GIGABYTE = 2**20, 2**30
POSTS = 5
LIMIT_MEGABYTES = 21
# What the two ends' socket buffers may hold when the refusal leaves.
IN_FLIGHT_MEGABYTES = 16


async def an_import(site: Site) -> list[Figure]:
    """A CSV file is previewed and then written, by the server's own job."""
    name, path = f"{ROWS:,} rows are imported", str(site.server.folder / "rows.csv")
    site.run(f"""
        from pathlib import Path
        from bench.questions import copies
        from games.questions.bundle import read_bundle
        from games.questions.exchange import exporting
        french = [record for record in read_bundle() if record.language == "FR"]
        Path({path!r}).write_bytes(exporting.export(copies(french, {ROWS}), "csv"))
    """)

    async def run(code: str) -> object:
        modules = "from games.questions.exchange import uploads; from games.questions.models import Upload"
        return await asyncio.to_thread(site.run, f"{modules}; result = None; {code}")

    async def finish() -> None:
        while await run("result = Upload.objects.filter(state__in=Upload.BUSY).exists()"):
            await asyncio.sleep(0.5)

    async with ten_duels(site, seconds=600) as log:
        began_at = time.perf_counter()
        await run(
            "from django.core.files import File; from tests.support import make_admin; "
            f"file = File(open({path!r}, 'rb')); uploads.receive(make_admin(), file); file.close()"
        )
        await finish()
        await run("uploads.confirm(Upload.objects.get())")
        await finish()
        seconds = time.perf_counter() - began_at
    assert await run("result = Upload.objects.get().batch.questions.count()") == ROWS
    return [*figures_of(name, log), Figure(f"{name}: preview and writing", seconds, "s")]


async def a_gigabyte(site: Site) -> list[Figure]:
    name, sent = "1 GB is posted", dict[bool, list[float]]({False: [], True: []})
    async with ten_duels(site, seconds=12) as log:
        for chunked in [False, True] * POSTS:
            sent[chunked].append(await asyncio.to_thread(_post_until_refused, site.server.port, chunked))
            await asyncio.sleep(1)
    limit = LIMIT_MEGABYTES
    return [
        *figures_of(name, log),
        Figure(f"{name}: sent before the 413, with its length", max(sent[False]), "MB", at_most=IN_FLIGHT_MEGABYTES),
        Figure(f"{name}: the same without, for {limit} MB", max(sent[True]), "MB", at_most=limit + IN_FLIGHT_MEGABYTES),
    ]


def _post_until_refused(port: int, chunked: bool) -> float:
    """The megabytes sent by then. Any other reply than 413 counts as the whole gigabyte."""
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {GIGABYTE}"
    head = f"POST /api/auth/login HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n{length}\r\n\r\n"
    piece, sent = b"%x\r\n%s\r\n" % (MEGABYTE, bytes(MEGABYTE)) if chunked else bytes(MEGABYTE), 0
    with socket.create_connection(("127.0.0.1", port), timeout=60) as line, suppress(OSError):
        line.sendall(head.encode())
        while sent < GIGABYTE and not select.select([line], [], [], 0)[0]:
            line.sendall(piece)
            sent += MEGABYTE
        if line.recv(12) == b"HTTP/1.1 413":
            return sent / MEGABYTE
    return GIGABYTE / MEGABYTE
