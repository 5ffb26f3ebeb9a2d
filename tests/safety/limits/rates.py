"""One use of each `Limit`, by its name."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile

from games.questions.media import files
from games.questions.play import feedback
from mindsoccer.accounts.guarding import addresses, factors
from mindsoccer.accounts.privacy import leaving
from mindsoccer.accounts.profile import editing
from mindsoccer.live.people import challenges
from mindsoccer.live.quick import searching
from mindsoccer.social.conversations import chat, moderation
from mindsoccer.social.people import directory, friends
from tests.safety.limits import packs, teams
from tests.safety.limits.attempts import (
    ask,
    auth,
)
from tests.support import PASSWORD
from tests.tournaments import support as cups
from tournaments.entrants import by_name
from tournaments.lifecycle import entries
from tournaments.people import announcements, officials
from tournaments.scoring import evidence, player_reports
from tournaments.season import arranging
from wallet.payments import checkout, funding
from wallet.rewards import referrals
from wordgame.fivedays import entering
from wordgame.lexicon import curation
from wordgame.rooms import games


def wrong_code(code):
    def use(world):
        factors.draft(world.rival).save()
        factors.check(world.rival, code)

    return use


wrong_password = auth("login", email="awa@example.org", password="wrong")
USES = {
    **packs.USES,
    **teams.USES,
    "sign-up": auth("register", name="Awa", email="awa@example.org", password=PASSWORD),
    "guest": auth("guest", name="Awa"),
    "login": wrong_password,
    "password": wrong_password,
    "password-anywhere": wrong_password,
    "reset": auth("password-reset", email="awa@example.org"),
    "reset-mail": auth("password-reset", email="awa@example.org"),
    "confirmation": lambda w: editing.confirm_password(w.insider, "wrong"),
    "email-change": lambda w: editing.change_email(w.insider, email=w.insider.email, current_password=PASSWORD),
    "verification-mail": lambda w: addresses.send_link(w.insider, "http://testserver"),
    "app-code": wrong_code("abcdef"),
    "app-code-day": wrong_code("abcdef"),
    "recovery-code": wrong_code("aaaa-bbbb-cccc"),
    "photo": lambda w: editing.set_photo(w.insider, io.BytesIO(b"no picture")),
    "data-download": lambda w: leaving.export_data(w.people["stranger"]),
    "preview": lambda w: ask(w, w.path("previews/{token}.jpg")),
    "chat": lambda w: chat.post(w.values["key"], w.insider, "Salut"),
    "message-report": lambda w: moderation.report(w.insider, w.values["key"], w.values["message_id"]),
    "player-search": lambda w: directory.search(w.insider, "riv"),
    "friend-request": lambda w: friends.send_request(w.insider, w.people["stranger"]),
    "friend-request-to": lambda w: friends.send_request(w.insider, w.people["stranger"]),
    "invitation": lambda w: challenges.invite(w.lobby, w.insider, w.rival),
    "invitation-to": lambda w: challenges.invite(w.lobby, w.insider, w.rival),
    "new-room": lambda w: games.invite_by_link(w.insider),
    "room-act": lambda w: ask(w, f"/r/{w.lobby}/do/leave", {}, as_json=False),
    "quick-search": lambda w: searching.begin_search(w.insider, "wordgame", "classic"),
    "quick-renewal": lambda w: searching.renew_search(w.insider, w.values["search_id"]),
    "question-media": lambda w: files.receive(io.BytesIO(b"no picture"), sender=w.insider, owner=w.insider),
    "question-reports": lambda w: feedback.report(w.insider, w.questions[1].pk, kind="mistake"),
    "word-move": lambda w: ask(w, f"/api/wordgame/games/{w.words}/moves", {"type": "PASS", "promptId": 1}),
    "word-look-up": lambda w: ask(w, "/api/wordgame/words", start="ja"),
    "word-proposal": lambda w: curation.propose(w.insider, "wesh"),
    "five-day-invitations": lambda w: entering.invite(w.insider, w.values["tournament_id"], [w.rival]),
    "referral": lambda w: referrals.redeem(w.insider, "nobody"),
    "funding": lambda w: funding.ask(w.insider, "top_up", 200, "MoMo 2"),
    "checkout": lambda w: checkout.start(w.insider, 200, "http://testserver"),
    "statement": lambda w: ask(w, "/wallet/statement.csv"),
    "new-tournament": lambda w: cups.make_tournament(w.people["organiser"], draft=True),
    "tournament-entry": lambda w: entries.register(w.open_cup, w.insider),
    "entries-by-name": lambda w: by_name.add(w.free_cup, w.people["organiser"], ["Les Lions"]),
    "calendar-change": lambda w: arranging.arrange_match(w.match, w.people["organiser"], venue="Hall"),
    "official-lookup": lambda w: officials.look_up(w.people["organiser"], w.rival.email, "person"),
    "announcement": lambda w: announcements.announce(w.cup, w.people["organiser"], "Bienvenue"),
    "tournament-picture": lambda w: ask(w, f"/tournaments/{w.open_cup.pk}/bracket.png"),
    "evidence": lambda w: evidence.upload(w.match, w.insider, SimpleUploadedFile("a.png", b"no picture"), "result"),
    "score-report": lambda w: player_reports.report_score(w.match, w.insider, 1, 0),
}
