"""Fills an empty site with samples, through the functions that pages call."""

from itertools import combinations

from django.db import transaction

from demo import matches, quiz, season
from mindsoccer import clock
from mindsoccer.accounts.models import Badge, User
from mindsoccer.accounts.profile.badges import grant_badge
from mindsoccer.errors import Refused
from mindsoccer.live.models import Room
from tournaments.lifecycle import entries, organising
from tournaments.models import Tournament
from tournaments.people import game_accounts
from tournaments.scoring import results

COUNTRIES = ["BJ", "SN", "CI", "FR", "TG", "CM", "BE", "HT"]
FOOTBALL = "fc_mobile"
SCORES = [(2, 1), (0, 3), (4, 2), (1, 0), (3, 2)]


@transaction.atomic
def fill(*, duels: int = 12, word_games: int = 4) -> Tournament:
    """Returns the tournament that is under way."""
    _require_empty_site()
    players = [_sample(f"Exemple {number}", country) for number, country in enumerate(COUNTRIES, 1)]
    # Neighbours first, so that everyone has played before anyone has played three times.
    pairs = sorted(combinations(players, 2), key=lambda pair: players.index(pair[1]) - players.index(pair[0]))
    for one, other in pairs[:duels]:
        matches.play_duel(one, other)
    for one, other in pairs[::2][:word_games]:
        matches.play_words(one, other)
    quiz.write(players[0])
    organiser = _sample("Exemple (organisation)")
    grant_badge(organiser, Badge.Kind.VERIFIED)
    season.run_season(organiser, players, [_sample(f"Exemple (arbitre {number})") for number in (1, 2)])
    return _run_tournament(organiser, players)


def _require_empty_site() -> None:
    people = User.objects.filter(bot_level="").exclude(pk__in=User.objects.admins())
    if people.exists() or Room.objects.exists() or Tournament.objects.exists():
        raise Refused("This site already has players, games or tournaments. Use an empty data folder for samples.")


def _sample(name: str, country: str = "") -> User:
    """With no address and no password, nobody can log in as a sample, and it is sent no mail."""
    return User.objects.create_user("", None, name=name, country=country)


def _run_tournament(organiser: User, players: list[User]) -> Tournament:
    """Free of charge, so that no sample money enters the ledger."""
    tournament = organising.create(
        organiser,
        name="Tournoi d’exemple",
        description="Les joueurs et les scores de ce tournoi sont des exemples.",
        game_type=FOOTBALL,
        format="single_elimination",
        max_participants=len(players),
        start_date=clock.now(),
        entry_fee=0,
        prize_pool=0,
        prize_distribution={"1": 100},
    )
    for player in players:
        entries.register(tournament, player, game_accounts.add(player, FOOTBALL, player.name).pk)
    organising.start(tournament, organiser)
    for score in SCORES:
        results.enter_score(tournament.matches.to_play()[0], organiser, *score)
    return tournament
