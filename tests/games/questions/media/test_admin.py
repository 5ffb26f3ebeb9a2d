"""An editor gives a question of the bank its picture or sound."""

import re

import pytest

from games.questions.media import files
from games.questions.media.models import MediaFile
from games.questions.models import Question
from tests.games.questions.media.samples import picture, sound, upload
from tests.games.questions.support import bank, make_editor
from tests.support import browser_of, make_user

pytestmark = pytest.mark.django_db
QUESTIONS = "/admin/questions/question"
TYPED = {"type": "STANDARD", "status": "published", "difficulty": "EASY", "language": "FR"}
TYPED |= {"text": "Quel est ce pays ?", "answer": "Le Mali"}


@pytest.fixture
def editor():
    return browser_of(make_editor())


def sent_before(response):
    return re.search(r'name="media_sent" value="([^"]+)"', response.text)[1]


def test_a_file_is_added_kept_replaced_and_removed(editor):
    editor.post(f"{QUESTIONS}/add/", TYPED | {"media_upload": upload(picture()), "media_credit": "Awa"})
    page = f"{QUESTIONS}/{Question.objects.get().pk}"
    url = re.search(r'<img [^>]*src="(/media/[^"]+)"', editor.get(f"{page}/change/").text)[1]
    assert editor.get(url)["Content-Type"] == "image/png"

    for changes, extension in (({}, "png"), ({"media_upload": upload(sound())}, "wav"), ({"media_remove": "on"}, "")):
        assert editor.post(f"{page}/change/", TYPED | {"media_credit": "Awa"} | changes).status_code == 302
        assert (bank()[0].media[-3:], bank()[0].media_credit) == (extension, "Awa" * bool(extension))
    assert "Image ou son" in editor.get(f"{page}/history/").text


def test_a_refused_form_keeps_its_file(editor):
    refused = editor.post(f"{QUESTIONS}/add/", TYPED | {"answer": "", "media_upload": upload(picture())})
    editor.post(f"{QUESTIONS}/add/", TYPED | {"media_sent": sent_before(refused)})
    assert bank()[0].media == MediaFile.objects.get().name


def test_a_form_cannot_name_someone_elses_file(editor):
    name = files.keep(picture(), make_user("Awa")).name
    editor.post(f"{QUESTIONS}/add/", TYPED | {"media_sent": f"{name}:{'0' * 32}"})
    assert bank()[0].media == ""


def test_a_false_picture_is_refused_beside_its_field(editor):
    response = editor.post(f"{QUESTIONS}/add/", TYPED | {"media_upload": upload(b"%PDF-1.4", "carte.png")})
    assert "ni une image ni un son" in response.context["form"].errors["media_upload"][0]
    assert bank() == []


def test_the_preview_takes_the_file_once_and_warns_of_a_telling_description(editor):
    first = editor.post(f"{QUESTIONS}/preview", TYPED | {"media_upload": upload(picture())})
    typed = TYPED | {"media_sent": sent_before(first), "media_description": "Le drapeau du Mali"}
    later = editor.post(f"{QUESTIONS}/preview", typed).text
    assert ('alt="Le drapeau du Mali"' in later, "trahit la réponse" in later) == (True, True)
