import random
from collections import Counter

import pytest

from demo import season
from demo.filling import fill
from games.packs.models import Pack
from games.packs.writing import records_of
from games.questions.content import rules
from games.questions.models import Theme
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.models import Room
from mindsoccer.social.models import Mail
from tests.games.questions.support import make_themes
from tests.games.support import add_questions
from tests.support import make_admin, make_user
from wallet.models import Account, Currency
from wordgame.rooms import games

pytestmark = pytest.mark.usefixtures("short_lexicon")


def test_samples_are_marked_cannot_log_in_and_show_on_the_site(client, django_capture_on_commit_callbacks):
    random.seed(1)
    admin = make_admin()
    make_themes()
    Theme.objects.get(slug="langues").questions.add(*add_questions(30))
    assert "Exemple" not in client.get("/").text
    with django_capture_on_commit_callbacks(execute=True):
        tournament = fill(duels=1, word_games=1)

    samples = User.objects.exclude(pk=admin.pk)
    assert {(user.name[:7], user.email, user.has_usable_password()) for user in samples} == {("Exemple", None, False)}
    played = Room.objects.filter(key__startswith="sample:")
    ended = played.order_by("kind").values_list("kind", "status", "ending")
    assert list(ended) == [("quiz", "finished", "played"), ("wordgame", "finished", "played")]
    tournament.refresh_from_db()
    assert (tournament.status, tournament.matches.to_play().count()) == ("in_progress", 1)
    assert "Exemple 1" in client.get("/leaderboard").text
    home = client.get("/").text
    for sample in (*played, tournament):
        assert f'href="{sample.get_absolute_url()}"' in home
        assert "Exemple 1" in client.get(sample.get_absolute_url()).text
    league = season.find()
    assert f'href="/tournaments/{league.pk}/calendar"' in home
    assert Counter(league.matches.values_list("outcome", flat=True)) == {"played": 2, "": 10}
    calendar = client.get(f"/tournaments/{league.pk}/calendar").text
    assert (calendar.count("Lycée Exemple A</span>"), calendar.count("Exemple (arbitre")) == (6, 12)
    pack = Pack.objects.exclude(link="").get()
    assert f'href="/packs/link/{pack.link}"' in home
    assert {question.media.kind for question in pack.questions if question.media} == {"picture", "sound"}
    assert [fault for record in records_of(pack) for fault in rules.faults(record)] == []
    assert not Mail.objects.exists()
    assert not Account.objects.filter(currency=Currency.MLM).exclude(balance=0).exists()


@pytest.mark.parametrize(
    "use", [make_user, lambda: make_user(is_guest=True), lambda: games.invite_by_link(make_admin())]
)
def test_a_site_in_use_is_left_alone(use):
    use()
    with pytest.raises(Refused, match="already has players"):
        fill()
    assert User.objects.count() == 1
