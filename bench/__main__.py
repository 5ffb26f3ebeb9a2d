"""`make bench`, or `python -m bench SUBJECT…`: prints each figure beside its target, and fails on a miss.

A subject is a module of this package with a `figures()` function. Each starts on an empty throw-away database.
"""

import importlib
import os
import pkgutil
import signal
import sys
from pathlib import Path

import django
from django.core.management import call_command
from django.test.utils import setup_databases, teardown_databases


def main(wanted: list[str]) -> int:
    # So that a run that is told to stop takes its servers with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    names = wanted or [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    subjects = [importlib.import_module(f"bench.{name}") for name in names if name != "__main__"]
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    missed = False
    try:
        for subject in (subject for subject in subjects if hasattr(subject, "figures")):
            for figure in subject.figures():
                print(figure, flush=True)
                missed |= figure.missed
            call_command("flush", interactive=False, verbosity=0)
    finally:
        teardown_databases(databases, verbosity=0)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
