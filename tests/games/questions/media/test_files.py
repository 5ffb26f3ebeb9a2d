import base64
import io
import random
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.test import Client
from PIL import Image
from tinytag import TinyTag

from games.questions.media import addresses, cleaning, files
from games.questions.media.models import MediaFile
from games.questions.models import Question
from games.questions.play.selection import Bank
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from mindsoccer import clock
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Invalid, TooLarge
from tests.games import support
from tests.games.packs.support import make_pack
from tests.games.questions.media.samples import picture, sound, upload
from tests.support import browser_of, make_user

pytestmark = pytest.mark.django_db
# Half a second of one note, which ffmpeg wrote with the title "Marseillaise" and the artist "Rouget".
NOTES = sorted((Path(__file__).parent / "sounds").iterdir())


@pytest.fixture
def awa():
    return make_user("Awa")


@pytest.fixture
def question():
    return support.add_questions(30)[0]


def card_of(question):
    return Bank().card(question.pk, random.Random(0))


def room_with(question, host):
    room = create_game(host, VARIANTS["duel"], {})
    addresses.hold(room, [card_of(question)])
    return room


def age_files():
    MediaFile.objects.update(sent_at=clock.now() - files.GRACE - timedelta(hours=1))


class TestStoring:
    def test_a_noisy_photo_is_stored_within_its_side_and_weight(self, awa):
        content = io.BytesIO()
        Image.frombytes("RGB", (1600, 1000), random.Random(1).randbytes(4_800_000)).save(content, "JPEG")
        file = files.keep(content.getvalue(), awa)
        stored = Image.open(io.BytesIO(files.read(file)))
        assert stored.size == (file.width, file.height)
        assert 500 < file.width <= 1280
        assert file.size == len(files.read(file)) <= cleaning.PICTURE_BYTES

    def test_content_decides_the_type(self, awa):
        file = files.receive(upload(sound(seconds=2), "photo.jpg"), sender=awa, owner=awa)
        assert (file.kind, file.content_type, file.duration_ms) == ("sound", "audio/wav", 2000)

    @pytest.mark.parametrize(
        "content",
        [b"", b"<script>alert(1)</script>", b"ID3" + bytes(500), picture()[:60], picture(format="AVIF")],
        ids=["empty", "script", "tag alone", "cut", "AVIF"],
    )
    def test_what_is_neither_is_refused(self, awa, content):
        with pytest.raises(Invalid, match=r"JPEG.*MP3"):
            files.keep(content, awa)
        assert not MediaFile.objects.exists()

    @pytest.mark.parametrize("path", NOTES, ids=lambda path: path.suffix)
    def test_a_sound_loses_its_title_and_artist(self, path):
        assert TinyTag.get(path).title == "Marseillaise"
        stored = cleaning.clean(path.read_bytes(), "file").data
        assert [word for word in (b"Marseillaise", b"Rouget") if word in stored] == []
        assert TinyTag.get(file_obj=io.BytesIO(stored)).duration == pytest.approx(0.5, abs=0.1)

    @pytest.mark.parametrize("path", NOTES, ids=lambda path: path.suffix)
    def test_a_damaged_sound_is_stored_or_refused_but_never_crashes(self, path):
        dice, refused = random.Random(path.name), 0
        for _ in range(200):
            data = bytearray(path.read_bytes())
            for _ in range(8):
                data[dice.randrange(len(data))] = dice.choice([0, 1, 255, dice.randrange(256)])
            try:
                cleaning.clean(bytes(data[: dice.choice([None, dice.randrange(len(data))])]), "file")
            except (Invalid, TooLarge):
                refused += 1
        assert refused

    @pytest.mark.parametrize(
        ("suffix", "old", "new", "said"),
        [
            (".m4a", b"soun", b"vide", "vidéo"),
            (".wav", b"fmt \x10\0\0\0\x01", b"fmt \x10\0\0\0\x02", "Enregistrez-le en MP3"),
        ],
    )
    def test_what_phones_would_not_play_is_refused(self, suffix, old, new, said):
        with pytest.raises(Invalid, match=said):
            cleaning.clean(NOTES[0].with_suffix(suffix).read_bytes().replace(old, new), "file")

    def test_a_long_sound_is_refused_with_its_length(self, awa):
        files.keep(sound(seconds=60), awa)
        with pytest.raises(TooLarge, match="62"):
            files.keep(sound(seconds=62), awa)

    def test_a_file_is_stored_once_for_each_owner(self, awa):
        file = files.keep(picture(format="JPEG"), awa)
        assert files.keep(picture(format="JPEG"), awa) == files.keep(files.read(file), awa) == file
        assert files.keep(picture(format="JPEG"), make_user("Koffi")) != file

    def test_the_quota_counts_what_its_packs_use(self, awa, monkeypatch):
        question = make_pack(awa, 1).questions[0]
        monkeypatch.setattr(files, "QUOTA_MEGABYTES", 1)
        files.attach(question, upload(sound(1, 40)), sender=awa, owner=awa)
        with pytest.raises(TooLarge):
            files.keep(sound(2, 40), awa)
        files.attach(question, upload(picture()), sender=awa, owner=awa)
        assert files.keep(sound(2, 40), awa)


class TestSweeping:
    def test_a_file_lives_as_long_as_a_question_or_a_room_points_to_it(
        self, awa, question, django_capture_on_commit_callbacks
    ):
        played = files.attach(question, upload(picture(1)), sender=awa, owner=awa)
        room_with(question, awa)
        replaced = files.attach(question, upload(picture(2)), sender=awa, owner=awa)
        asked = files.attach(question, upload(picture(3)), sender=awa, owner=awa)
        assert files.sweep() == 0
        age_files()
        with django_capture_on_commit_callbacks(execute=True):
            assert files.sweep() == 1
        assert set(MediaFile.objects.all()) == {played, asked}
        assert [default_storage.exists(file.path) for file in (played, replaced, asked)] == [True, False, True]


class TestAnAccountsData:
    def test_the_download_holds_the_files_of_its_packs(self, awa):
        file = files.attach(make_pack(awa, 1).questions[0], upload(sound()), sender=awa, owner=awa)
        (held,) = leaving.export_data(awa)["questions"]["media"]
        assert base64.b64decode(held["content"].removeprefix("data:audio/wav;base64,")) == files.read(file)

    def test_its_deletion_takes_them_from_past_games_but_not_from_others_questions(
        self, awa, question, django_capture_on_commit_callbacks
    ):
        played = files.attach(question, upload(picture(1)), sender=awa, owner=awa)
        url = addresses.for_room(card_of(question), room_with(question, make_user("Koffi")).code)["url"]
        copied = files.attach(question, upload(picture(2)), sender=awa, owner=awa)
        with django_capture_on_commit_callbacks(execute=True):
            leaving.delete_account(awa)
        assert list(MediaFile.objects.values_list("name", "owner")) == [(copied.name, None)]
        assert (default_storage.exists(played.path), Client().get(url).status_code) == (False, 404)


class TestAddresses:
    def test_each_room_has_its_own_which_tells_nothing(self, awa, question):
        file = files.attach(question, upload(picture(), "benin.png"), sender=awa, owner=awa)
        one, other = (addresses.for_room(card_of(question), room_with(question, awa).code)["url"] for _ in "12")
        response = Client().get(one)
        assert one != other
        assert response.content == files.read(file)
        assert file.name[:8] not in one + str(response.headers)
        assert "benin" not in one + str(response.headers)
        assert Client().get(addresses.room_url("ZZZZZZ", file.name)).status_code == 404

    def test_a_preview_opens_for_its_author_alone(self, awa, question):
        files.attach(question, upload(picture()), sender=awa, owner=awa)
        url = addresses.for_author(Question.objects.get(pk=question.pk), awa)["url"]
        clients = (browser_of(awa), browser_of(make_user("Koffi")), Client())
        assert [client.get(url).status_code for client in clients] == [200, 404, 404]

    @pytest.mark.parametrize(
        ("asked", "status", "part"),
        [
            ("bytes=0-1", 206, slice(0, 2)),
            ("bytes=100-", 206, slice(100, None)),
            ("bytes=-300", 206, slice(-300, None)),
            ("bytes=10-99999999", 206, slice(10, None)),
            ("bytes=99999999-", 416, slice(0, 0)),
            ("bytes=9-2", 200, slice(None)),
            ("bytes=0-1,5-6", 200, slice(None)),
        ],
    )
    def test_ranges(self, awa, question, asked, status, part):
        content = files.read(files.attach(question, upload(sound()), sender=awa, owner=awa))
        url = addresses.for_room(card_of(question), room_with(question, awa).code)["url"]
        response = Client().get(url, headers={"Range": asked, "Accept-Encoding": "gzip"})
        assert (response.status_code, response.content) == (status, content[part])
        if status == 206:
            first, end, _step = part.indices(len(content))
            assert response["Content-Range"] == f"bytes {first}-{end - 1}/{len(content)}"

    @pytest.mark.parametrize(("description", "early"), [("Vert, jaune et rouge", True), ("Drapeau du Benin", False)])
    def test_the_credit_and_a_telling_description_wait_for_the_answer(self, awa, question, description, early):
        Question.objects.filter(pk=question.pk).update(answer="Le Bénin", wrong_choices=[])
        files.attach(question, upload(picture()), sender=awa, owner=awa, description=description, credit="Musée")
        asked, told = (addresses.for_room(card_of(question), "ABCDEF", revealed=shown) for shown in (False, True))
        assert ("description" in asked, "credit" in asked) == (early, False)
        assert (told["description"], told["credit"]) == (description, "Musée")
