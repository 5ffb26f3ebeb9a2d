from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.packs.access import playable_packs
from games.questions.models import Question, Theme
from games.tribune.models import MAX_TABLE_LENGTH
from games.tribune.rooms import opening
from games.web.forms import LANGUAGE_NAMES
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.forms import name_field

PACES = [(opening.HOST, _("I move on when I am ready")), (opening.AUTO, _("It runs by itself"))]


class TribuneOptionsForm(forms.Form):
    """The page and the API both validate a Tribune's options here. `cleaned_data` holds those that were given."""

    # Whether the host may play it is for `open_tribune` to say.
    pack = forms.IntegerField(label=_("Questions"), min_value=1, widget=forms.Select)
    questions = forms.IntegerField(
        label=_("Number of questions"),
        help_text=_("Leave it empty for the whole of a quiz, or ten from the bank."),
        min_value=1,
        max_value=opening.MOST_QUESTIONS,
    )
    seconds = forms.IntegerField(
        label=_("Seconds to answer"),
        help_text=_("A question that has its own time keeps it."),
        min_value=1,
        max_value=opening.MOST_SECONDS,
        initial=opening.USUAL_SECONDS,
    )
    paced = forms.ChoiceField(label=_("Pace"), choices=PACES, initial=opening.HOST, widget=forms.RadioSelect)
    tables = forms.BooleanField(
        label=_("Play by tables"), help_text=_("Each player names their table, which scores its players' mean.")
    )
    tap_to_answer = forms.BooleanField(
        label=_("Tap to answer"), help_text=_("A typed question that has wrong choices is asked with them.")
    )
    flat = forms.BooleanField(label=_("Speed does not count: 1,000 points for each right answer"))
    discreet = forms.BooleanField(
        label=_("Keep wrong typed answers off the screen"), help_text=_("You can still open them, to accept one.")
    )
    projector_sound = forms.BooleanField(label=_("Play questions’ sounds on the projector only"))
    fill = forms.BooleanField(label=_("If my quiz is too short, take the rest from the bank"))
    language = forms.ChoiceField(label=_("Language of the questions"))
    difficulty = forms.ChoiceField(label=_("Difficulty"), choices=[("", _("Mixed")), *Question.Difficulty.choices])
    themes = forms.MultipleChoiceField(
        label=_("Themes"), help_text=_("Tick none to play them all."), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, host: User | AnonymousUser, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        self.packs = list(playable_packs(host).order_by("-pk").values_list("pk", "name"))
        fields["pack"].widget.choices = [("", _("From the bank")), *self.packs]
        published = Question.objects.filter(status=Question.Status.PUBLISHED).order_by()
        languages = sorted({"FR", "EN", *published.values_list("language", flat=True).distinct()})
        fields["language"].choices = [(code, LANGUAGE_NAMES.get(code, code)) for code in languages]
        fields["language"].initial = (get_language() or "fr").upper()
        fields["themes"].choices = [(theme.slug, str(theme)) for theme in Theme.objects.all()]
        for field in fields.values():
            field.required = False
        if not host.is_authenticated:
            fields["name"] = name_field()

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}


class JoinForm(forms.Form):
    def __init__(self, *args: Any, by_tables: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"] = name_field()
        self.fields["name"].widget.attrs["autofocus"] = True
        if by_tables:
            self.fields["table"] = forms.CharField(
                label=_("Your table"),
                help_text=_("Pick your table, or give a new one its name or number."),
                max_length=MAX_TABLE_LENGTH,
                widget=forms.TextInput({"list": "tables", "autocomplete": "off"}),
            )
