"""What each app knows of a player: for the download of their data, and for the deletion of their account.

An app's `hooks.py` calls `register`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User


@dataclass(frozen=True)
class PersonalDataHooks:
    export: Callable[[User], Any] | None
    veto: Callable[[User], StrOrPromise | None] | None
    erase: Callable[[User], object] | None
    at_stake: Callable[[User], list[str]] | None = None
    lets_back_in: Callable[[User], bool] | None = None


_parts: dict[str, PersonalDataHooks] = {}


def register(
    name: str,
    *,
    export: Callable[[User], Any] | None = None,
    veto: Callable[[User], StrOrPromise | None] | None = None,
    erase: Callable[[User], object] | None = None,
    at_stake: Callable[[User], list[str]] | None = None,
    lets_back_in: Callable[[User], bool] | None = None,
) -> None:
    """`export` returns what the download holds under `name`: lists, dicts, and what DjangoJSONEncoder takes.

    `veto` returns a sentence that says why the account cannot be deleted yet and what to do, or None.
    `erase` removes what the player wrote. It runs in the deleting transaction, before their own row is blanked;
    that row stays, so whatever holds only its id needs no erasing.
    `at_stake` says, in short phrases, what a guest would leave behind by logging in to another account.
    `lets_back_in` says whether a guest has another key than their session, and so would leave nothing behind.
    """
    _parts[name] = PersonalDataHooks(export, veto, erase, at_stake, lets_back_in)


def export(user: User) -> dict[str, Any]:
    return {name: part.export(user) for name, part in _parts.items() if part.export}


def vetoes(user: User) -> list[str]:
    return [str(reason) for part in _parts.values() if part.veto and (reason := part.veto(user))]


def can_come_back(guest: User) -> bool:
    return any(part.lets_back_in(guest) for part in _parts.values() if part.lets_back_in)


def at_stake(guest: User) -> list[str]:
    if can_come_back(guest):
        return []
    return [phrase for part in _parts.values() if part.at_stake for phrase in part.at_stake(guest)]


def erase(user: User) -> None:
    for part in _parts.values():
        if part.erase:
            part.erase(user)
