"""A challenge's maker is told each time someone has played it."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.selfpaced.models import Attempt, QuestionList
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard


def tell_challenger(attempt: Attempt) -> None:
    """One entry for each challenge, so that a whole group does not fill an inbox."""
    challenge = attempt.question_list
    if challenge.use == QuestionList.Use.CHALLENGE and challenge.maker_id and challenge.maker_id != attempt.user_id:
        data = {"attempt": attempt.pk, "player": attempt.user_id}
        inbox.notify(challenge.maker_id, TAKEN_UP, str(challenge.pk), data, renew=True)


def _describe(user: User, data: Data) -> EntryCard | None:
    theirs = Attempt.objects.filter(pk=data["attempt"]).select_related("user", "question_list").first()
    if theirs is None:
        return None
    finished = theirs.question_list.attempts.exclude(finished_at=None)
    own = finished.filter(user=user).first()
    if own is None:
        text = _("%(name)s scored %(theirs)d on your challenge.")
    elif theirs.score > own.score:
        text = _("%(name)s beat you on your challenge: %(theirs)d to %(yours)d.")
    elif theirs.score < own.score:
        text = _("You beat %(name)s on your challenge: %(yours)d to %(theirs)d.")
    else:
        text = _("%(name)s drew with you on your challenge: %(theirs)d each.")
    facts = {"name": theirs.user.name, "theirs": theirs.score, "yours": own.score if own else 0}
    count = finished.exclude(user=user).count()
    detail = _("%(count)d people have taken it up.") % {"count": count} if count > 1 else ""
    url = f"{theirs.question_list.get_absolute_url()}?with={theirs.user_id}"
    return EntryCard(text % facts, url, "swords", detail, [EntryAction(_("Compare"), url)])


TAKEN_UP = inbox.EntryKind("challenge-taken-up", inbox.CHALLENGES, _describe, push_for=timedelta(hours=12))
