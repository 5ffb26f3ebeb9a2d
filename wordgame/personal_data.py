"""The word game's part in the download of a player's data, and in the deletion of their account."""

from typing import Any

from mindsoccer.accounts.models import User
from wordgame.fivedays import entering
from wordgame.models import Entry, Performance, Word


def export(user: User) -> dict[str, Any]:
    figures = ["room__code", "words", "word_points", "best_word", "best_word_points"]
    return {
        "games": list(Performance.objects.filter(user=user).values(*figures)),
        "proposed_words": list(Word.objects.filter(proposers=user).values("text", "status")),
        "five_day_tournaments": list(Entry.objects.filter(user=user).values("tournament", "joined", "coins")),
    }


def erase(user: User) -> None:
    for entry in entering.entries_of(user).filter(tournament__started_at=None):
        entering.leave(user, entry.tournament_id)
