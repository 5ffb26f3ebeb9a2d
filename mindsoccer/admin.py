"""The admin site as a whole."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401  Registers Group.
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_celery_beat import admin as beat_admin  # noqa: F401  Registers the schedules.
from django_celery_beat.models import ClockedSchedule, CrontabSchedule, IntervalSchedule, PeriodicTask, SolarSchedule
from django_stubs_ext import StrOrPromise
from knox import admin as knox_admin  # noqa: F401  Registers AuthToken.
from knox.models import AuthToken

admin.site.site_header = admin.site.site_title = "MindSoccer"
admin.site.index_title = _("Administration")

# Groups and their rights come from the code. Renaming or deleting one there could lock every admin out.
admin.site.unregister(Group)
# So do the jobs' schedules.
admin.site.unregister([ClockedSchedule, CrontabSchedule, IntervalSchedule, PeriodicTask, SolarSchedule])
# Its page would let an administrator make a token in any player's name.
admin.site.unregister(AuthToken)


def page_context(
    owner: admin.ModelAdmin[Any], request: HttpRequest, title: StrOrPromise, **more: Any
) -> dict[str, Any]:
    """What the admin's frame needs around a page of our own."""
    return {**owner.admin_site.each_context(request), "opts": owner.opts, "title": title, **more}


class RecordAdmin(admin.ModelAdmin[Any]):
    """Administrators alone read these rows and act on them, but never edit them."""

    ordering = ["-pk"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return getattr(request.user, "is_admin", False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
