import io
from datetime import timedelta

from django.core import mail as outgoing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import TestCase
from PIL import Image

from mindsoccer import clock
from mindsoccer.accounts.profile.badges import grant_badge
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import presence
from mindsoccer.live.runtime import sweeper
from mindsoccer.social.notifications import inbox, mail
from tests.support import make_user
from tests.wallet.support import fund
from tournaments import tasks
from tournaments.lifecycle import entries, organising
from tournaments.money import escrow
from tournaments.people import game_accounts
from tournaments.scoring import results
from wallet import ledger
from wallet.books import audit

FEE = 500
PODIUM = {"1": 50, "2": 30, "3": 20}
HOUR = timedelta(hours=1)


def make_organiser(badge="verified", cents=10_000, name="Olga"):
    organiser = make_user(name, language="en")
    grant_badge(organiser, badge)
    fund(organiser, cents)
    return organiser


def make_player(name="Player", cents=FEE, **fields):
    player = make_user(name, **{"language": "en", "adult_confirmed_at": clock.now(), **fields})
    fund(player, cents)
    return player


def make_tournament(organiser, size=4, **terms):
    usual = {"name": "Cup", "game_type": "fc_mobile", "format": "single_elimination", "start_date": clock.now()}
    money = {"entry_fee": FEE, "prize_pool": FEE * size, "prize_distribution": PODIUM}
    return organising.create(organiser, max_participants=size, **{**usual, **money, **terms})


def account_of(player, game="fc_mobile"):
    return game_accounts.add(player, game, f"gamer{player.pk}").pk


def enter(tournament, *players):
    for player in players:
        entries.register(tournament, player, account_of(player))
    tournament.refresh_from_db()
    return players


def fill(tournament, count=None):
    return enter(tournament, *(make_player(f"P{n}") for n in range(1, (count or tournament.max_participants) + 1)))


def begin(tournament, players):
    """Seeds them in the order given."""
    organising.set_seeds(tournament, tournament.organizer, {each.pk: n for n, each in enumerate(players, 1)})
    return organising.start(tournament, tournament.organizer)


def started(organiser, size=4, **terms):
    tournament = make_tournament(organiser, size, **terms)
    players = fill(tournament)
    return begin(tournament, players), players


def play_out(tournament, scorer=None, score=(1, 0)):
    """The first-named player wins each match."""
    while match := tournament.matches.to_play().first():
        results.enter_score(match, scorer or tournament.organizer, *score)
    tournament.refresh_from_db()


def run_jobs():
    tasks.auto_start_tournaments()
    tasks.check_full_tournaments()
    tasks.settle_tournaments()
    tasks.keep_calendars()


def status_of(tournament):
    tournament.refresh_from_db()
    return tournament.status


def wallets(*users):
    return [ledger.balances(user).available for user in users]


def assert_settled(tournament):
    assert escrow.held(tournament) == 0
    assert list(audit.faults()) == []


def letters(user=None):
    mail.deliver_due()
    return [each for each in outgoing.outbox if user is None or each.to == [user.email]]


def picture(format_="PNG", name="score.png", **options):
    data = io.BytesIO()
    Image.new("RGB", (40, 20), "green").save(data, format_, **options)
    return SimpleUploadedFile(name, data.getvalue())


def told(user):
    """The texts in their inbox, oldest first."""
    cards = (inbox.card_of(user, entry) for entry in inbox.entries_of(user).reverse())
    return [card.text for card in cards if card]


def wait(time_machine, span):
    """Lets time pass as a running site does: each room wakes at its own deadline, and the jobs run."""
    end = clock.now() + span
    while room := Room.objects.filter(status__in=["lobby", "playing"], wake_at__lte=end).order_by("wake_at").first():
        time_machine.move_to(max(room.wake_at, clock.now()) + clock.MILLISECOND)
        with committing():
            sweeper.wake(room.code)
    time_machine.move_to(max(end, clock.now()))
    run_jobs()


def committing():
    return TestCase.captureOnCommitCallbacks(execute=True)


def come(match, *players):
    with committing():
        for player in players:
            presence.arrive(match.room.code, player.pk, f"here:{player.pk}")
