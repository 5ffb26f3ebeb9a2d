"""How pages show and submit forms."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from mindsoccer.errors import Refused, Throttled
from mindsoccer.inputs.text import one_line


class Renderer(TemplatesSetting):
    """`{{ form }}` and `{{ field.as_field_group }}` come out in the site's own markup."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


def file_input(megabytes: int, accept: str = "") -> forms.FileInput:
    """`static/js/sending.js` refuses a larger file before it is sent."""
    too_large = lazy(lambda: _("This file is too large: %(limit)d MB at most.") % {"limit": megabytes}, str)()
    return forms.FileInput(
        {"accept": accept or False, "data-most-bytes": megabytes * 2**20, "data-too-large": too_large}
    )


class VisibleTextField(forms.CharField):
    """A name with nothing visible in it counts as left empty."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NamedForm(forms.ModelForm[Any]):
    """For the admin's pages of whatever has a name."""

    class Meta:
        field_classes = dict.fromkeys(["name", "name_fr", "name_en"], VisibleTextField)


def form_page(
    request: HttpRequest,
    template: str,
    form_class: Callable[..., forms.BaseForm],
    submit: Callable[..., HttpResponse],
    context: dict[str, Any] | None = None,
    **form_options: Any,
) -> HttpResponse:
    """Calls `submit` with the cleaned fields. A refusal shows on the form, which keeps what was typed."""
    posted = request.method == "POST"
    form = form_class(request.POST, request.FILES, **form_options) if posted else form_class(**form_options)
    status = 200
    if form.is_valid():
        try:
            return submit(**form.cleaned_data)
        except Refused as refusal:
            refusal.add_to(form)
            status = refusal.status if isinstance(refusal, Throttled) else 200
    return render(request, template, {"form": form, **(context or {})}, status=status)
