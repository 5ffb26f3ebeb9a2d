"""People follow an invitation, log in or sign up through the pages, and land in its lobby."""

import uuid
from statistics import median

from bench.figure import Figure
from bench.live.beside import figures_of, ten_duels
from bench.live.site import Site
from bench.meanwhile.crowds import browser, waits_of
from bench.tribune.halls import CSRF_FIELD

PASSWORD = "trois petits chats"


async def sixty(site: Site) -> list[Figure]:
    return await _come_in(site, "60 log in or sign up", 60, "argon2", within_seconds=2)


async def two_hundred(site: Site) -> list[Figure]:
    return await _come_in(site, "200 log in or sign up", 200, "argon2")


async def older_hashes(site: Site) -> list[Figure]:
    return await _come_in(site, "60 log in with older hashes", 60, "pbkdf2_sha256")


async def _come_in(site: Site, name: str, count: int, hasher: str, within_seconds: int | None = None) -> list[Figure]:
    emails = [f"{uuid.uuid4().hex}@example.org" for _ in range(count)]
    known = emails[::2] if hasher == "argon2" else emails
    # The tests' server hashes with MD5.
    site.run(f"""
        from django.conf import settings
        from django.contrib.auth import hashers
        from django.core.cache import cache
        from mindsoccer import settings as real
        from mindsoccer.accounts.models import User
        settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS
        hashers.reset_hashers(setting="PASSWORD_HASHERS")
        cache.clear()
        password = hashers.make_password({PASSWORD!r}, hasher={hasher!r})
        User.objects.bulk_create([User(name="Awa", email=email, password=password) for email in {known!r}])
    """)
    lobbies, left_out = [f"/r/{code}" for code, _tokens in site.lobbies(count, players=1)], []

    async def visit(number: int) -> None:
        email, lobby = emails[number], lobbies[number]
        url = f"{'/login' if email in known else '/signup'}?next={lobby}"
        async with browser(site) as visitor:
            field = CSRF_FIELD.search((await visitor.get(url)).text)
            form = {"name": "Awa", "email": email, "password": PASSWORD, "next": lobby}
            page = await visitor.post(url, data=form | {"csrfmiddlewaretoken": field[1] if field else ""})
        if (page.status_code, page.url.path) != (200, lobby):
            left_out.append(email)

    async with ten_duels(site, seconds=90) as log:
        waits = await waits_of(count, visit)
    return [
        *figures_of(name, log),
        Figure(f"{name}: wait for the lobby, median", median(waits), "s"),
        Figure(f"{name}: wait for the lobby, longest", max(waits), "s", at_most=within_seconds),
        Figure(f"{name}: people left out", len(left_out), "", at_most=0),
    ]
