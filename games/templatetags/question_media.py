from typing import Any

from django import template

from games.questions.content.records import Record
from games.questions.media import addresses
from games.questions.models import Question, UploadRow

register = template.Library()


@register.inclusion_tag("games/media/show.html", takes_context=True)
def row_media(context: template.RequestContext, row: UploadRow) -> dict[str, Any]:
    """The file that an import's row has found, so that its author sees that it is the right one."""
    found = Record("", "", media=row.values.get("preview", {}).get("media", ""))
    return {"media": addresses.for_author(found, context["user"]), "lazy": True, "small": True}


@register.simple_tag(takes_context=True)
def own_media(context: template.RequestContext, question: Question) -> dict[str, Any] | None:
    """For a page that has checked that its reader may see the question."""
    return addresses.for_author(question, context["user"])
