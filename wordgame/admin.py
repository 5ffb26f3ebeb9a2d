from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from mindsoccer.errors import Refused
from mindsoccer.web.forms import NamedForm, file_input
from wordgame.lexicon import curation, word_files
from wordgame.models import Word, WordList
from wordgame.rules.tiles import fold


class WordForm(forms.ModelForm[Word]):
    status = forms.ChoiceField(label=_("Decision"), choices=Word.Status.choices[1:])

    def clean_text(self) -> str:
        try:
            return curation.clean_word(self.cleaned_data["text"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def validate_unique(self) -> None:
        """Adding a word that is already listed decides it."""


@admin.register(Word)
class WordAdmin(admin.ModelAdmin[Word]):
    form = WordForm
    fields = ["text", "status"]
    list_display = ["text", "status", "proposals"]
    list_filter = ["status"]
    search_fields = ["text"]
    ordering = ["-status", "text"]
    actions = ["allow", "deny"]
    search_help_text = _(
        "Only players' proposals and your decisions are listed. To allow or deny any other word, add it."
    )

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Words to allow or deny")})

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Word], search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Word]:
        return super().get_queryset(request).annotate(proposals=Count("proposers"))

    def get_readonly_fields(self, request: HttpRequest, obj: Word | None = None) -> list[str]:
        return ["text"] if obj else []

    def save_model(self, request: HttpRequest, obj: Word, form: Any, change: bool) -> None:
        obj.pk = curation.decide(obj.text, obj.status).pk

    @admin.display(description=_("proposals"), ordering="proposals")
    def proposals(self, word: Any) -> int:
        return int(word.proposals)

    @admin.action(description=_("Allow these words"), permissions=["change"])
    def allow(self, request: HttpRequest, queryset: QuerySet[Word]) -> None:
        allowed = [curation.decide(word.text, Word.Status.ALLOWED).text for word in queryset]
        self.message_user(request, _("Allowed: %(words)s.") % {"words": ", ".join(allowed)})

    @admin.action(description=_("Deny these words"), permissions=["change"])
    def deny(self, request: HttpRequest, queryset: QuerySet[Word]) -> None:
        denied = [curation.decide(word.text, Word.Status.DENIED).text for word in queryset]
        self.message_user(request, _("Denied: %(words)s.") % {"words": ", ".join(denied)})


class WordListForm(NamedForm):
    file = forms.FileField(
        label=_("File"),
        help_text=_("Text or CSV, one word a line. Accents are ignored."),
        widget=file_input(word_files.MOST_MEGABYTES),
    )

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            try:
                self.reading = word_files.read_words(upload.read(word_files.MOST_BYTES + 1))
                curation.require_enough(self.reading, replaces=self.cleaned_data["replaces"])
            except Refused as refusal:
                refusal.add_to(self)


@admin.register(WordList)
class WordListAdmin(admin.ModelAdmin[WordList]):
    list_display = ["name", "size", "replaces"]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Your own word lists")})

    def get_form(self, request: HttpRequest, obj: WordList | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": WordListForm}))

    def get_fields(self, request: HttpRequest, obj: WordList | None = None) -> Any:
        return ["name", "size" if obj else "file", "replaces"]

    def has_change_permission(self, request: HttpRequest, obj: WordList | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: WordList, form: Any, change: bool) -> None:
        obj.pk = curation.load_list(obj.name, form.reading, replaces=obj.replaces).pk
        self.message_user(request, form.reading.summary())
