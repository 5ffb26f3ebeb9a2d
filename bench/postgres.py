"""A move's cost on PostgreSQL and Redis, both started here for the purpose."""

import math
import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from bench.figure import Figure
from bench.live import cpu, on_a_new_site
from chaos.cluster import Cluster

TIMES_THE_FLOOR = 6


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        cluster = Cluster(Path(folder))
        try:
            try:
                cluster.open_stores()
            except (RuntimeError, FileNotFoundError) as missing:
                yield Figure(f"Not measured: {missing}", math.nan, "", at_most=TIMES_THE_FLOOR)
                return
            for figure in on_a_new_site(lambda site: cpu.a_move(site, times_the_floor=TIMES_THE_FLOOR)):
                yield replace(figure, name=f"PostgreSQL. {figure.name}")
        finally:
            cluster.close()
