"""An account with something of every kind waiting, on a site where much is going on."""

from datetime import timedelta

from games.questions.models import Question
from games.selfpaced.models import Memory
from games.tribune.rooms.opening import open_tribune
from mindsoccer import clock
from mindsoccer.days import site_today
from mindsoccer.live.rooms import lobby, opening
from tests.games.packs.support import make_pack
from tests.mindsoccer.teams.support import make_team
from tests.support import make_user
from tests.tournaments import support as cups
from wordgame.rooms import games

LONG = "Marie-Ève Tchibozo-Agbodjan de Souza"
CUP = "Championnat des lycées et collèges du Littoral et de l’Atlantique"
FREE = {"entry_fee": 0, "prize_pool": 0}


def make_busy(user):
    """Returns the tournaments in which they play, referee and must check in."""
    organiser, rivals = cups.make_organiser(), [make_user(f"{LONG} {n}") for n in range(4)]
    played, refereed = (cups.make_tournament(organiser, 2, name=CUP, **FREE) for _ in range(2))
    cups.begin(played, cups.enter(played, user, rivals[0]))
    cups.begin(refereed, cups.enter(refereed, *rivals[:2]))
    refereed.matches.update(referee=user)
    soon = clock.now() + timedelta(minutes=10)
    checking_in = cups.make_tournament(organiser, name=CUP, start_date=soon, check_in_minutes=30, **FREE)
    cups.enter(checking_in, user)
    checking_in.registrations.update(checked_in_at=None)
    make_team(user)
    missed = Question.objects.create(text="Capitale du Togo ?", answer="Lomé", status="published")
    Memory.objects.create(user=user, question=missed, right=False, answered_at=clock.now(), due_on=site_today())
    lobby.join(open_tribune(rivals[0], {"pack": make_pack(rivals[0]).pk}).code, user)
    for rival in rivals:
        opening.create_room(rival, "quiz", "randonnee_lexicale", {}, public=True)
        games.play_bot(user, "easy")
    return played, refereed, checking_in
