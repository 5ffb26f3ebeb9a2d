"""`make bench`, or `python -m bench SUBJECT…`: prints each figure beside its target, and fails on a miss.

A subject is a module of this package with a `figures()` function. Each starts on an empty throw-away database.
"""

import importlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence

import django
from django.core.management import call_command
from django.test.utils import setup_databases, teardown_databases

NEED_AN_IDLE_MACHINE = ("lists", "live", "long_match", "meanwhile", "postgres", "tribune", "questions")
# These count bytes, or have wide margins: on shared cores, a neighbour adds half to processor time.
BESIDE_MEMORY = ("stored", "swiss", "wordgame")
SUBJECTS = (*NEED_AN_IDLE_MACHINE, *BESIDE_MEMORY, "memory")


def main(wanted: list[str]) -> int:
    if unknown := [name for name in wanted if name not in SUBJECTS]:
        sys.exit(f"No such subject: {', '.join(unknown)}. There are {', '.join(SUBJECTS)}.")
    # So that a run that is told to stop takes its servers with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        return int(measure(wanted) if wanted else measure_everything())
    finally:
        teardown_databases(databases, verbosity=0)


def measure_everything() -> bool:
    missed = measure(NEED_AN_IDLE_MACHINE)
    with subprocess.Popen([sys.executable, "-m", "bench", "memory"], env={**os.environ, "DATABASE_URL": ""}) as memory:
        try:
            return any([missed, measure(BESIDE_MEMORY), memory.wait()])
        finally:
            memory.terminate()


def measure(subjects: Sequence[str]) -> bool:
    """Returns whether a target was missed."""
    missed = False
    for name in subjects:
        for figure in importlib.import_module(f"bench.{name}").figures():
            print(figure, flush=True)
            missed |= figure.missed
        call_command("flush", interactive=False, verbosity=0)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
