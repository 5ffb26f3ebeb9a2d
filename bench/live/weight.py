"""What a player downloads to open a game."""

import os
import re
from urllib.request import ProxyHandler, Request, build_opener

from bench.figure import Figure
from bench.live.site import Site


async def first_visit(site: Site) -> list[Figure]:
    def fetch(path: str, encoding: str) -> bytes:
        with build_opener(ProxyHandler({})).open(
            Request(site.server.url + path, headers={"Accept-Encoding": encoding})
        ) as r:
            return bytes(r.read())

    [(code, _)] = site.lobbies(1)
    site.start([code])
    paths = [f"/r/{code}"]
    for path in paths:
        text = fetch(path, "identity").decode(errors="replace")
        named = re.findall(r'"(/static/[^"]+)"', text)
        named += [os.path.normpath(f"{path}/../{module}") for module in re.findall(r' from "(\.[^"]+)"', text)]
        paths += [asset for asset in dict.fromkeys(named) if asset not in paths]
    weight = sum(len(fetch(path, "gzip")) for path in paths) / 1024
    site.end_all_games()
    return [Figure(f"A game page on a first visit, {len(paths)} files", weight, "KB", at_most=100)]
