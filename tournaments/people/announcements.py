"""A message from the organisers to all entrants."""

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit
from mindsoccer.social.people import blocks
from tournaments.lifecycle.locking import changing, log
from tournaments.models import Announcement, Official, Tournament, Verb
from tournaments.people import access, officials
from tournaments.season import notices

ANNOUNCEMENTS = Limit("announcement", 20, 3600)

_announcements = Prepared(lambda pk: Announcement.objects.filter(tournament=pk).select_related("author"))


def announce(stale: Tournament, actor: User, text: str) -> Announcement:
    """It reaches every roster and the referees, and stays on the tournament's page for them."""
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        if not one_line(text):
            raise Invalid(_("Write your message."), field="text")
        if not (entrants := tournament.registrations.entered().people()):
            raise Refused(_("Nobody has registered yet, so there is nobody to write to."))
        ANNOUNCEMENTS.spend(tournament.pk)
        lines = "\n".join(map(one_line, text.strip().splitlines()))
        message = tournament.announcements.create(author=actor, text=lines)
        log(tournament, Verb.ANNOUNCED, actor)
        referees = {referee.pk for referee in officials.in_role(tournament, Official.Role.REFEREE)}
        for person in sorted((entrants | referees) - blocks.avoided_by(actor.pk) - {actor.pk}):
            notices.ANNOUNCED.send(person, tournament, key=message.pk, announcement=message.pk)
    return message


def shown_to(tournament: Tournament, visitor: object) -> list[Announcement]:
    if not (isinstance(visitor, User) and (found := _announcements(tournament.pk))):
        return []
    has_part = any(test(tournament, visitor) for test in (access.is_entered, access.manages, access.is_referee))
    avoided = blocks.avoided_by(visitor.pk)
    return [each for each in found if has_part and each.author_id not in avoided]
