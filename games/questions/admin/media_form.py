"""The bank's question form, with its picture or sound."""

from typing import Any

from games.questions.admin.question_form import QuestionForm
from games.questions.content.records import Record
from games.questions.media.forms import MediaFields
from mindsoccer.accounts.models import User


class BankQuestionForm(QuestionForm, MediaFields):
    editor: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.start_media(self.stored, sender=self.editor, owner=None)

    def _record(self, typed: dict[str, Any]) -> Record:
        return self.with_media(super()._record(typed))


def form_for(editor: User) -> type[BankQuestionForm]:
    """The admin builds its forms itself, and tells them nothing of the request."""
    return type(BankQuestionForm.__name__, (BankQuestionForm,), {"editor": editor})
