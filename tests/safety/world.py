"""One of everything that an address can name, and the people who ask for it."""

import os
import re
from contextlib import contextmanager
from pathlib import PurePath

from django.contrib import admin
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from django.utils.http import urlsafe_base64_encode

from games.packs import importing, reporting
from games.questions.exchange import uploads
from games.questions.media import addresses, files
from games.questions.models import Batch, Category, Theme
from games.questions.play import feedback
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from games.selfpaced.daily.selection import todays_quiz
from games.selfpaced.links import homework
from games.tribune.rooms import hosting
from games.tribune.rooms.answering import AnswerBox, Sent
from games.tribune.rooms.opening import open_tribune
from games.tribune.rooms.scene import read_scene
from mindsoccer.accounts.guarding.addresses import link_path
from mindsoccer.accounts.models import SitePage
from mindsoccer.accounts.profile import editing
from mindsoccer.live.models import Room
from mindsoccer.live.people import challenges
from mindsoccer.live.quick import searching
from mindsoccer.live.rooms import lobby, moves
from mindsoccer.sharing import previews
from mindsoccer.social.conversations import chat, direct
from mindsoccer.teams import identity
from mindsoccer.teams.people import pupils
from tests.games import support
from tests.games.packs.support import link_of, make_pack
from tests.games.questions.media import samples
from tests.games.questions.support import make_editor, make_themes
from tests.games.selfpaced.support import Sitting, stock
from tests.mindsoccer.social.support import befriend
from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of, make_user
from tests.tournaments import support as cups
from tests.wordgame.support import Table
from tournaments.entrants import by_name
from tournaments.models import Feed
from tournaments.scoring import disputes, evidence
from wallet import ledger
from wallet.models import Transfer
from wallet.payments import funding
from wallet.rewards import referrals
from wordgame.fivedays import entering

# Multiplies the number of examples of every fuzzing test.
DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def routes(patterns=None, prefix=""):
    """Each route as `wallet/requests/{funding_id}`, with its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + PARAMETER.sub(lambda found: f"{{{found[1] or found[2]}}}", str(pattern.pattern)).strip("^$")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


def methods_of(view):
    """A page does not declare its methods, and answers 405 to the wrong one."""
    if not hasattr(view, "cls"):
        return ["GET", "POST"]
    return [method for method in ("GET", "POST", "PUT", "PATCH", "DELETE") if hasattr(view.cls, method.lower())]


class World:
    """The insider, who is an administrator too, plays the rival everywhere. The organiser runs their tournament."""

    def __init__(self, traveller):
        self.insider, self.rival = insider, rival = cups.make_player("Insider", 5000), cups.make_player("Rival")
        self.people = {
            "guest": make_user("Guest", is_guest=True),
            "stranger": make_user("Stranger"),
            "editor": make_editor(),
            "organiser": cups.make_organiser(),
            "insider": insider,
            "rival": rival,
        }
        insider.make_admin()
        befriend(insider, rival)
        editing.set_photo(insider, cups.picture())
        self.cookies = {role: browser_of(user).cookies for role, user in self.people.items()}
        self.values = {"user_id": rival.pk, "name": PurePath(insider.photo.name).stem, "app_label": "questions"}
        self.values_under = {"previews/": {"token": previews.token_of(previews.Preview("Duel"))}}
        self._add_rooms(traveller)
        self._add_media()
        self._add_a_team()
        self._add_tournaments()
        self._add_a_pack()
        self._add_a_tribune()
        self._add_self_paced(traveller)
        self._add_the_rest()
        self._client = Client()

    def client(self, role):
        self._client.cookies.clear()
        self._client.cookies.load({name: cookie.value for name, cookie in self.cookies.get(role, {}).items()})
        return self._client

    def values_for(self, route):
        values = dict(self.values)
        for prefix, own in self.values_under.items():
            values |= own if route.startswith(prefix) else {}
        return values

    def path(self, route):
        return "/" + route.format_map(self.values_for(route)) + "?format=json" * (route == "api/schema")

    def _add_rooms(self, traveller):
        insider, rival = self.insider, self.rival
        make_themes()
        self.questions = support.add_questions(30)
        Theme.objects.get(slug="langues").questions.add(*self.questions)
        over = support.started("marathon", insider)
        support.answer(over, insider, traveller, "Faux")
        moves.resign(over, insider)
        self.lobby = create_game(insider, VARIANTS["duel"], {}).code
        invited = create_game(rival, VARIANTS["duel"], {}).code
        challenges.invite(invited, rival, insider)
        self.marathon = support.started("marathon", insider)
        support.next_prompt(self.marathon, traveller)
        self.words = Table.between(insider, rival).code
        search = searching.begin_search(insider, "wordgame", "classic")
        self.values |= {"code": self.lobby, "number": 1, "search_id": search.pk, "kind": "wordgame"}
        self.values |= {"variant": "classic", "slug": "duel", "verb": "start"}
        self.values_under |= {
            tuple(f"r/{{code}}/{page}" for page in ("summary", "replay", "questions", "rematch")): {"code": over},
            "api/games/{code}/rematch": {"code": over},
            "r/{code}/invitation": {"code": invited},
            "api/wordgame/games": {"code": self.words},
            "players/": {"verb": "block"},
            "words/tournaments": {"verb": "leave"},
        }

    def _add_media(self):
        file = files.keep(samples.picture(), self.insider)
        addresses.hold(Room.objects.get(code=self.marathon), [{"media": {"file": file.name}}])
        self.values_under["media/"] = {
            "token": PurePath(addresses.room_url(self.marathon, file.name)).name,
            "signature": addresses.author_signature(self.insider, file.name),
            "name": file.name,
        }

    def _add_a_team(self):
        insider = self.insider
        self.team = team = make_team(insider, [self.rival], "Les Étoiles")
        (self.pupil,) = pupils.add_pupils(team.pk, insider, ["Inès K."])
        identity.set_crest(team.pk, insider, cups.picture())
        team.refresh_from_db()
        name, extension = PurePath(team.crest.name).name.split(".")
        self.values |= {"team_id": team.pk, "invite": team.invite, "extension": extension}
        self.values_under |= {
            "crests/": {"name": name},
            "teams/": {"verb": "renew-link"},
            "api/teams/{team_id}/players": {"user_id": self.pupil.user_id},
        }

    def _add_tournaments(self):
        insider, organiser = self.insider, self.people["organiser"]
        self.cup = cups.make_tournament(organiser, 2, prize_distribution={"1": 100}, player_reports=True)
        cups.begin(self.cup, cups.enter(self.cup, insider, self.rival))
        self.open_cup = cups.make_tournament(organiser)
        self.private_cup = cups.make_tournament(organiser, visibility="private")
        self.free_cup = cups.make_tournament(
            organiser, 256, entry_fee=0, prize_pool=0, team_size=2, check_in_minutes=30
        )
        self.values_under["claim/"] = {"key": by_name.add(self.free_cup, organiser, ["Les Aigles"])[0].claim_key}
        self.values_under["calendars/"] = {"secret": Feed.objects.create(user=insider).secret}
        self.match = self.cup.matches.get()
        self.values |= {
            "ref": self.cup.pk,
            "match_id": self.match.pk,
            "account_id": cups.account_of(insider),
            "path": evidence.upload(self.match, insider, cups.picture(), "result").file.name,
            "dispute_id": disputes.open_dispute(self.match, insider, "He never came.").pk,
            "tournament_id": entering.create(insider, "easy").pk,
            "step": "edit",
        }

    def _add_a_pack(self):
        self.pack = pack = make_pack(self.insider, 10)
        sheet = SimpleUploadedFile("quiz.csv", b"question,answer\nCapitale du Mali ?,\nEt du Togo ?,Lome\n")
        self.pack_upload = upload = importing.receive(self.insider, pack, sheet)
        played = support.started("marathon", self.insider, pack=pack.pk)
        moves.resign(played, self.insider)
        reporting.report_pack(self.rival, pack, "<script>alert(1)</script>")
        link_of(pack)
        self.values |= {"pack_id": pack.pk, "question_id": pack.questions[0].pk, "link": pack.link}
        self.values_under |= {
            "packs/": {"upload_id": upload.pk, "row_id": upload.rows.first().pk},
            "r/{code}/report-quiz": {"code": played},
        }

    def _add_a_tribune(self):
        """Its first question has closed."""
        self.tribune = code = open_tribune(self.insider, {"pack": self.pack.pk, "paced": "host", "tables": True}).code
        lobby.join(code, self.rival)
        lobby.start(code, self.insider)
        hosting.act(code, self.insider, {"action": "next"})
        asked = read_scene(code).round
        AnswerBox(code).store([Sent(asked.pk, self.rival.pk, "<script>alert(1)</script>", asked.opened_at)])
        own = ("r/{code}/tribune", "r/{code}/report", "api/games/{code}/report")
        self.values_under = {own: {"code": code}, **self.values_under}
        played = open_tribune(self.rival, {"pack": make_pack(self.rival).pk}).code
        lobby.join(played, self.insider)
        self.values_under["r/{code}/tribune/mine"] = {"code": played}

    def _add_self_paced(self, traveller):
        """The rival has handed in the insider's homework."""
        stock(10, language="FR")
        self.homework = homework.create(self.insider, self.pack.pk)
        sitting = Sitting.at(self.homework, self.rival, traveller)
        sitting.answer(False)
        moves.resign(sitting.code, self.rival)
        self.values_under[("q/", "api/self-paced/")] = {"key": self.homework.key}
        self.values_under["daily/"] = {"key": todays_quiz("FR").key}

    def _add_the_rest(self):
        insider, key = self.insider, direct.key_for(self.insider.pk, self.rival.pk)
        message = chat.post(key, self.rival, "<script>alert(1)</script>")
        sheet = SimpleUploadedFile("quiz.csv", b"question,answer\nCapitale du Mali ?,\n")
        upload = uploads.receive(self.people["editor"], sheet)
        uploads.advance(upload.pk)
        report = feedback.report(insider, self.questions[0].pk, kind="mistake", comment="Non")
        self.values |= {
            "key": key,
            "message_id": message.pk,
            "before": message.pk + 1,
            "funding_id": funding.ask(insider, "top_up", 100, "MoMo 1").pk,
            "transfer_id": Transfer.objects.filter(entries__account=ledger.account_of(insider)).first().pk,
            "uid": urlsafe_base64_encode(str(self.rival.pk).encode()),
            "token": default_token_generator.make_token(self.rival),
            "format_name": "csv",
            "row_id": upload.rows.first().pk,
            "content_type_id": 0,
            "object_id": 0,
            "url": "nothing",
        }
        self.values_under |= {
            "verify/": {"token": PurePath(link_path(self.rival)).name},
            "invite/": {"code": referrals.code_of(insider)},
            "admin/questions/upload": {"pk": upload.pk},
            "admin/questions/report": {"pk": report.pk},
            "admin/questions/category": {"pk": Category.objects.create(name="Club", slug="club").pk},
            "admin/questions/batch": {"pk": Batch.objects.create(name="Lot").pk},
        }
        SitePage.objects.create(kind="privacy", text="# Données\n<script>alert(1)</script>")
        self._name_admin_rows()

    def _name_admin_rows(self):
        for model in admin.site._registry:
            if row := model._default_manager.order_by("pk").first():
                self.values_under[f"admin/{model._meta.app_label}/{model._meta.model_name}/"] = {"object_id": row.pk}
