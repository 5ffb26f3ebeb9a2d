"""What is drawn once for many rooms, or kept between moves, is still each room's own."""

import pytest

from mindsoccer.accounts.models import User
from mindsoccer.live.rooms import presence, snapshots
from mindsoccer.live.web import kept_parts
from mindsoccer.live.web.rendering import render_parts
from tests.games.support import started
from tests.support import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("bundled_bank", "time")]


def parts(code, user):
    room = snapshots.snapshot(code)
    return render_parts(room, room.viewer(user.pk), "http://localhost")


def test_each_room_has_its_own_addresses_in_one_drawing_of_its_status(monkeypatch):
    monkeypatch.setattr(kept_parts, "PARTS_KEPT_SECONDS", 10**9)
    hosts = [make_user(name) for name in ("Awa", "Ben")]
    codes = [started("marathon", host) for host in hosts]
    assert f'"/r/{codes[0]}/do/resign"' in parts(codes[0], hosts[0])["status"]
    render, rendered = kept_parts.render, []
    monkeypatch.setattr(kept_parts, "render", lambda name, facts: rendered.append(name) or render(name, facts))
    assert f'"/r/{codes[1]}/do/resign"' in parts(codes[1], hosts[1])["status"]
    assert "live/parts/status.html" not in rendered


def test_a_new_name_and_an_absence_show_at_the_next_drawing(awa, ben):
    code = started("duel", awa, ben)
    presence.arrive(code, ben.pk, "here:1")
    assert "Ben" in (shown := parts(code, awa))["scoreboard"]
    assert "Ben" not in shown["status"]
    User.objects.filter(pk=ben.pk).update(name="Benoît")
    assert "Benoît" in parts(code, awa)["scoreboard"]
    presence.depart(code, "here:1")
    assert "Benoît" in (status := parts(code, awa)["status"])
    assert f"/r/{code}/do/claim" in status
