"""A room's options. The page and the API both validate them here."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django_countries import countries

from games.engine.mode import Option
from games.engine.state import Json
from games.modes import MODES
from games.packs.access import Someone, playable_names, playable_pack
from games.questions.cards import PROJECTOR_SOUND, SECRET_WORD_CATEGORY, SOUND
from games.questions.models import Batch, Category, Question, Theme
from games.rooms.variants import MOST_ROUNDS, Match, Variant
from games.web import labels
from mindsoccer.accounts.web.forms import name_field
from mindsoccer.live.kinds import TAP_TO_ANSWER

LANGUAGE_NAMES = {"FR": "Français", "EN": "English", "FON": "Fɔngbè", "CR": "Kreyòl"}
STRETCHES = [("1", _("Normal")), ("1.5", _("Half as long again")), ("2", _("Twice as long"))]


class OptionsForm(forms.Form):
    """Every field may be left out. `cleaned_data` holds those that were given."""

    language = forms.ChoiceField(label=_("Language of the questions"))
    themes = forms.MultipleChoiceField(
        label=_("Themes"), help_text=_("Tick none to play them all."), widget=forms.CheckboxSelectMultiple
    )
    difficulty = forms.ChoiceField(label=_("Difficulty"), choices=[("", _("Mixed")), *Question.Difficulty.choices])
    stretch = forms.TypedChoiceField(label=_("Time to answer"), choices=STRETCHES, coerce=float, empty_value=None)
    category = forms.ChoiceField(label=_("Only questions of the category"))
    batch = forms.TypedChoiceField(label=_("Only questions of the import"), coerce=int, empty_value=None)
    country = forms.ChoiceField(label=_("Country of players who state none"))
    tap_to_answer = forms.BooleanField(
        label=_("Tap to answer"), help_text=_("Pick the answer among choices, instead of typing it.")
    )
    projector_sound = forms.BooleanField(
        label=_("Play questions’ sounds on the projector only"),
        help_text=_("Phones stay silent. Open the projector’s page before you start."),
    )
    pack = forms.CharField(label=_("Questions"), widget=forms.Select)
    fill = forms.BooleanField(label=_("If my quiz has too few questions, take the rest from the bank"))
    public = forms.BooleanField(label=_("Public game: list it on the home page"))

    def __init__(
        self, *args: Any, variant: Variant, asks_name: bool = False, user: Someone | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.variant = variant
        self.user = user or AnonymousUser()
        self.fields["pack"].widget.choices = lambda: [("", _("From the bank")), *self.packs]
        self._offer_the_bank()
        own = dict(self._own_fields())
        self.own_names = list(own)
        self.fields = own | self.fields
        for field in self.fields.values():
            field.required = False
        if asks_name:
            self.fields["name"] = name_field()

    @cached_property
    def packs(self) -> list[tuple[int, str]]:
        return playable_names(self.user)

    def main_fields(self) -> list[forms.BoundField]:
        idle = ("modes", *self.variant.ignores)
        own_quiz = ("pack", "fill") if self.packs else ()
        return [self[name] for name in (*own_quiz, *self.own_names, TAP_TO_ANSWER) if name not in idle]

    def other_fields(self) -> list[forms.BoundField]:
        """Those that can change this variant's game."""
        idle = {
            **dict.fromkeys(self.variant.ignores, True),
            "country": not self.variant.by_country,
            "public": self.variant.solo,
            PROJECTOR_SOUND: self.variant.solo or not self._may_play_sounds(),
            **{name: len(self._choices(name)) < 2 for name in ("category", "batch")},
        }
        order = [
            "public",
            "language",
            "difficulty",
            "stretch",
            "category",
            "batch",
            "country",
            PROJECTOR_SOUND,
            "themes",
        ]
        return [self[name] for name in order if not idle.get(name)]

    def clean(self) -> Json:
        """Raises `NotFound` for a pack that is not this user's to play."""
        data = self.cleaned_data
        if data.get("pack"):
            pack = playable_pack(self.user, data["pack"])
            data |= {"pack": pack.pk, "language": pack.language}
        else:
            data.pop("fill", None)
        if data.get("category") and data.get("batch"):
            self.add_error("batch", _("Choose a category or an import, not both."))
        if "modes" in data and not 0 < len(data["modes"]) <= MOST_ROUNDS:
            self.add_error("modes", _("A match has 1 to %(most)d rounds.") % {"most": MOST_ROUNDS})
        if TAP_TO_ANSWER in self.variant.ignores:
            # Or a game that was typed would count on the board of those that are tapped.
            data.pop(TAP_TO_ANSWER, None)
        return {name: value for name, value in data.items() if value}

    def _may_play_sounds(self) -> bool:
        return bool(self.packs) or Question.objects.filter(media__isnull=False, media__kind=SOUND).exists()

    def _choices(self, name: str) -> list[Any]:
        return list(getattr(self.fields[name], "choices", ()))

    def _offer_the_bank(self) -> None:
        """A list is read only if it is shown, or a value must be checked against it."""
        offers: dict[str, Callable[[], list[Any]]] = {
            "language": _languages,
            "themes": lambda: [(theme.slug, str(theme)) for theme in Theme.objects.all()],
            "category": _categories,
            "batch": _batches,
            "country": lambda: [("", _("The host's")), *_countries(get_language())],
        }
        for name, choices in offers.items():
            self.fields[name].choices = cache(choices)  # type: ignore[attr-defined]
        self.fields["language"].initial = (get_language() or "fr").upper()

    def _own_fields(self) -> Iterator[tuple[str, forms.Field]]:
        variant = self.variant
        if isinstance(variant, Match):
            if not variant.modes:
                yield "modes", forms.MultipleChoiceField(choices=[(slug, slug) for slug in MODES])
            return
        for option in variant.options:
            yield option.name, _field_for(option)
        if usual := variant.usual_theme:
            yield "theme", forms.ChoiceField(label=_("Theme"), choices=lambda: self._themes_after(usual))

    def _themes_after(self, usual: str) -> list[Any]:
        first = _("%(theme)s (the usual one)") % {"theme": labels.theme_name(usual)}
        return [("", first), ("all", _("All themes")), *self._choices("themes")]


def _published() -> QuerySet[Question]:
    return Question.objects.filter(status=Question.Status.PUBLISHED)


def _languages() -> list[Any]:
    codes = {"FR", "EN", *_published().order_by().values_list("language", flat=True).distinct()}
    return [(code, LANGUAGE_NAMES.get(code, code)) for code in sorted(codes)]


def _categories() -> list[Any]:
    used = Category.objects.filter(Exists(_published().filter(categories=OuterRef("pk"))))
    return [("", _("The whole bank")), *used.exclude(slug=SECRET_WORD_CATEGORY).values_list("slug", "name")]


def _batches() -> list[Any]:
    used = Batch.objects.filter(Exists(_published().filter(batch=OuterRef("pk"))))
    return [("", _("The whole bank")), *used.values_list("pk", "name")]


@cache
def _countries(language: str) -> list[tuple[str, str]]:
    """Translating and sorting them is slow."""
    return [(countries.alpha3(code), str(name)) for code, name in countries]


def _field_for(option: Option) -> forms.Field:
    if isinstance(option.default, bool):
        return forms.BooleanField(label=gettext(option.label))
    widget = forms.RadioSelect(choices=[(value, value) for value in option.offered])
    return forms.IntegerField(
        label=gettext(option.label),
        min_value=option.least,
        max_value=option.most,
        initial=option.default,
        widget=widget,
    )
