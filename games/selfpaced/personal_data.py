"""What a person leaves in self-paced quizzes: their tries, what they made, and what they have to revise."""

from typing import Any

from django.db.models import F
from django.utils.translation import ngettext

from games.selfpaced.daily.streaks import streak_of
from games.selfpaced.links import homework
from games.selfpaced.models import QuestionList
from mindsoccer.accounts.models import User


def export(user: User) -> dict[str, Any]:
    """It holds no question and no expected answer, since others may have them still to play."""
    of_the_list = {name: F(f"question_list__{name}") for name in ("use", "day", "name")}
    played = user.self_paced_attempts.order_by("pk").values("finished_at", "score", "answers", **of_the_list)
    made = user.question_lists.order_by("pk").values("use", "key", "name", "created_at", "closes_at")
    memories = user.memories.order_by("pk").values("question", "right", "answered_at", "due_on")
    return {"streak": streak_of(user.pk).length, "played": list(played), "made": list(made), "revision": list(memories)}


def erase(user: User) -> None:
    """Their challenges stay for those who played them. Their homework is a copy of a pack, and goes as packs do."""
    for own in user.question_lists.exclude(use=QuestionList.Use.CHALLENGE).defer("cards"):
        homework.delete(own)
    user.self_paced_attempts.all().delete()
    user.memories.all().delete()


def at_stake(guest: User) -> list[str]:
    days = streak_of(guest.pk).length
    return [ngettext("a streak of %d day", "a streak of %d days", days) % days] if days else []
