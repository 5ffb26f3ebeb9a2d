"""Who has blocked whom. Nothing that a blocked player sees may depend on it: never give it as a reason."""

from contextlib import AbstractContextManager

from django.db.models import Q

from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile import names
from mindsoccer.hosting.prepared import PreparedIds
from mindsoccer.social.models import Block

_blocked_by = PreparedIds(lambda user: Block.objects.filter(blocker=user).values("blocked"))


def has_blocked(blocker: User, blocked: User) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=blocked).exists()


def blocked_ids(user_id: int) -> set[int]:
    return set(_blocked_by(user_id))


def names_hidden_from(user_id: int) -> AbstractContextManager[None]:
    """Whatever is worded inside names nobody whom this player has blocked."""
    return names.hiding(blocked_ids(user_id))


def avoided_by(user_id: int) -> set[int]:
    """Everyone whom this player blocked or is blocked by: those with whom chance must not pair them."""
    pairs = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id)).values_list("blocker", "blocked")
    return {blocked if blocker == user_id else blocker for blocker, blocked in pairs}
