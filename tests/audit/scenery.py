"""Runs inside the server: fills it, and says where every route leads."""

from django.conf import settings

from demo import matches, season
from games.questions.models import Question
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from games.selfpaced.links import challenges as by_link
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from mindsoccer.live.people import challenges
from mindsoccer.live.rooms import moves
from mindsoccer.social.conversations import chat, moderation
from mindsoccer.social.people import friends
from tests.games.selfpaced.support import Sitting, play_daily
from tests.safety.test_routes import CLASSES, entry_for
from tests.safety.world import World, routes
from tests.support import make_user
from tests.tournaments import support as cups
from tournaments.admin.season import SEASON_STEPS
from tournaments.admin.tournaments import STEPS
from tournaments.lifecycle import entries
from tournaments.people import badges
from tournaments.season import arranging
from wallet import ledger
from wallet.models import Instructions
from wordgame.fivedays import days, entering
from wordgame.lexicon import curation, word_files
from wordgame.rooms import games

DESK = "/admin/tournaments/tournament"


class Scenery(World):
    """The route walk's world, on the bundled bank, with a row in every table that the admin shows."""

    def __init__(self):
        self.others = []
        super().__init__(traveller=None)
        User.objects.update(language=settings.LANGUAGE_CODE)

    def visits(self):
        """Each route as the insider, who has a part in everything, and as a visitor if it lets one in."""
        for route, view in dict(reversed(list(routes()))).items():
            if hasattr(view, "cls") and route != "api/docs":
                continue
            for role in ["insider", *{"visitor"} & CLASSES[entry_for(route)]]:
                yield {"route": f"/{route}", "role": role, "path": self.path(route)}

    def sessions(self):
        name = settings.SESSION_COOKIE_NAME
        return {role: {"name": name, "value": cookies[name].value} for role, cookies in self.cookies.items()}

    def _also(self, role, *paths):
        """The same routes, where another person or another state shows something else."""
        self.others += [{"role": role, "path": path} for path in paths]

    def _add_rooms(self, traveller):
        insider, rival = self.insider, self.rival
        self.questions = Question.objects.all()[:1]
        matches.play_duel(insider, rival)
        # The world hangs its picture on `marathon`, and any quiz will do.
        duel = self.marathon = Room.objects.latest("pk").code
        matches.play_words(insider, rival)
        words = Room.objects.latest("pk").code
        lobby = create_game(insider, VARIANTS["short_match"], {}, public=True).code
        invited = create_game(rival, VARIANTS["duel"], {}).code
        challenges.invite(invited, rival, insider)
        self.values |= {"code": lobby, "number": 1, "search_id": 1, "kind": "quiz", "variant": "duel"}
        self.values |= {"slug": "duel", "verb": "start"}
        self.values_under |= {("r/{code}/summary", "r/{code}/replay"): {"code": duel}}
        self._also("insider", f"/r/{duel}", f"/r/{words}", games.invite_by_link(insider).get_absolute_url())
        self._also("insider", "/quiz/custom_match", "/quiz/cime", "/quick/wordgame/classic", "/join?code=NOPE")
        self._also("insider", "/leaderboard?kind=wordgame", f"/players/{insider.pk}", "/friends?q=ra", "/nowhere")
        self._also("guest", "/", "/account", "/friends", "/signup", "/inbox")

    def _add_tournaments(self):
        super()._add_tournaments()
        insider, organiser = self.insider, self.people["organiser"]
        cups.enter(self.open_cup, cups.make_player("Adjoa"), cups.make_player("Bio"))
        draft = cups.make_tournament(organiser, draft=True)
        league, _ = cups.started(organiser, format="round_robin")
        cups.play_out(league)
        bracket, _ = cups.started(organiser, 8, format="double_elimination")
        own = cups.make_tournament(organiser, 2, game_type="wordgame", prize_distribution={"1": 100})
        for player in (insider, cups.make_player("Chantal")):
            entries.register(own, player)
        own_match = cups.organising.start(own, organiser).matches.get()
        self.values_under["tournaments/{ref}/register"] = {"ref": self.open_cup.pk}
        for cup in (self.open_cup, league):
            self._also("stranger", cup.get_absolute_url())
        self._also("stranger", f"/tournaments/{league.pk}/standings", f"/tournaments/{bracket.pk}/bracket")
        self._also("stranger", "/tournaments/organise", "/tournaments/mine", "/game-accounts", "/wallet", "/inbox")
        self._also("insider", own_match.get_absolute_url(), own_match.room.get_absolute_url())
        shown_on = {"publish": draft, "disqualify": self.cup}
        steps = [f"{DESK}/{shown_on.get(step, self.open_cup).pk}/{step}/" for step in STEPS if step != "export"]
        self._also("organiser", "/admin/", f"{DESK}/{self.open_cup.pk}/change/", *steps)
        named = self.free_cup.registrations.get()
        free_desk = f"{DESK}/{self.free_cup.pk}"
        self._also("organiser", f"{free_desk}/entrants/", f"{free_desk}/replace/?entrant={named.user_id}")
        self._also("editor", "/admin/")
        self._add_season()

        five_days = entering.join_random(insider)
        moves.resign(days.play_today(insider, five_days.pk).code, insider)
        self._also("insider", five_days.get_absolute_url())

    def _add_a_tribune(self):
        super()._add_a_tribune()
        room = f"/r/{self.tribune}"
        views = ("by=question", "by=table", f"player={self.rival.pk}")
        self._also("insider", room, *(f"{room}/report?{view}" for view in views))
        self._also("rival", room, f"{room}/tribune/mine")
        self._also("stranger", room)

    def _add_self_paced(self, traveller):
        super()._add_self_paced(traveller)
        challenge = by_link.create(self.insider, "FR")
        for user in (self.insider, self.rival):
            Sitting.at(challenge, user, traveller).finish(misses=[1])
        played = play_daily(self.rival, traveller, misses=[1], language="FR")
        lists = (challenge.get_absolute_url(), self.homework.get_absolute_url())
        self._also("rival", *lists, "/daily", "/revision", f"/r/{played.code}", self.rival.get_absolute_url())
        self._also("visitor", challenge.get_absolute_url())

    def _add_season(self):
        organiser, referee = self.people["organiser"], self.people["stranger"]
        league = season.run_season(organiser, [cups.make_player(f"Élève {number}") for number in range(8)], [referee])
        match = league.matches.to_play().first()
        arranging.arrange_match(match, organiser, starts_at=clock.now() + cups.HOUR, ask_captains=True)
        self._also("stranger", "/matches/mine", f"/tournaments/{league.pk}/calendar", match.get_absolute_url())
        steps = [f"{step}/" for step in SEASON_STEPS] + ["round/?round=2", f"round/?match={match.pk}"]
        self._also("organiser", league.get_absolute_url(), *(f"{DESK}/{league.pk}/{step}" for step in steps))

    def _add_the_rest(self):
        insider, stranger = self.insider, self.people["stranger"]
        friends.block(insider, blocked := make_user("Dossou"))
        friends.send_request(make_user("Ella"), insider)
        moderation.sanction(insider, blocked, "mute", "Insultes")
        badges.apply(make_user("Fifamè"), "Je dirige le club de mon lycée.")
        curation.propose(stranger, "wesh")
        curation.load_list("Club", word_files.read_words(b"zem\nzemidjan\n"), replaces=False)
        Instructions.objects.create(direction="top_up", text="Payez au guichet du club.")
        super()._add_the_rest()
        moderation.report(insider, self.values["key"], self.values["message_id"])
        chat.post(self.values["key"], insider, "Bien joué !")
        self._name_admin_rows()
        self.values_under["admin/wallet/account/"] = {"object_id": ledger.account_of(insider).pk}


def build():
    scenery = Scenery()
    return {"visits": list(scenery.visits()), "others": scenery.others, "sessions": scenery.sessions()}
