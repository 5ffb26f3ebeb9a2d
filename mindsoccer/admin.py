"""The admin site as a whole."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401  Registers Group.
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from django_celery_beat import admin as beat_admin  # noqa: F401  Registers the schedules.
from django_celery_beat.models import ClockedSchedule, CrontabSchedule, IntervalSchedule, PeriodicTask, SolarSchedule
from django_otp.plugins.otp_totp import admin as totp_admin  # noqa: F401  Registers TOTPDevice.
from django_otp.plugins.otp_totp.models import TOTPDevice
from django_stubs_ext import StrOrPromise
from knox import admin as knox_admin  # noqa: F401  Registers AuthToken.
from knox.models import AuthToken

M = TypeVar("M", bound=Model)

admin.site.site_header = admin.site.site_title = "MindSoccer"
admin.site.index_title = _("Administration")
# Django's French for these titles reads « Modification de utilisateur ». Marked here, they take ours.
REWORDED = [_("Add %s"), _("Change %s"), _("View %s"), _("Select %s"), _("Select %s to change"), _("Select %s to view")]
# Its French for this action is masculine, whatever the rows are.
REWORDED += [_("Delete selected %(verbose_name_plural)s")]

# Groups and their rights come from the code. Renaming or deleting one there could lock every admin out.
admin.site.unregister(Group)
# So do the jobs' schedules.
admin.site.unregister([ClockedSchedule, CrontabSchedule, IntervalSchedule, PeriodicTask, SolarSchedule])
# Its page would let an administrator make a token in any player's name.
admin.site.unregister(AuthToken)
# And this one read or remove anyone's second factor.
admin.site.unregister(TOTPDevice)


def page_context(
    owner: admin.ModelAdmin[Any], request: HttpRequest, title: StrOrPromise, **more: Any
) -> dict[str, Any]:
    """What the admin's frame needs around a page of our own."""
    return {**owner.admin_site.each_context(request), "opts": owner.opts, "title": title, **more}


class PagesAdmin(admin.ModelAdmin[M]):
    """An admin that has pages of its own, which Django's views do not guard."""

    def find(self, request: HttpRequest, object_id: str | int) -> M:
        """The row that an address names, among those that `get_queryset` lets this person see."""
        if not self.may_find(request):
            raise PermissionDenied
        if found := self.get_object(request, str(object_id)):
            return found
        raise Http404

    def may_find(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)


class RecordAdmin(PagesAdmin[Any]):
    """Administrators alone read these rows and act on them, but never edit them."""

    ordering = ["-pk"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return getattr(request.user, "is_admin", False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
