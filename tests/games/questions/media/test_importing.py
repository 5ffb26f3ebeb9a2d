"""Pictures and sounds, in a ZIP or placed in a workbook, and out again."""

import io
import json
import unicodedata
import zipfile

import pytest
import xlsxwriter
from django.core.files.storage import default_storage
from django.core.management import call_command
from PIL import Image

from games.questions.content import store
from games.questions.exchange import archives, exporting, uploads
from games.questions.media import files
from games.questions.media.models import MediaFile
from games.questions.models import Question
from mindsoccer.errors import Invalid, TooLarge
from tests.games.packs.support import make_pack
from tests.games.questions.media.samples import picture, sound, upload
from tests.games.questions.support import bank, plan, records, run_import, workbook
from tests.support import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("english")]


def zipped(members, encoding=None):
    """With an `encoding`, names are written in it and the archive does not say so."""
    content, written = io.BytesIO(), {}
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, data) in enumerate(members.items()):
            if encoding:
                stand_in = f"#{number}".ljust(len(name.encode(encoding)), "#")
                written[stand_in.encode()], name = name.encode(encoding), stand_in
            archive.writestr(name, data)
    data = content.getvalue()
    for stand_in, name in written.items():
        data = data.replace(stand_in, name)
    return data


def sheet(*names):
    return "Question;Réponse;Image\n" + "".join(f"Quel pays ?;Pays {n};{name}\n" for n, name in enumerate(names))


def content_of(record):
    return files.read(MediaFile.objects.get(pk=record.media)) if record.media else None


def seeds(found):
    """Which sample picture each record has."""
    pixels = {Image.open(io.BytesIO(picture(seed))).getpixel((0, 0)): seed for seed in range(10)}
    return [pixels[Image.open(io.BytesIO(data)).getpixel((0, 0))] if data else None for data in map(content_of, found)]


def refusal(content):
    (step,) = plan(content).steps
    assert step.outcome == "refused"
    return step.reason


class TestZip:
    @pytest.mark.parametrize("titles", [("Description de l’image", "Crédit photo"), ("Description", "Crédit")])
    def test_a_picture_a_sound_and_neither(self, titles):
        rows = [["Question", "Réponse", "Image", "Son", *titles]]
        rows += [["Quel pays ?", "Mali", "a.png", "", "Trois bandes", "Awa"], ["Quelle note ?", "La", "", "b.wav"]]
        members = {"q.xlsx": workbook(*rows, ["Qui ?", "Lui"]), "a.png": picture(3), "b.wav": sound()}
        shown, heard, plain = records(zipped(members))
        assert (seeds([shown]), shown.media_description, shown.media_credit) == ([3], "Trois bandes", "Awa")
        assert (content_of(heard), plain.media) == (sound(), "")

    @pytest.mark.parametrize(
        ("typed", "stored", "encoding"),
        [
            ("Côte.png", "Mon quiz/Côte.png", None),
            ("Côte.png", unicodedata.normalize("NFD", "Mon quiz/Côte.png"), "utf-8"),
            (unicodedata.normalize("NFD", "Côte.png"), "Mon quiz/Côte.png", None),
            ("Île À Ève.png", "Mon quiz/Île À Ève.png", "cp850"),
            ("côte.png", "Mon quiz/CÔTE.PNG", None),
            ("cote d'ivoire.png", "Mon quiz/Côte d’Ivoire.png", None),
            ("côte", "Mon quiz/côte.png", None),
            ("côte.png", "Mon quiz/côte.png.png", None),
            ("côte.jpg", "Mon quiz/côte.jpeg", None),
            ("côte.png", "Mon quiz/images/côte.png", None),
            ("./images/côte.png", "Mon quiz\\images\\côte.png", None),
            ("images\\côte.png", "Mon quiz/images/côte.png", None),
            ("C:\\Users\\Awa\\Mon quiz\\côte.png", "Mon quiz/côte.png", None),
        ],
    )
    def test_names_as_people_write_and_zip_them(self, typed, stored, encoding):
        litter = ["__MACOSX/Mon quiz/._quiz.csv", "Mon quiz/.DS_Store", "Mon quiz/Thumbs.db", "Mon quiz/~$quiz.xlsx"]
        members = {"Mon quiz/": "", "Mon quiz/quiz.csv": sheet(typed), stored: picture(4)} | dict.fromkeys(litter, "x")
        planned = plan(zipped(members, encoding))
        assert seeds([planned.steps[0].record]) == [4]
        assert not any("left out" in note for note in planned.notes)

    def test_the_closest_name_wins_and_a_doubt_is_refused(self):
        names = ["pêche.png", "péché.png", "a/1.png", "b/1.png"]
        members = {name: picture(seed) for seed, name in enumerate(names)}
        assert seeds(records(zipped({"q.csv": sheet(*names), **members}))) == [0, 1, 2, 3]
        for doubtful in ("peche.png", "1.png"):
            assert "could be several files" in refusal(zipped({"q.csv": sheet(doubtful), **members}))
        for missing in ("c/1.png", "pêche.mp3"):
            assert f"“{missing}” is not in the ZIP" in refusal(zipped({"q.csv": sheet(missing), **members}))

    def test_one_wording_with_other_pictures_is_no_repeat(self):
        members = {"q.csv": "Question;Réponse;Image\n" + "".join(f"Un oiseau ?;Oui;{n}.png\n" for n in "121")}
        content = zipped(members | {"1.png": picture(1), "2.png": picture(2)})
        assert run_import(content) == {"added": 2, "updated": 0, "skipped": 1, "refused": 0}
        assert run_import(content)["skipped"] == 3
        assert MediaFile.objects.count() == 2

    def test_a_bad_file_refuses_its_row_alone(self):
        members = {"a.png": b"<html>", "b.wav": sound(seconds=70), "c.png": picture(), "d.png": bytes(2**24), "e": ""}
        planned = plan(zipped({"q.csv": sheet("a.png", "b.wav", "c.png", "d.png"), **members}))
        said = [
            "“a.png”: This file is not a picture",
            "“b.wav”: This sound lasts 70 s",
            "",
            "“d.png”: This file is too",
        ]
        assert [step.reason[: len(start) or None] for step, start in zip(planned.steps, said, strict=True)] == said
        assert any("No row names these files, which are left out: e." in note for note in planned.notes)

    @pytest.mark.parametrize(
        ("content", "reason"),
        [
            (sheet("https://example.org/a.png"), "web address is not fetched"),
            (json.dumps([{"text": "Qui ?", "answer": "Lui", "media": {"url": "http://example.org"}}]), "not fetched"),
            (sheet("a.png"), "Send a ZIP"),
            ("Question;Réponse;Image;Son\nQui ?;Lui;a.png;a.mp3", "this row has several"),
        ],
    )
    def test_a_sheet_alone_says_what_it_lacks(self, content, reason):
        assert reason in refusal(content)

    def test_a_file_cannot_name_what_someone_else_stored(self):
        name = files.keep(picture(), make_user("Awa")).name
        assert "is missing" in refusal(json.dumps([{"text": "Qui ?", "answer": "Lui", "media": name}]))

    @pytest.mark.parametrize(
        ("members", "reason"),
        [
            ({"q.csv": "x", "../a.png": "x"}, "outside itself"),
            ({"q.csv": "x", "a\\..\\..\\b.png": "x"}, "outside itself"),
            ({"q.csv": "x", "/etc/a.png": "x"}, "outside itself"),
            ({"q.csv": "x", "r.xlsx": "x"}, "several sheets: q.csv, r.xlsx"),
            ({"a.png": "x", "q.ods": "x"}, "no sheet"),
            ({}, "no sheet"),
        ],
    )
    def test_a_zip_that_cannot_be_read_says_why(self, members, reason):
        with pytest.raises(Invalid, match=reason):
            plan(zipped(members))

    def test_a_cut_or_locked_zip_says_so(self):
        whole = zipped({"q.csv": sheet("a.png"), "a.png": picture()})
        with pytest.raises(Invalid, match="ZIP is damaged"):
            plan(whole[:-40])
        locked = bytearray(whole)
        locked[whole.index(b"PK\x01\x02") + 8] |= 1
        with pytest.raises(Invalid, match="password"):
            plan(bytes(locked))

    @pytest.mark.parametrize("name", ["q.csv", "xl/workbook.xml"])
    @pytest.mark.parametrize(
        ("declared", "error", "reason"),
        [(archives.MAX_UNPACKED_BYTES + 1, TooLarge, "Unpacked"), (10, Invalid, "damaged")],
    )
    def test_one_that_unpacks_hugely_is_refused_whether_it_says_so_or_not(self, name, declared, error, reason):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, bytes(10**6))
            archive.getinfo(name).file_size, archive.getinfo(name).CRC = declared, zipfile.crc32(bytes(10))
        with pytest.raises(error, match=reason):
            plan(content.getvalue())


def illustrated(place, heading="Image", height=60):
    """Three questions under a title, in a workbook that XlsxWriter lays out as Excel does."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        page = book.add_worksheet("Quiz")
        page.write_row(1, 0, ["Question", "Réponse", heading])
        for row in (2, 3, 4):
            page.set_row_pixels(row, height)
            page.write_row(row, 0, ["Quel pays ?", f"Pays {row}"])
        place(page)
    return content.getvalue()


def sample(seed, **options):
    return "p.png", {"image_data": io.BytesIO(picture(seed, (90, 50))), **options}


class TestWorkbook:
    @pytest.mark.parametrize("heading", ["Image", ""])
    def test_pictures_placed_in_cells(self, heading):
        def place(page):
            for cell, seed in (("C5", 1), ("C3", 2)):
                page.embed_image(cell, *sample(seed, description="Un drapeau"))

        assert seeds(records(illustrated(place, heading))) == [2, None, 1]

    @pytest.mark.parametrize("height", [20, 60])
    def test_floating_pictures_and_a_logo(self, height):
        def place(page):
            for cell, seed in (("A1", 9), ("C3", 1), ("D5", 2)):
                page.insert_image(cell, *sample(seed, y_offset=3))

        assert seeds(records(illustrated(place, "", height))) == [1, None, 2]

    def test_one_dropped_a_little_high_belongs_to_the_row_that_it_covers(self):
        content = illustrated(lambda page: page.insert_image("C3", *sample(5, y_offset=55)))
        assert seeds(records(content)) == [None, 5, None]
        assert seeds(records(zipped({"dossier/quiz.xlsx": content}))) == [None, 5, None]

    def test_what_its_author_cropped_away_stays_hidden(self):
        with zipfile.ZipFile(io.BytesIO(illustrated(lambda page: page.insert_image("C3", *sample(1))))) as book:
            members = {name: book.read(name) for name in book.namelist()}
        drawing = "xl/drawings/drawing1.xml"
        members[drawing] = members[drawing].replace(b"<a:stretch>", b'<a:srcRect l="70000" b="20000"/><a:stretch>')
        shown = Image.open(io.BytesIO(content_of(records(zipped(members))[0])))
        assert (shown.size, len(shown.getcolors())) == ((27, 40), 1)

    def test_two_on_a_row_a_link_and_a_stray_are_told(self):
        def place(page):
            for cell in ("C3", "C3", "C9"):
                page.insert_image(cell, *sample(1))
            page.write_formula("C4", '=_xlfn.IMAGE("https://example.org/a.png")', None, "#VALUE!")

        planned = plan(illustrated(place))
        assert [step.outcome for step in planned.steps] == ["refused", "refused", "added"]
        assert ("has several" in planned.steps[0].reason, "not fetched" in planned.steps[1].reason) == (True, True)
        assert any("Quiz!C9" in note for note in planned.notes)


class TestRoundTrips:
    @pytest.fixture
    def before(self):
        rows = "Question;Réponse;Image;Texte alternatif;Crédit image\n"
        rows += "Où ?;Ici;a.jpg;=Un lac;Awa\nQuoi ?;La;b.wav\nQui ?;Lui"
        run_import(zipped({"q.csv": rows, "a.jpg": picture(format="JPEG"), "b.wav": sound()}))
        return bank()

    @pytest.mark.parametrize("format_name", exporting.CONTENT_TYPES)
    def test_an_export_is_a_zip_that_imports_back_the_same(self, before, format_name):
        response = exporting.download(before, format_name, "quiz")
        assert response["Content-Disposition"].endswith('quiz.zip"')
        # Its sheet alone, as after a correction, leaves the files where they are.
        for content in (response.content, exporting.export(before, format_name)):
            assert run_import(content)["skipped"] == 3
        Question.objects.all().delete()
        run_import(response.content)
        assert bank() == before

    def test_by_command_and_a_dry_run_stores_nothing(self, before, tmp_path):
        call_command("export_questions", output=tmp_path / "bank.zip")
        heard = content_of(before[1])
        Question.objects.all().delete()
        MediaFile.objects.all().delete()
        call_command("import_questions", tmp_path / "bank.zip", dry_run=True, stdout=io.StringIO())
        assert not MediaFile.objects.exists()
        call_command("import_questions", tmp_path / "bank.zip", stdout=io.StringIO())
        assert (content_of(bank()[1]), bank()[0].media_description) == (heard, "=Un lac")

    def test_a_packs_import_is_mended_and_stops_at_its_owners_quota(self, monkeypatch):
        monkeypatch.setattr(files, "QUOTA_MEGABYTES", 1)
        pack = make_pack(awa := make_user("Awa"), 0)
        members = {"q.csv": sheet("un.wav", "2.wav"), "1.wav": sound(1, 40), "2.wav": sound(2, 40)}
        sent = uploads.receive(awa, upload(zipped(members), "q.zip"), pack=pack.pk)
        sent.refresh_from_db()
        uploads.mend(sent, sent.rows.first(), {"image": "1.wav"})
        assert [(row.outcome, "1 Mo" in row.remarks) for row in sent.rows.all()] == [
            ("added", False),
            ("refused", True),
        ]
        sent.refresh_from_db()
        uploads.confirm(sent)
        (record,) = store.read(pack.questions).values()
        assert (content_of(record), MediaFile.objects.get(pk=record.media).owner) == (sound(1, 40), awa)


@pytest.mark.parametrize(("end", "imported"), [(uploads.confirm, 1), (uploads.discard, 0)])
@pytest.mark.parametrize("is_zip", [True, False])
def test_a_large_file_waits_outside_the_database_until_it_is_done_with(
    end, imported, is_zip, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(uploads, "LARGE_ARCHIVE", 10)
    file = (
        upload(zipped({"q.csv": sheet("a.png"), "a.png": picture()}), "q.zip")
        if is_zip
        else upload(sheet("").encode(), "q.csv")
    )
    sent = uploads.receive(make_user("Awa"), file)
    sent.refresh_from_db()
    assert (bytes(sent.content), default_storage.exists(sent.archive.name)) == (b"", True)
    with django_capture_on_commit_callbacks(execute=True):
        end(sent)
    assert (len(bank()), default_storage.exists(sent.archive.name)) == (imported, False)
