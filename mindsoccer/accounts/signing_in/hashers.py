"""How passwords are hashed: with Argon2, a few at a time, in order of arrival."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from django.contrib.auth import hashers
from django.utils.translation import gettext as _

from mindsoccer.errors import Throttled
from mindsoccer.realtime import turns

T = TypeVar("T")

# The other cores are for the games.
AT_ONCE = min(4, max(1, (os.cpu_count() or 1) // 2))
# Under the minute after which proxies give up.
LONGEST_WAIT_SECONDS = 45
# Begins the salt of an upgraded hash. The rest of it is the session hash from before.
UPGRADED = "upgraded:"


class HashingQueue:
    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(AT_ONCE, "hashing")

    def run(self, work: Callable[[], T]) -> T:
        job = self.threads.submit(work)
        with turns.aside():
            wait([job], LONGEST_WAIT_SECONDS)
        if job.cancel():
            raise Throttled(_("Many people are logging in just now. Try again in a minute."), code="busy")
        return job.result()


class Argon2(hashers.Argon2PasswordHasher):
    """OWASP's least settings."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
    queue = HashingQueue()

    def encode(self, password: str, salt: str) -> str:
        return self.queue.run(partial(super().encode, password, salt))

    def verify(self, password: str, encoded: str) -> bool:
        return self.queue.run(partial(super().verify, password, encoded))


class FormerPBKDF2(hashers.PBKDF2PasswordHasher):
    """Until each account has logged in once. It is many times slower, so it has a queue of its own."""

    queue = HashingQueue()

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return self.queue.run(partial(super().encode, password, salt, iterations))


def upgraded(password: str, session_hash: str) -> str:
    """Django ends an account's sessions when its hash changes. The salt keeps what they are checked against."""
    return hashers.make_password(password, UPGRADED + session_hash)


def session_hash_kept_in(encoded: str) -> str:
    salt = Argon2().decode(encoded)["salt"] if encoded.startswith("argon2$") else ""
    return salt.removeprefix(UPGRADED) if salt.startswith(UPGRADED) else ""
