import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from mindsoccer.errors import Invalid, Refused, TooLarge
from mindsoccer.social.notifications import inbox
from tests.support import api_of, browser_of, make_admin, make_user
from wordgame.lexicon import curation, words
from wordgame.lexicon.word_files import MOST_BYTES, read_words
from wordgame.models import Word, WordList
from wordgame.rules import dictionary, wordlists
from wordgame.rules.tiles import fits_board


def test_it_has_inflected_forms_and_short_words(lexicon):
    assert len(lexicon) >= 55_000
    wanted = "COEUR CHEVAUX MANGEAT FINIMES GRAMMES BELLES OEUFS AA AY KA WU XI EWE KEA ZEK QIS"
    assert [word for word in wanted.split() if word not in lexicon] == []


def test_it_has_no_names_or_abbreviations(lexicon):
    unwanted = "AFRIQUE TOGO SENEGAL VINCENT PAUL SNCF ONU KM MME ETC AV OCT QQUN III XIV A"
    assert [word for word in unwanted.split() if word in lexicon] == []


def test_the_committed_list_follows_the_corrections_and_fits_the_board():
    listed = words.built_in()
    assert len(listed) == len(set(listed))
    assert (wordlists.ADDED - set(listed), wordlists.REMOVED & set(listed)) == (set(), set()), "run `make words`"
    assert all(map(fits_board, listed))


def test_the_generator_inflects_corrects_and_puts_common_words_first():
    made = dictionary.generate("SFX S. Y 1\nSFX S. 0 s .", "3\nwôlo/S.\nwolu/--\nTogo")
    assert {"WOLO", "WOLOS", "KA"} <= set(made)
    assert not {"WOLU", "TOGO", "JUSQU"} & set(made)
    assert made.index("MAISON") < made.index("WOLO")


def test_export_prints_what_is_playable(db, lexicon):
    curation.decide("wôlö", Word.Status.ALLOWED)
    curation.decide("chat", Word.Status.DENIED)
    call_command("export_lexicon", stdout=(out := io.StringIO()))
    assert out.getvalue().split() == sorted({*lexicon.words, "WOLO"} - {"CHAT"})


def test_a_player_proposes_a_word_and_staff_allow_it(db):
    awa, staff = make_user(), browser_of(make_admin())
    api = api_of(awa)
    assert [api.post("/api/wordgame/proposals", {"word": word}).status_code for word in ("wôlö", "os", "a1")] == [
        201,
        409,
        422,
    ]
    assert "WOLO" not in words.lexicon()
    assert "WOLO" in staff.get("/admin/wordgame/word/").text
    staff.post("/admin/wordgame/word/", {"action": "allow", "_selected_action": Word.objects.get().pk})
    assert api.get("/api/wordgame/words?start=wol").json()["data"].count("WOLO") == 1
    assert "WOLO" in inbox.card_of(awa, inbox.entries_of(awa).get(kind="word-decided")).text


def test_staff_hear_of_a_proposal_and_may_decide_it_by_adding_the_word(db):
    admin = make_admin()
    staff, queue = browser_of(admin), inbox.entries_of(admin).filter(kind="proposed-words")
    curation.propose(make_user(), "wolo")
    card = inbox.card_of(admin, queue.get())
    assert [word.text for word in staff.get(f"{card.url}&q=wôl").context["cl"].result_list] == ["WOLO"]
    staff.post("/admin/wordgame/word/add/", {"text": "wôlo", "status": "denied"})
    assert (Word.objects.get().status, queue.exists()) == ("denied", False)


def test_staff_deny_a_word_until_they_delete_that_decision(db):
    staff = browser_of(make_admin())
    staff.post("/admin/wordgame/word/add/", {"text": "été", "status": "denied"})
    assert "ETE" not in words.lexicon()
    with pytest.raises(Refused):
        curation.propose(make_user(), "ete")
    Word.objects.all().delete()
    assert "ETE" in words.lexicon()


def test_a_club_replaces_the_lexicon_and_bots_still_know_the_common_words(db, lexicon):
    staff, own = browser_of(make_admin()), [*sorted(lexicon.words[:1200]), "WOLO"]

    def upload(listed):
        file = SimpleUploadedFile("club.txt", "\r\n".join(listed).encode())
        return staff.post("/admin/wordgame/wordlist/add/", {"name": "Club", "replaces": "on", "file": file})

    assert "1000" in upload(own[:5]).context["adminform"].form.errors["file"][0]
    assert upload(own).status_code == 302
    assert words.lexicon().words == [*lexicon.words[:1200], "WOLO"]
    assert staff.get(f"/admin/wordgame/wordlist/{WordList.objects.get().pk}/change/").status_code == 200


def test_the_command_adds_a_list(db, tmp_path):
    (tmp_path / "more.txt").write_text("wolo\n")
    call_command("import_words", tmp_path / "more.txt", stderr=(said := io.StringIO()))
    assert said.getvalue().startswith("Playable words: 1.")
    assert {"WOLO", "CHAT"} <= set(words.lexicon().words)
    with pytest.raises(CommandError, match="missing"):
        call_command("import_words", tmp_path / "missing.txt")


@pytest.mark.parametrize(
    "content",
    [
        "été\ncœur\nzoo\n".encode(),
        "\ufeffÉTÉ\r\n\r\n CŒUR\u00a0\r\nZOO".encode(),
        "e\u0301te\u0301\rcoeur\rzoo\rzoo".encode(),
        "été\ncœur\nzoo".encode("cp1252"),
        "été\ncœur\nzoo".encode("utf-16"),
        "# club\nMot\nété\ncœur\nzoo".encode(),
        "Liste du club;;\n\nn°;nature;mot\n1;nom;été\n2;nom;cœur\n3;nom;zoo".encode(),
        '1,"été",3\n2,"cœur",7\n3,"zoo",12'.encode(),
    ],
)
def test_lists_are_read_as_people_save_them(content):
    assert read_words(content).words == ["COEUR", "ETE", "ZOO"]


def test_what_is_left_out_is_reported():
    reading = read_words("zoo\nmot\nfootball\nà\narc-en-ciel\nfÃªte".encode())
    assert (reading.words, reading.wrong_length, reading.skipped) == (["MOT", "ZOO"], 2, [5, 6])


@pytest.mark.parametrize(
    "content", [b"", b"PK\3\4\0\0", b"un deux trois\nquatre cinq", b"chat;nom\nbeau;adj", b"os,as,us"]
)
def test_a_file_that_is_no_list_is_refused(content):
    with pytest.raises(Invalid):
        read_words(content)


def test_a_huge_file_is_refused():
    with pytest.raises(TooLarge):
        read_words(b"a" * (MOST_BYTES + 1))
