"""Each kind of link, fetched as a messaging app does: with no cookie, and following redirections."""

from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from games.tribune.rooms.opening import open_tribune
from mindsoccer.live.models import Result
from mindsoccer.live.rooms import snapshots
from tests.games import support as quiz
from tests.games.tribune.conftest import Hall
from tests.mindsoccer.sharing.support import crawl
from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of


def test_an_invitation_names_the_game_and_its_code(awa):
    quiz.add_questions()
    duel, tribune, team = create_game(awa, VARIANTS["duel"], {}), open_tribune(awa, {}), make_team(awa)
    assert crawl(f"/join?code={duel.code}")[1::2] == ("Duel", duel.code)
    assert crawl(f"/r/{tribune.code}/tribune/join")[1::2] == ("Tribune", tribune.code)
    assert crawl(f"/teams/join/{team.invite}").title == "Les Lions"
    for page, link in [
        (f"/r/{duel.code}", f"/r/{duel.code}"),
        (f"/r/{tribune.code}", f"/r/{tribune.code}"),
        (f"/teams/{team.pk}/manage", f"/teams/join/{team.invite}"),
    ]:
        assert f'data-share="http://testserver{link}"' in browser_of(awa).get(page).text


def test_a_game_shows_no_question_and_its_result_shows_the_score(awa, time, no_outage):
    quiz.add_questions()
    code = quiz.started("marathon", awa)
    quiz.next_prompt(code, time)
    assert crawl(f"/r/{code}") == ("Awa", "Marathon", "En cours", "")
    assert "data-share" not in browser_of(awa).get(f"/r/{code}").text
    quiz.answer(code, awa, time)
    while not snapshots.snapshot(code).is_over:
        quiz.wait_for_wake(code, time)
    score = Result.objects.get().score
    assert score > 0
    assert crawl(f"/r/{code}") == ("Awa", "Marathon", "Ferez-vous mieux\u00a0?", str(score))
    assert f'data-text="Marathon · Awa · {score} · ' in browser_of(awa).get(f"/r/{code}").text


def test_a_finished_tribune_no_longer_invites(awa, time, no_outage):
    hall = Hall(awa, time).start()
    hall.act("end")
    assert crawl(f"/r/{hall.code}")[1:] == ("Tribune", "Ouvrez le lien pour voir le résultat.", "")
    assert f'data-share="http://testserver/r/{hall.code}"' in browser_of(awa).get(f"/r/{hall.code}").text
