"""The seeds and the groups. The start makes the draw, unless the organiser has made it sooner in order to adjust it."""

from collections import Counter
from collections.abc import Mapping
from random import SystemRandom

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.hosting import prepared
from mindsoccer.live.ratings import ratings_of
from tournaments.formats import seeding
from tournaments.formats.group_draw import deal, letter
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import Registration, Status, Tournament, Verb
from tournaments.people import access


def make_draw(stale: Tournament, actor: User, *, afresh: bool = False) -> None:
    """Seeds and groups that were already chosen are kept, unless it is made `afresh`."""
    with changing(stale.pk) as tournament:
        entries = _entries_to_draw(tournament, actor)
        for entry in entries if afresh else []:
            entry.seed = entry.group = None
        draw_lots(tournament, entries)
        log(tournament, Verb.SEEDED, actor, version=tournament.version)


def set_groups(stale: Tournament, actor: User, groups: Mapping[int, int], *, seen_version: int | None = None) -> None:
    """Puts these entries, by user id, in these groups, and deals the others around them."""
    with changing(stale.pk) as tournament:
        entries = _entries_to_draw(tournament, actor)
        if (layout := tournament.group_layout(len(entries))) is None:
            raise Refused(_("This tournament has no groups."), field="groups")
        if not groups.keys() <= {entry.user_id for entry in entries}:
            raise Invalid(_("Only those who are registered can be put in a group."), field="groups")
        _check_sizes(Counter(groups.values()), len(entries), layout.groups)
        if seen_version is not None and any(groups.get(entry.user_id) != entry.group for entry in entries):
            _require_draw_seen(tournament, seen_version)
        for entry in entries:
            entry.group = groups.get(entry.user_id)
        draw_lots(tournament, entries)
        log(tournament, Verb.SEEDED, actor, version=tournament.version)


def draw_lots(tournament: Tournament, entries: list[Registration]) -> None:
    """Gives every entry its seed and its group, around those that are pinned. The caller holds the lock."""
    by_player = {entry.user_id: entry for entry in entries}
    pinned = {player: entry.seed for player, entry in by_player.items() if entry.seed}
    ratings = ratings_of([entry.user for entry in entries], tournament.game_type)
    order = seeding.seed(list(by_player), pinned, ratings, SystemRandom())
    for seed, player in enumerate(order, 1):
        by_player[player].seed = seed
    if layout := tournament.group_layout(len(entries)):
        wishes = {player: entry.group for player, entry in by_player.items() if entry.group}
        for group, members in enumerate(deal(order, layout.groups, wishes), 1):
            for player in members:
                by_player[player].group = group
    # `bulk_update` would take half of a large start's transaction to build its statement.
    for entry in entries:
        prepared.update(entry, ["seed", "group"])


def _entries_to_draw(tournament: Tournament, actor: User) -> list[Registration]:
    access.require_manager(tournament, actor)
    require_status(tournament, Status.OPEN)
    entries = list(tournament.registrations.entered().select_related("user"))
    if len(entries) < 2:
        raise Refused(_("A draw needs two entries."), field="registrations")
    return entries


def _check_sizes(sizes: Counter[int], entries: int, count: int) -> None:
    if not all(1 <= group <= count for group in sizes):
        message = _("With %(entries)d entries, the last group is group %(letter)s.")
        raise Invalid(message % {"entries": entries, "letter": letter(count)}, field="groups")
    size, extra = divmod(entries, count)
    for rank, (group, members) in enumerate(sizes.most_common()):
        if members > (most := size + (rank < extra)):
            message = _(
                "Group %(letter)s would hold %(members)d entries, and has room for %(most)d: "
                "groups differ by one entry at most. Move one to a smaller group."
            )
            raise Invalid(message % {"letter": letter(group), "members": members, "most": most}, field="groups")


def _require_draw_seen(tournament: Tournament, seen: int) -> None:
    if since := tournament.deeds.filter(verb=Verb.SEEDED, data__version__gte=seen).first():
        message = _("%(name)s changed the draw while this page was open. Save again to replace it with yours.")
        raise Refused(message % {"name": since.actor})
