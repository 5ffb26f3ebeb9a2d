"""The editor's pages."""

import pytest

from games.packs import sharing, writing
from games.packs.models import Pack
from games.questions.content import rules, store
from games.questions.content.records import Record
from games.questions.media import files
from games.questions.models import Batch, Category, Question
from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.rooms import opening
from tests.games import support
from tests.games.packs.support import link_of, make_pack, texts_of
from tests.games.questions.media import samples
from tests.games.questions.support import make_question, make_themes
from tests.support import browser_of, make_user, race

TYPED = {"type": "STANDARD", "text": "Qui a écrit Germinal ?", "answer": "Émile Zola"}


def shown_fields(page):
    """What a browser would send back untouched."""
    form = page.context["form"]
    values = {field.name: field.value() for field in form if field.value() not in (None, False)}
    return values | {"initial-rank": values.get("rank", "")}


def test_an_account_makes_a_pack_and_a_guest_is_sent_to_sign_up(author, awa):
    page = author.post("/packs/new", {"name": "CM2 <b>", "language": "FR"}, follow=True)
    assert "CM2 &lt;b&gt;" in page.text
    assert "CM2 &lt;b&gt;" in author.get("/packs").text
    guest = browser_of(make_user(is_guest=True))
    assert guest.post("/packs/new", {"name": "Non", "language": "FR"}).url.startswith("/signup")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ({"seconds": 45, "surname": "on"}, {"seconds": 45, "surname": True}),
        ({"type": "ECLAIR", "wrong_choices": "Hugo"}, {"type": "ECLAIR", "wrong_choices": ("Hugo",)}),
        ({"type": "QCM", "wrong_choices": "Hugo\nSand"}, {"choices": ("Émile Zola", "Hugo", "Sand")}),
        ({"type": "ALPHABETIQUE"}, {"target_letter": "E"}),
        (
            {"type": "INDICES", "clue_1": "Un", "points_1": 40, "clue_2": "Deux", "points_2": 30, "is_secret": "on"},
            {"clues": (("Un", 40), ("Deux", 30)), "categories": ("mot_secret",)},
        ),
        ({"theme": "art", "country": "FRA"}, {"themes": ("art",), "country": "FRA"}),
    ],
)
def test_every_type_is_written_and_saving_it_untouched_changes_nothing(author, pack, typed, stored):
    make_themes()
    Category.objects.get_or_create(slug="mot_secret")
    assert author.post(f"/packs/{pack.pk}/questions/new", TYPED | typed).status_code == 302
    question = pack.questions.last()
    record = store.read_one(question)
    assert vars(record).items() >= stored.items()
    address = f"/packs/{pack.pk}/questions/{question.pk}"
    assert author.post(address, shown_fields(author.get(address))).status_code == 302
    assert store.read_one(question) == record


def test_a_refused_question_says_why_and_keeps_what_was_typed(author, pack):
    page = author.post(f"/packs/{pack.pk}/questions/new", TYPED | {"type": "QCM"})
    assert page.context["form"].errors == {"wrong_choices": ["Give 1 to 7 wrong choices."]}
    assert "Qui a écrit Germinal ?" in page.text


def test_the_preview_tries_the_judge_and_keeps_a_file_for_the_save(author, pack):
    def preview(**more):
        return author.post(f"/packs/{pack.pk}/preview", TYPED | more)

    assert "The judge accepts it." in preview(attempt="emile zolla").text
    assert "The judge refuses it." in preview(attempt="Hugo").text
    sent = preview(media_upload=samples.upload(samples.picture())).context["form"]["media_sent"].value()
    author.post(f"/packs/{pack.pk}/questions/new", TYPED | {"media_sent": sent})
    assert pack.questions.last().media.is_picture


def test_saving_goes_on_to_the_next_question_then_to_a_new_one(author, pack):
    _first, second, last = (f"/packs/{pack.pk}/questions/{question.pk}" for question in pack.questions)
    assert author.post(second, TYPED | {"another": ""}).url.startswith(f"{last}?")
    assert author.post(last, TYPED | {"another": ""}).url.startswith(f"/packs/{pack.pk}/questions/new?")


def test_neither_a_copy_nor_a_file_that_waited_in_a_form_gets_past_the_quota(author, awa, ben, pack, monkeypatch):
    monkeypatch.setattr(files, "QUOTA_MEGABYTES", 1)
    preview = author.post(f"/packs/{pack.pk}/preview", TYPED | {"media_upload": samples.upload(samples.sound(1, 40))})
    waited = TYPED | {"media_sent": preview.context["form"].data["media_sent"]}
    theirs = make_pack(ben, 1)
    files.attach(theirs.questions[0], samples.upload(samples.sound(2, 40)), sender=ben, owner=ben)
    own = files.attach(pack.questions[0], samples.upload(samples.sound(3, 40)), sender=awa, owner=awa)
    author.get(link_of(theirs))

    for address in (f"{theirs.pk}/copy", f"{pack.pk}/questions/new", f"{pack.pk}/questions/{pack.questions[1].pk}"):
        assert "keeps 1 MB of pictures and sounds" in author.post(f"/packs/{address}", waited).text, address
    author.post(f"/packs/{pack.pk}/copy")
    assert (awa.packs.count(), files.used_bytes(awa)) == (2, own.size)


def test_questions_are_moved_duplicated_and_removed(author, pack):
    one, two, three = (f"/packs/{pack.pk}/questions/{question.pk}" for question in pack.questions)
    author.post(f"{three}/move", {"rank": 1})
    author.post(f"{one}/duplicate")
    assert texts_of(pack) == ["Question 3 ?", "Question 1 ?", "Question 1 ?", "Question 2 ?"]
    author.post(two, shown_fields(author.get(two)) | {"rank": 1})
    for _twice in range(2):
        assert author.post(f"{one}/remove").status_code == 302
    assert texts_of(pack) == ["Question 2 ?", "Question 3 ?", "Question 1 ?"]
    assert author.post(f"{one}/move", {"rank": 1}).status_code == 404


class TestTwoAuthors:
    @pytest.fixture
    def other(self, pack, ben):
        sharing.add_co_author(pack, ben)
        return browser_of(ben)

    def test_the_second_to_save_is_shown_the_first_version_and_may_replace_it(self, author, other, pack):
        address = f"/packs/{pack.pk}/questions/{pack.questions[0].pk}"
        opened = shown_fields(author.get(address))
        other.post(address, opened | {"text": "Celle de Ben ?"})
        page = author.post(address, opened | {"text": "Celle d’Awa ?"})
        assert "It now reads “Celle de Ben ?”" in page.text
        assert texts_of(pack)[0] == "Celle de Ben ?"
        author.post(address, shown_fields(page))
        assert texts_of(pack)[0] == "Celle d’Awa ?"

    def test_saving_does_not_undo_the_other_s_move(self, author, other, pack):
        address = f"/packs/{pack.pk}/questions/{pack.questions[0].pk}"
        opened = shown_fields(author.get(address))
        other.post(f"{address}/move", {"rank": 3})
        author.post(address, opened | {"text": "Revue ?"})
        assert texts_of(pack)[2] == "Revue ?"

    def test_a_question_deleted_meanwhile_can_be_put_back(self, author, other, pack):
        address = f"/packs/{pack.pk}/questions/{pack.questions[0].pk}"
        opened = shown_fields(author.get(address))
        other.post(f"{address}/remove")
        page = author.post(address, opened | {"text": "Revue ?"})
        assert "Someone deleted this question meanwhile." in page.text
        assert f'action="/packs/{pack.pk}/questions/new"' in page.text
        author.post(f"/packs/{pack.pk}/questions/new", shown_fields(page))
        assert "Revue ?" in texts_of(pack)

    @pytest.mark.django_db(transaction=True)
    def test_at_once_one_takes_the_last_place_and_one_edit_wins(self, postgresql, awa):
        pack = make_pack(awa, rules.MAX_PACK_QUESTIONS - 1)
        added = race(*[lambda: writing.save_question(awa, pack, Record("Une ?", "Oui"))] * 3)
        assert sorted(isinstance(each, Invalid) for each in added) == [False, True, True]
        question = pack.questions[0]
        version = writing.version_of(store.read_one(question))

        def edit(text):
            return lambda: writing.save_question(awa, pack, Record(text, "Oui", "k"), question.pk, version=version)

        assert sorted(isinstance(each, Refused) for each in race(edit("A ?"), edit("B ?"))) == [False, True]


def test_the_bank_offers_only_what_any_room_could_be_asked(author, pack):
    wanted = make_question("Quel fleuve arrose Niamey ?", status="published")
    hidden = [
        make_question("Quel fleuve est un brouillon ?", status="draft"),
        make_question("Quel fleuve est gardé ?", batch=Batch.objects.create(exclusive=True), status="published"),
        make_pack(make_user(), [{"text": "Quel fleuve est privé ?", "answer": "Nil"}]).questions[0],
    ]
    assert list(author.get(f"/packs/{pack.pk}/bank", {"words": "FLEUVE"}).context["page"]) == [wanted]
    for _twice in range(2):
        author.post(f"/packs/{pack.pk}/bank", {"questions": [each.pk for each in (wanted, *hidden)]})
    assert texts_of(pack)[3:] == [wanted.text]
    assert Question.objects.filter(text=wanted.text).count() == 1


def test_the_bank_is_closed_during_a_ranked_game(author, awa, ben, pack):
    support.add_questions(20)
    options = {"theme": "all"}
    opening.open_room("k", "quiz", "duel", options, {"A": [awa], "B": [ben]}, ranked=True, start_now=True)
    assert author.get(f"/packs/{pack.pk}/bank").status_code == 409


def test_a_full_pack_refuses_every_way_in(author, awa):
    pack, full = make_pack(awa, rules.MAX_PACK_QUESTIONS), "500 questions at most"
    assert full in author.post(f"/packs/{pack.pk}/questions/new", TYPED).text
    assert full in author.post(f"/packs/{pack.pk}/questions/{pack.questions[0].pk}/duplicate").text
    assert full in author.post(f"/packs/{pack.pk}/bank", {"questions": make_question(status="published").pk}).text
    assert pack.questions.count() == rules.MAX_PACK_QUESTIONS


def test_a_change_of_language_reaches_the_judge(author, pack):
    author.post(f"/packs/{pack.pk}/settings", {"name": "English", "language": "EN"})
    assert Pack.objects.get().name == "English"
    assert set(pack.questions.values_list("language", flat=True)) == {"EN"}


def test_the_page_says_what_the_pack_can_supply(author, awa):
    page = author.get(f"/packs/{make_pack(awa, 6).pk}/play").context
    assert [each["variant"].slug for each in page["whole"]] == ["relais", "duel"]
    assert {each["variant"].slug: each["lacking"] for each in page["partly"]}["sprint_final"] == 14
    assert "jackpot" in [variant.slug for variant in page["not_at_all"]]
