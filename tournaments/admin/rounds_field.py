"""The rounds of a custom match, in order. The style sheet shows one empty menu after the last that is filled."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rooms.variants import MOST_ROUNDS
from tournaments.game_types import CUSTOM_MATCH, GAME_TYPES


def _choices() -> list[tuple[str, str]]:
    return [each for game in GAME_TYPES.values() for each in game.rounds(CUSTOM_MATCH).items()]


class RoundsWidget(forms.SelectMultiple):
    use_fieldset = True

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        menu = forms.Select(choices=[("", _("Add a round…")), *_choices()])
        chosen = [*(value or []), *[""] * MOST_ROUNDS][:MOST_ROUNDS]
        state = {"disabled": (attrs or {}).get("disabled", False)}
        menus = (
            (menu.render(name, slug, {**state, "aria-label": _("Round %(number)d") % {"number": number}}),)
            for number, slug in enumerate(chosen, 1)
        )
        return format_html('<ol class="rounds-list">{}</ol>', format_html_join("", "<li>{}</li>", menus))

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [slug for slug in super().value_from_datadict(data, files, name) or [] if slug]


class RoundsField(forms.MultipleChoiceField):
    widget = RoundsWidget

    def __init__(self, **options: Any) -> None:
        super().__init__(choices=_choices, **options)
