"""`manage.py serve`, with a side door on standard input through which a test runs code inside the server.

Each line in is a JSON string of Python; each line out, on the given descriptor, is `{"result": …}` or `{"error": …}`.
"""

import json
import os
import sys
import threading
import time
import traceback

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from mindsoccer import clock
from mindsoccer.realtime import backlog

skipped_ms = int(os.environ["SKIPPED_MS"])
held_at = None


def skip(ms):
    """Moves the games' clock forward."""
    from mindsoccer.live.runtime import heartbeat

    global skipped_ms
    heartbeat.OUTAGE_AFTER_MS = 10**12  # Or the jump would pass for an outage.
    skipped_ms += ms
    return skipped_ms


def hold_clock(held):
    """While it is held, only `skip` moves the games' clock, so a slow machine misses no deadline."""
    global held_at
    held_at = time.time() if held else None
    skip(0)


def obey(replies):
    for line in sys.stdin:
        scope = {"skip": skip, "hold_clock": hold_clock}
        try:
            exec(json.loads(line), scope)
            reply = json.dumps({"result": scope.get("result"), "skipped_ms": skipped_ms})
        except Exception:
            reply = json.dumps({"error": traceback.format_exc()})
        connection.close()
        print(reply, file=replies, flush=True)
    os._exit(0)  # The test run is gone.


if __name__ == "__main__":
    clock.now_ms = lambda: round((held_at or time.time()) * 1000) + skipped_ms
    django.setup()
    # Tests share a busy machine with their browsers.
    backlog.LATE_SECONDS = backlog.MOST_BUSY = float("inf")
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    threading.Thread(target=obey, args=[os.fdopen(int(sys.argv[1]), "w")], daemon=True).start()
    call_command("serve", *sys.argv[2:])
