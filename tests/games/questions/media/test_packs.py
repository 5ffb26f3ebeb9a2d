"""A pack's pictures and sounds, through its API and its pages."""

import pytest
from django.test import Client
from knox.models import AuthToken

from games.packs.models import Pack
from games.questions.media import files
from games.questions.models import Upload
from tests.games.packs.support import make_pack
from tests.games.questions.media.samples import picture, sound, upload
from tests.games.questions.support import make_editor
from tests.support import browser_of, make_user

pytestmark = pytest.mark.django_db


def program_of(user):
    return Client(headers={"Authorization": f"Bearer {AuthToken.objects.create(user)[1]}"})


def test_the_api_attaches_a_file_that_no_stranger_can_send_or_open():
    pack = make_pack(awa := make_user("Awa"), 1)
    path, program = f"/api/packs/{pack.pk}/questions/{pack.questions[0].pk}/media", program_of(awa)
    sent = program.post(path, {"file": upload(sound()), "credit": "Koffi"})
    media = sent.json()["data"]
    assert (sent.status_code, media["kind"], media["credit"]) == (201, "sound", "Koffi")
    assert program.get(media["url"]).content == sound()

    refused = [program.post(path, {"file": upload(bad)}) for bad in (b"<svg/>", sound(seconds=61))]
    assert [(each.status_code, list(each.json()["errors"])) for each in refused] == [(422, ["file"]), (413, ["file"])]
    for other in map(program_of, (make_user("Ama"), make_user("Guest", is_guest=True), make_editor())):
        assert other.post(path, {"file": upload(picture())}).status_code == other.get(media["url"]).status_code == 404
    assert program.get(f"/api/packs/{pack.pk}").json()["data"]["questions"][0]["media"] == media


def test_a_packs_export_becomes_another_accounts_pack_with_its_files():
    pack = make_pack(awa := make_user("Awa"), 3)
    for question, content in zip(pack.questions, (picture(), sound()), strict=False):
        files.attach(question, upload(content), sender=awa, owner=awa, description="Trois temps")
    exported = browser_of(awa).get(f"/packs/{pack.pk}/export.xlsx").content

    browser = browser_of(koffi := make_user("Koffi"))
    preview = browser.post("/packs/import", {"file": upload(exported, "quiz.zip")}, follow=True)
    assert preview.text.count("<question-media") == 2
    copy = Pack.objects.get(owner=koffi)
    browser.post(f"/packs/{copy.pk}/imports/{Upload.objects.get().pk}/confirm")

    def held(pack):
        return [(each.text, each.media_description, each.media and files.read(each.media)) for each in pack.questions]

    assert held(copy) == held(pack)
    assert {file.owner for file in files.used_by(koffi)} == {koffi}
