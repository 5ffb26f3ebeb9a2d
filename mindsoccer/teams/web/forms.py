from django import forms
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.profile.editing import PHOTO_MEGABYTES
from mindsoccer.inputs.intake import LARGEST_NUMBER
from mindsoccer.teams.models import MAX_NAME_LENGTH
from mindsoccer.web.forms import file_input

MOST_TYPED = 2000


class IdentityForm(forms.Form):
    name = forms.CharField(label=_("Name of the team"), max_length=MAX_NAME_LENGTH)
    crest = forms.FileField(
        label=_("Crest"),
        required=False,
        help_text=_("Optional. Without one, the crest shows the team's initials."),
        widget=file_input(PHOTO_MEGABYTES, "image/*"),
    )


class NewTeamForm(IdentityForm):
    plays = forms.BooleanField(
        label=_("I play in this team"),
        required=False,
        initial=True,
        help_text=_("Untick it if you only run the team, as a teacher does."),
    )


class PupilsForm(forms.Form):
    names = forms.CharField(
        label=_("Pupils' names, one on each line"),
        max_length=MOST_TYPED,
        help_text=_("Everyone can see them, so a first name and an initial are enough."),
        widget=forms.Textarea(attrs={"rows": 5}),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your personal code"),
        max_length=40,
        widget=forms.TextInput(
            attrs={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false", "class": "code-field"}
        ),
    )


class GuestCodeForm(CodeForm):
    leave_games = forms.BooleanField(label=_("Leave behind what I played as a guest"))


class ActForm(forms.Form):
    player = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_NUMBER)
    name = forms.CharField(required=False)
    plays = forms.BooleanField(required=False)
