import io
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from PIL import Image

from mindsoccer import clock
from mindsoccer.accounts import signals
from mindsoccer.accounts.models import Badge, User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.profile.badges import grant_badge
from mindsoccer.social.notifications import mail
from tests.mindsoccer.inputs.test_images import sideways
from tests.support import PASSWORD, api_of, browser_of, make_admin, make_user

PROFILE = {"name": "Awa", "country": "BJ", "language": "en"}
SURE = {"current_password": PASSWORD, "sure": "on"}


def fresh(user):
    return User.objects.get(pk=user.pk)


def upload(data=None):
    return SimpleUploadedFile("IMG_0001.txt", data or sideways("HEIF"))


def test_a_profile_shows_badges_and_activity_but_no_address(awa, client, time_machine):
    call_command("grant_badge", awa.email.upper(), "Verified")
    time_machine.move_to(clock.now() + timedelta(hours=3, seconds=1))
    text = client.get(awa.get_absolute_url()).text
    assert "Organisateur vérifié" in text
    assert "il y a 3\u00a0heures" in text
    assert awa.email not in text
    api_of(awa).get("/api/auth/me")
    assert "à l’instant" in client.get(awa.get_absolute_url()).text
    assert client.get(f"/players/{'9' * 30}").status_code == 404


def test_the_devices_zone_is_kept_until_the_player_chooses(awa):
    page = browser_of(awa)
    for cookie, kept in [("../etc", ""), ("Europe/Paris", "Europe/Paris"), ("Asia/Tokyo", "Europe/Paris")]:
        page.cookies["zone"] = cookie
        assert page.get("/account").status_code == 200
        assert fresh(awa).time_zone == kept
    assert page.post("/account", {**PROFILE, "time_zone": "Mars/Olympus"}).context["form"].errors
    page.post("/account", {**PROFILE, "time_zone": "Africa/Dakar"})
    page.post("/language", {"language": "fr"})
    assert (fresh(awa).time_zone, fresh(awa).country) == ("Africa/Dakar", "BJ")


def test_a_photo_is_replaced_only_by_a_good_one(awa, client, django_capture_on_commit_callbacks):
    page = browser_of(awa)
    page.post("/account/photo", {"photo": upload()})
    first = fresh(awa).photo_url
    assert first in client.get(awa.get_absolute_url()).text
    assert "not a picture" in page.post("/account/photo", {"photo": upload(b"MZ")}).text
    image = Image.open(io.BytesIO(client.get(first).getvalue()))
    assert (image.format, image.size) == ("JPEG", (64, 64))
    with django_capture_on_commit_callbacks(execute=True):
        page.post("/account/photo", {"remove": ""})
    assert (fresh(awa).photo_url, client.get(first).status_code) == (None, 404)


def test_changing_the_address_takes_the_password_and_warns_the_former_one(awa, mailoutbox):
    page, taken = browser_of(awa), make_user().email

    def change(email, password=PASSWORD):
        return page.post("/account/email", {"email": email, "current_password": password})

    assert "not your current password" in change("new@example.org", "guess").text
    assert "Another account" in change(taken.upper()).text
    assert fresh(awa).email == awa.email
    change("New@Example.org")
    mail.deliver_due()
    assert (fresh(awa).email, [letter.to for letter in mailoutbox]) == (
        "new@example.org",
        [[awa.email], ["new@example.org"]],
    )


def test_changing_the_password_logs_out_everything_else(awa):
    page, other, api = browser_of(awa), browser_of(awa), api_of(awa)
    assert "too short" in page.post("/account/password", {"current_password": PASSWORD, "password": "x1"}).text
    page.post("/account/password", {"current_password": PASSWORD, "password": "quatre grands chiens"})
    assert fresh(awa).check_password("quatre grands chiens")
    assert [client.get("/api/auth/me").status_code for client in (page, other, api)] == [200, 401, 401]
    guesses = [page.post("/account/password", {"current_password": "no", "password": PASSWORD}) for _ in range(11)]
    assert [guess.status_code for guess in guesses] == [200] * 10 + [429]


def test_the_download_holds_every_apps_part_and_no_secret(awa):
    editing.set_photo(awa, upload())
    response = browser_of(awa).get("/account/data")
    data = response.json()
    assert (data["account"]["email"], data["wallet"]["coins"]) == (awa.email, 0)
    assert data["account"]["photo"].startswith("data:image/jpeg;base64,/9j/")
    assert awa.password not in response.text


def test_deletion_blanks_the_row_and_frees_the_address(awa, client, django_capture_on_commit_callbacks):
    editing.set_photo(awa, upload())
    grant_badge(awa, "partner")
    LogEntry.objects.log_actions(make_admin().pk, [awa], 2)
    page, api = browser_of(awa), api_of(awa)
    assert "not your current password" in page.post("/account/delete", {**SURE, "current_password": "no"}).text
    with django_capture_on_commit_callbacks(execute=True):
        page.post("/account/delete", SURE)
    gone = fresh(awa)
    assert (gone.name, gone.email, gone.is_active, gone.badges.count()) == ("Ancien joueur", None, False, 0)
    assert LogEntry.objects.get().object_repr == "Ancien joueur"
    assert [api.get("/api/auth/me").status_code, client.get(awa.photo_url).status_code] == [401, 404]
    assert "Ce compte a été supprimé" in client.get(awa.get_absolute_url()).text
    assert make_user(email=awa.email).pk != awa.pk


def test_any_app_can_veto_a_deletion(db, monkeypatch):
    guest, erased = make_user(is_guest=True), []
    monkeypatch.setattr(personal_data, "_parts", {})
    personal_data.register("club", veto=lambda user: "Return the trophy first.", erase=erased.append)
    page = browser_of(guest)
    assert "Return the trophy first." in page.post("/account/delete", {"sure": "on"}).text
    assert (erased, fresh(guest).deleted_at) == ([], None)
    personal_data.register("club", erase=erased.append)
    page.post("/account/delete", {"sure": "on"})
    assert erased == [guest]


def edit_in_admin(page, user, **changes):
    form = {**PROFILE, "name": user.name, "email": user.email or "", "is_active": "on", **changes}
    return page.post(f"/admin/accounts/user/{user.pk}/change/", form)


def test_the_last_admin_cannot_be_locked_out(awa):
    call_command("grant_role", awa.email, "administrators")
    page = browser_of(awa)
    for refused in [
        edit_in_admin(page, awa, roles=["Editors"]),
        edit_in_admin(page, awa, roles=["Administrators"], is_active=""),
        page.post("/account/delete", SURE),
    ]:
        assert "only administrator" in refused.text
    with pytest.raises(CommandError, match="only administrator"):
        call_command("grant_role", awa.email, "administrators", revoke=True)
    assert page.get("/admin/auth/group/").status_code == 404
    assert "Only a player with an account" in edit_in_admin(page, make_user(is_guest=True), roles=["Editors"]).text

    heir = make_user()
    edit_in_admin(page, heir, roles=["Administrators"])
    edit_in_admin(page, awa, roles=["Editors"])
    assert (list(User.objects.admins()), [group.name for group in awa.groups.all()]) == ([heir], ["Editors"])


def test_badges_given_and_taken_in_the_admin_are_signalled(awa):
    heard, page = [], browser_of(make_admin())

    def listen(user, kind, granted, **kwargs):
        heard.append((user, kind, granted))

    signals.badges_changed.connect(listen)
    for _ in range(2):
        page.post("/admin/accounts/badge/add/", {"user": awa.pk, "kind": "certified"})
    selection = {"action": "delete_selected", "_selected_action": Badge.objects.get().pk, "post": "yes"}
    page.post("/admin/accounts/badge/", selection)
    signals.badges_changed.disconnect(listen)
    assert heard == [(awa, "certified", True), (awa, "certified", False)]
    with pytest.raises(CommandError, match="nobody@example"):
        call_command("grant_badge", "nobody@example.org", "partner")


def test_the_admin_has_no_page_for_tokens_or_schedules(db):
    desk = browser_of(make_admin())
    assert {app["app_label"] for app in desk.get("/admin/").context["app_list"]}.isdisjoint(
        {"knox", "django_celery_beat"}
    )
    assert desk.get("/admin/knox/authtoken/add/").status_code == 404


def test_the_admin_says_in_words_that_an_address_is_taken(awa, ben, boss):
    page = edit_in_admin(browser_of(boss), awa, email=ben.email.upper()).text
    assert ("An account already has this address." in page, "one_account_per_email" in page) == (True, False)
