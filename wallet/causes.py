"""Why money moved. A transfer stores a kind and an id; words are found when it is read, in the reader's language.

    ENTRY_FEE = causes.register("entry_fee", gettext_lazy("Entry fee: %(name)s"), names=tournament_names)
    ledger.move(key, ENTRY_FEE(tournament.pk, link=tournament.get_absolute_url()), ...)

Register in a module that the app imports when it is ready, so that every process knows the kind.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from wallet.models import Transfer

# Given ids, returns what to call each, in one query.
Names = Callable[[Collection[int]], Mapping[int, StrOrPromise]]


@dataclass(frozen=True)
class Cause:
    kind: str
    subject: int | None = None
    # A path on this site, which the statement's line links to.
    link: str = ""


@dataclass(frozen=True)
class Kind:
    slug: str
    wording: StrOrPromise
    names: Names | None

    def __call__(self, subject: int | None = None, *, link: str = "") -> Cause:
        return Cause(self.slug, subject, link)


_kinds: dict[str, Kind] = {}


def register(slug: str, wording: StrOrPromise, *, names: Names | None = None) -> Kind:
    """With `names`, the wording has a `%(name)s` for the transfer's subject."""
    _kinds[slug] = Kind(slug, wording, names)
    return _kinds[slug]


def player_names(ids: Collection[int]) -> dict[int, str]:
    return dict(User.objects.filter(pk__in=ids).values_list("pk", "name"))


def describe(transfers: Iterable[Transfer]) -> dict[int, str]:
    """Each transfer's cause in plain words, by transfer id."""
    by_kind = defaultdict(list)
    for transfer in transfers:
        by_kind[transfer.kind].append(transfer)
    words = {}
    for slug, alike in by_kind.items():
        kind = _kinds.get(slug) or Kind(slug, slug, None)
        names = kind.names({transfer.subject for transfer in alike if transfer.subject}) if kind.names else {}
        for transfer in alike:
            name = names.get(transfer.subject or 0, f"#{transfer.subject}")
            words[transfer.pk] = str(kind.wording) % {"name": name} if kind.names else str(kind.wording)
    return words
