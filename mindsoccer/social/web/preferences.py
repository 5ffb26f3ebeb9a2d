"""What a player wants to be told outside the site, and the browsers that get their pushes."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.web.access import player, player_required
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.webpush import services, subscriptions
from mindsoccer.web.forms import form_page


def _boxes(choices: Iterable[tuple[str, StrOrPromise]]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=list(choices), required=False, widget=forms.CheckboxSelectMultiple)


class TopicsForm(forms.Form):
    topics = _boxes((topic.slug, topic.label) for topic in inbox.TOPICS)
    pushed = _boxes((topic.slug, topic.push_label) for topic in inbox.PUSH_TOPICS)


@player_required
def choices(request: HttpRequest) -> HttpResponse:
    user = player(request)

    def save(topics: list[str], pushed: list[str]) -> HttpResponse:
        # A guest is shown no e-mails to choose from, and keeps the usual ones for the day they sign up.
        if user.has_account:
            inbox.choose_mail(user, topics)
        inbox.choose_pushes(user, pushed)
        messages.success(request, _("Your changes are saved."))
        return redirect("social:mail-settings")

    initial = {"topics": inbox.mailed_topics(user.pk), "pushed": inbox.pushed_topics(user.pk)}
    return form_page(request, "social/preferences.html", TopicsForm, save, initial=initial)


@never_cache
@require_http_methods(["GET", "POST"])
@player_required
def push(request: HttpRequest) -> HttpResponse:
    """The key that a browser subscribes with, and the subscription that this login has. POST stores one."""
    user, session_key = player(request), request.session.session_key or ""
    if request.method == "POST":
        details = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
        subscriptions.subscribe(user, session_key, **details)
        if request.POST.get("daily"):
            inbox.choose_pushes(user, [*inbox.pushed_topics(user.pk), inbox.DAILY.slug])
    stored = subscriptions.of_login(user.pk, session_key).values_list("endpoint", flat=True).first()
    return JsonResponse({"key": services.public_key(), "endpoint": stored})


@require_POST
@player_required
def stop_push(request: HttpRequest) -> HttpResponse:
    subscriptions.of_login(player(request).pk, request.session.session_key or "").delete()
    return HttpResponse(status=204)
