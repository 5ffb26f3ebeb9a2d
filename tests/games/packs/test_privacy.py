"""Who can learn anything of a pack, by any road."""

import json

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.packs import importing, sharing
from games.packs.models import Pack, PackReport
from games.packs.signals import pack_changing
from games.questions.cards import Want
from games.questions.content import similar, store
from games.questions.media import files
from games.questions.media.models import MediaFile
from games.questions.models import Batch, Category, Question, Upload
from games.questions.play import coverage
from games.questions.play.selection import Bank
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.rooms import moves, snapshots
from mindsoccer.live.rooms.events import events_of
from mindsoccer.social.people import friends
from tests.games import support
from tests.games.packs.support import link_of, make_pack, texts_of
from tests.games.questions.media import samples
from tests.games.questions.support import make_editor, make_question, make_themes
from tests.safety.world import methods_of, routes
from tests.support import api_of, browser_of, cards_of, make_user

SECRET = {"text": "Quel est le zorglub ?", "answer": "Xylophage", "themes": ["art"], "language": "PT", "country": "PRT"}


@pytest.fixture
def secret(awa):
    make_themes()
    return make_pack(awa, [SECRET], name="Finale")


def test_every_route_of_a_pack_is_missing_for_everyone_else(secret, awa, ben, boss):
    upload = importing.receive(awa, secret, SimpleUploadedFile("a.csv", b"question,answer\nUne ?,\n"))
    values = {"pack_id": secret.pk, "question_id": secret.questions[0].pk, "user_id": ben.pk, "format_name": "csv"}
    values |= {"upload_id": upload.pk, "row_id": upload.rows.get().pk}
    asked = [(route, method) for route, view in routes() if "packs/{pack_id}" in route for method in methods_of(view)]
    assert len(asked) > 40
    for user in (ben, make_user(is_guest=True), make_editor(), boss):
        browser, api = browser_of(user), api_of(user)
        for route, method in asked:
            client = api if route.startswith("api/") else browser
            response = client.generic(method, "/" + route.format_map(values), headers={"HX-Request": "true"})
            assert response.status_code == 404 or (method, response.status_code) == ("GET", 405), (user, route, method)
        assert (
            api.post("/api/games", {"mode": "duel", "options": {"pack": secret.pk}}, format="json").status_code == 404
        )
        assert browser.post("/quiz/duel", {"pack": secret.pk, "fill": "on"}).status_code == 404
        assert browser.get("/quiz/duel", {"pack": secret.pk}).status_code == 404
        assert "Finale" not in browser.get("/quiz/duel").text + browser.get("/packs").text + api.get("/api/packs").text
    assert Client().get(f"/packs/{secret.pk}").status_code == 404


def test_the_bank_does_not_see_it(secret, awa, boss, client):
    upload = importing.receive(awa, secret, SimpleUploadedFile("zorglub.csv", b"question,answer\nUne ?,\n"))
    admin, question = browser_of(boss), secret.questions[0]
    for page in ("question/", "question/?q=xylophage", "question/export.json", "upload/", ""):
        shown = admin.get(f"/admin/questions/{page}")
        assert (shown.status_code, "zorglub" in shown.text) == (200, False), page
    for page in (f"question/{question.pk}/change/", f"question/{question.pk}/history/", f"upload/{upload.pk}/"):
        assert admin.get(f"/admin/questions/{page}").status_code in (302, 404)
    assert admin.post("/admin/questions/question/preview", {"question": question.pk}).status_code == 404
    assert {theme.size for theme in admin.get("/admin/questions/theme/").context["cl"].result_list} == {0}
    assert not Bank("PT").offered(Want()).exists()
    assert not similar.near_duplicates(store.read_one(question))
    assert coverage.languages() == ["FR", "EN"]
    assert client.get("/api/questions/themes?language=PT").json()["themes"] == []


@pytest.mark.usefixtures("no_outage")
def test_a_room_shows_its_other_players_only_what_was_asked(awa, ben, time):
    pack = make_pack(awa, [{"text": f"Zorglub{rank}q ?", "answer": f"Zorglub{rank}a"} for rank in range(9)])
    code = support.started("duel", awa, ben, pack=pack.pk, rounds=3)

    def known(*pages):
        seen = [client.get(f"/r/{code}{page}").text for client in (browser_of(ben), Client()) for page in pages]
        seen += [api_of(ben).get(f"/api/games/{code}").text, json.dumps(leaving.export_data(ben), default=str)]
        seen += [json.dumps(event.payload) for event in events_of(snapshots.snapshot(code).id)]
        return {f"{rank}{part}" for rank in range(9) for part in "qa" if f"Zorglub{rank}{part}" in "".join(seen)}

    assert known("", "/projector") == set()
    support.next_prompt(code, time)
    assert known("", "/projector") == {"0q"}
    support.wait_for_wake(code, time)
    moves.resign(code, awa)
    assert known("", "/summary", "/replay") == {"0q", "0a"}


def test_a_link_lets_anyone_read_and_copy_until_it_is_revoked(secret, author, ben):
    link, reader = link_of(secret), browser_of(ben)
    assert Client().get(link).url.startswith("/guest")
    assert "Xylophage" in reader.get(link, follow=True).text
    assert "Xylophage" in reader.get(f"/packs/{secret.pk}/questions/{secret.questions[0].pk}").text
    for action in ("questions/new", f"questions/{secret.questions[0].pk}/remove", "delete", "sharing/close", "import"):
        assert reader.post(f"/packs/{secret.pk}/{action}").status_code == 403
    reader.post(f"/packs/{secret.pk}/copy")

    author.post(f"/packs/{secret.pk}/sharing/close")
    assert link_of(secret) != link
    assert [reader.get(address).status_code for address in (link, f"/packs/{secret.pk}")] == [404, 404]
    assert texts_of(ben.packs.get()) == texts_of(secret)


def test_a_co_author_is_found_told_and_removed(secret, author, ben):
    add = f"/packs/{secret.pk}/sharing/{ben.pk}/add"
    assert add in author.get(f"/packs/{secret.pk}/sharing", {"q": "ben"}).text
    author.post(add)
    assert [card.url for card in cards_of(ben)] == [secret.get_absolute_url()]
    assert browser_of(ben).get(f"/packs/{secret.pk}/questions/new").status_code == 200
    assert browser_of(ben).post(f"/packs/{secret.pk}/delete").status_code == 403
    author.post(f"/packs/{secret.pk}/sharing/{ben.pk}/remove")
    assert (cards_of(ben), browser_of(ben).get(f"/packs/{secret.pk}").status_code) == ([], 404)


def test_naming_a_co_author_does_not_cross_a_block(secret, awa, ben):
    friends.block(ben, awa)
    sharing.add_co_author(secret, ben)
    assert cards_of(ben) == []
    assert "Finale" not in browser_of(ben).get("/packs").text + browser_of(ben).get("/quiz/duel").text


@pytest.mark.usefixtures("no_outage")
def test_an_administrator_opens_a_reported_pack_and_that_is_logged(awa, ben, boss):
    pack = make_pack(awa, 5)
    code = support.started("duel", awa, ben, pack=pack.pk)
    moves.resign(code, ben)
    assert f"/r/{code}/report-quiz" in browser_of(ben).get(f"/r/{code}").text
    for reason in ("Injures", "Injures graves"):
        browser_of(ben).post(f"/r/{code}/report-quiz", {"reason": reason})
    report, admin = PackReport.objects.get(reason="Injures graves"), browser_of(boss)
    address = f"/admin/packs/packreport/{report.pk}/open/"
    assert address in admin.get(cards_of(boss)[0].url).text
    assert browser_of(make_editor()).get(address).status_code == 403

    assert "Question 5 ?" in admin.get(address).text
    assert list(LogEntry.objects.values_list("user", "change_message")) == [(boss.pk, "Opened the quiz.")]

    admin.post("/admin/packs/packreport/", {"action": "dismiss", "_selected_action": report.pk})
    assert (admin.get(address).status_code, cards_of(boss)) == (409, [])


def test_an_administrator_deletes_a_reported_pack_and_its_owner_is_told(secret, awa, ben, boss):
    files.attach(secret.questions[0], samples.upload(samples.picture()), sender=awa, owner=awa)
    reader = browser_of(ben)
    reader.get(link_of(secret))
    reader.post(f"/packs/{secret.pk}/report", {"reason": "Injures"})
    chosen = {"action": "remove", "_selected_action": PackReport.objects.get().pk}
    browser_of(boss).post("/admin/packs/packreport/", chosen)
    assert not Question.with_packs.exists()
    assert not MediaFile.objects.exists()
    assert "Finale" in cards_of(awa)[0].text


def test_packs_are_in_the_download_and_go_with_the_account(secret, awa, ben):
    theirs = make_pack(ben, 2)
    sharing.add_co_author(theirs, awa)
    data = leaving.export_data(awa)["packs"]
    assert (data["owned"][0]["questions"][0]["answer"], data["co_written"][0]["id"]) == ("Xylophage", theirs.pk)
    leaving.delete_account(awa)
    assert (list(Pack.objects.all()), Question.with_packs.count(), theirs.co_authors.count()) == ([theirs], 2, 0)


def test_a_receiver_can_forbid_every_change(secret, author, ben):
    def forbid(**kwargs):
        raise Refused("Sealed.")

    question, before = f"questions/{secret.questions[0].pk}", store.read(secret.questions)
    typed = {"type": "STANDARD", "text": "Autre ?", "answer": "Oui", "rank": 1}
    pack_changing.connect(forbid)
    try:
        for action in (
            *(question + verb for verb in ("", "/move", "/duplicate", "/remove")),
            *("questions/new", "delete", "sharing/open", f"sharing/{ben.pk}/add"),
        ):
            assert "Sealed." in author.post(f"/packs/{secret.pk}/{action}", typed).text, action
    finally:
        pack_changing.disconnect(forbid)
    assert store.read(secret.questions) == before


@pytest.mark.usefixtures("no_outage")
@pytest.mark.parametrize("kind", ["batch", "category"])
def test_what_is_kept_out_says_it_is_public_and_becomes_a_private_pack(kind, awa):
    editor = make_editor()
    browser, batch = browser_of(editor), Batch.objects.create(name="Jour J", exclusive=kind == "batch")
    questions = support.add_questions(10, batch=batch)
    Upload.objects.create(author=editor, batch=batch, size=0, created_at=batch.created_at)
    kept = batch
    if kind == "category":
        kept = Category.objects.create(name="Jour J", slug="j", exclusive=True)
        kept.questions.set(questions)
    other = make_question()
    address = f"/admin/questions/{kind}/{kept.pk}/"
    page = browser.get(f"{address}change/").text
    assert "même un invité, peut choisir" in page
    assert f'action="{address}privatise"' in page

    code = support.started("marathon", awa, **{kind: getattr(kept, "slug", kept.pk)})
    assert code in browser.post(f"{address}privatise").text
    moves.resign(code, awa)
    assert browser.post(f"{address}privatise").url == editor.packs.get().get_absolute_url()

    assert texts_of(editor.packs.get()) == [question.text for question in questions]
    assert list(Question.objects.all()) == [other]
    assert not Upload.objects.exists()
    assert "Jour J" not in Client().get("/quiz/marathon").text


def test_a_co_author_whom_the_owner_blocks_is_one_no_more(awa, ben):
    own, theirs = make_pack(awa), make_pack(ben)
    sharing.add_co_author(own, ben)
    sharing.add_co_author(theirs, awa)
    friends.block(awa, ben)
    assert (list(own.co_authors.all()), list(theirs.co_authors.all())) == ([], [awa])
    with pytest.raises(Invalid, match="Vous avez bloqué"):
        sharing.add_co_author(own, ben)
