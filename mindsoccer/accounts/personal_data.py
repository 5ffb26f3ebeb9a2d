"""What each app knows of a player: for the download of their data, and for the deletion of their account.

An app calls `register` when it is ready.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User


@dataclass(frozen=True)
class Part:
    export: Callable[[User], Any] | None
    veto: Callable[[User], StrOrPromise | None] | None
    erase: Callable[[User], object] | None


_parts: dict[str, Part] = {}


def register(
    name: str,
    *,
    export: Callable[[User], Any] | None = None,
    veto: Callable[[User], StrOrPromise | None] | None = None,
    erase: Callable[[User], object] | None = None,
) -> None:
    """`export` returns what the download holds under `name`: lists, dicts, and what DjangoJSONEncoder takes.

    `veto` returns a sentence that says why the account cannot be deleted yet and what to do, or None.
    `erase` removes what the player wrote. It runs in the deleting transaction, before their own row is blanked;
    that row stays, so whatever holds only its id needs no erasing.
    """
    _parts[name] = Part(export, veto, erase)


def export(user: User) -> dict[str, Any]:
    return {name: part.export(user) for name, part in _parts.items() if part.export}


def vetoes(user: User) -> list[str]:
    return [str(reason) for part in _parts.values() if part.veto and (reason := part.veto(user))]


def erase(user: User) -> None:
    for part in _parts.values():
        if part.erase:
            part.erase(user)
