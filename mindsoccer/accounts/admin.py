from copy import copy
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts import roles
from mindsoccer.accounts.guarding import addresses, audit, factors
from mindsoccer.accounts.models import ADMINISTRATORS, Action, AuditEntry, Badge, SitePage, User
from mindsoccer.accounts.profile import badges, editing
from mindsoccer.accounts.signing_in import services
from mindsoccer.accounts.web.access import player
from mindsoccer.admin import RecordAdmin
from mindsoccer.errors import Refused


class UserForm(forms.ModelForm[User]):
    roles = forms.MultipleChoiceField(
        label=_("Roles"), choices=list(roles.ROLES.items()), widget=forms.CheckboxSelectMultiple, required=False
    )
    vouched = forms.BooleanField(
        label=_("Vouched for"),
        required=False,
        help_text=_("You know that this account is its owner's. That stands in for a verified address."),
    )
    remove_photo = forms.BooleanField(label=_("Remove the photo"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["roles"] = roles.roles_of(self.instance)
        self.initial["vouched"] = bool(self.instance.vouched_at)
        self.fields["email"].required = self.instance.has_account
        # A guest who was given an address could be taken over by a password reset.
        self.fields["email"].disabled = not self.instance.has_account
        if self.instance.is_admin:
            # With a password reset, this would hand one administrator's powers to another.
            self.fields["email"].disabled = True
            self.fields["email"].help_text = _("Administrators change their own address, from their account.")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        try:
            if "name" in data:
                data["name"] = services.clean_name(data["name"])
            if data.get("roles"):
                roles.check_may_hold_a_role(self.instance)
            if ADMINISTRATORS not in data.get("roles", []) or not data.get("is_active"):
                roles.check_not_last_admin(self.instance)
        except Refused as refusal:
            refusal.add_to(self)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    form = UserForm
    list_display = ["name", "email", "country", "is_guest", "is_active", "date_joined", "last_seen_at"]
    list_filter = ["groups", "is_guest", "is_active"]
    search_fields = ["name", "email"]
    ordering = ["-date_joined"]
    readonly_fields = [
        *("is_guest", "date_joined", "last_seen_at", "email_verified_at", "second_factor"),
        *("adult_confirmed_at", "terms_accepted_at", "log"),
    ]
    fields = ["name", "email", "country", "language", "is_active", "roles", "vouched", "remove_photo", *readonly_fields]

    @admin.display(description=_("second factor"), boolean=True)
    def second_factor(self, user: User) -> bool:
        return factors.has_one(user)

    @admin.display(description=_("security log"))
    def log(self, user: User) -> str:
        url = reverse("admin:accounts_auditentry_changelist")
        return format_html('<a href="{}?user={}">{}</a>', url, user.pk, _("What was done to this account"))

    def get_form(self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.base_fields["vouched"] = copy(form.base_fields["vouched"])
        form.base_fields["vouched"].disabled = obj == request.user
        return form

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(deleted_at=None)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        by, changed = player(request), form.changed_data
        plain = [name for name in ("name", "country", "language") if name in changed]
        obj.save(update_fields=plain)
        for name in plain:
            audit.record(
                Action.NAME if name == "name" else Action.PROFILE, obj, by, form.initial[name], getattr(obj, name)
            )
        if "email" in changed and obj.email:
            addresses.set_address(obj, User.objects.normalize_email(obj.email), by=by)
        if "vouched" in changed:
            addresses.vouch(obj, by=by, vouched=form.cleaned_data["vouched"])
        if "is_active" in changed:
            roles.set_active(obj, active=obj.is_active, by=by)
        for role in roles.ROLES:
            roles.set_role(obj, role, held=role in form.cleaned_data["roles"], by=by)
        if form.cleaned_data["remove_photo"] and obj.photo:
            editing.remove_photo(obj)
            audit.record(Action.PROFILE, obj, by, old="photo")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Games and the ledger refer to users by id."""
        return False


@admin.register(Badge)
class BadgeAdmin(admin.ModelAdmin[Badge]):
    list_display = ["user", "kind", "granted_at", "granted_by"]
    list_filter = ["kind"]
    list_select_related = ["user", "granted_by"]
    search_fields = ["user__name", "user__email"]
    autocomplete_fields = ["user"]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=User.objects.exclude(email=None), **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Badge | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Badge, form: Any, change: bool) -> None:
        badges.grant_badge(obj.user, obj.kind, by=player(request))
        obj.pk = obj.user.badges.get(kind=obj.kind).pk

    def delete_model(self, request: HttpRequest, obj: Badge) -> None:
        badges.revoke_badge(obj.user, obj.kind, by=player(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Badge]) -> None:
        for badge in queryset:
            self.delete_model(request, badge)


class OwnApprovalFilter(admin.SimpleListFilter):
    title = _("done by")
    parameter_name = "done_by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("admin", _("An administrator")), ("self", _("Approved for oneself")), ("command", _("The server"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        own = Q(by=F("user"), action__in=AuditEntry.APPROVALS)
        by_another = Q(by__isnull=False) & (Q(user=None) | ~Q(by=F("user")))
        return queryset.filter(
            {"admin": by_another | own, "self": own, "command": Q(by=None)}.get(self.value() or "", Q())
        )


@admin.register(AuditEntry)
class AuditEntryAdmin(RecordAdmin):
    list_display = ["what", "user", "short_old", "short_new", "author", "when"]
    list_filter = [OwnApprovalFilter, "action", "at"]
    list_select_related = ["user", "by"]
    search_fields = ["user__name", "user__email", "by__name", "old", "new"]
    fields = ["what", "user", "whole_old", "whole_new", "author", "at"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return audit.shown()

    @admin.display(description=_("date"), ordering="at")
    def when(self, entry: AuditEntry) -> str:
        """Django's own date column cannot wrap."""
        return date_format(timezone.localtime(entry.at), "SHORT_DATETIME_FORMAT")

    @admin.display(description=_("what was done"))
    def what(self, entry: AuditEntry) -> str:
        return f"{entry} · {entry.detail}" if entry.detail and entry.detail not in roles.ROLES else str(entry)

    @admin.display(description=_("done by"))
    def author(self, entry: AuditEntry) -> str:
        if entry.is_own_approval:
            return format_html("{}<br><b>⚠ {}</b>", entry.by, _("Approved for oneself"))
        return str(entry.by or _("The server"))

    @admin.display(description=_("old value"))
    def whole_old(self, entry: AuditEntry) -> str:
        return audit.worded(entry, entry.old)

    @admin.display(description=_("new value"))
    def whole_new(self, entry: AuditEntry) -> str:
        return audit.worded(entry, entry.new)

    @admin.display(description=_("old value"))
    def short_old(self, entry: AuditEntry) -> str:
        return Truncator(self.whole_old(entry)).chars(60)

    @admin.display(description=_("new value"))
    def short_new(self, entry: AuditEntry) -> str:
        return Truncator(self.whole_new(entry)).chars(60)


class LoggedTextAdmin(admin.ModelAdmin[Any]):
    """For a `text` that players rely on. The log keeps each version."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            self._log(request, obj, form.initial.get("text", "") if change else "", obj.text)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._log(request, obj, obj.text, "")
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def _log(self, request: HttpRequest, row: Any, old: str, new: str) -> None:
        audit.record(Action.TEXT, None, player(request), old, new, detail=str(row))


@admin.register(SitePage)
class SitePageAdmin(LoggedTextAdmin):
    list_display = ["kind", "language", "changed_at"]

    def view_on_site(self, page: SitePage) -> str:
        return page.get_absolute_url()
