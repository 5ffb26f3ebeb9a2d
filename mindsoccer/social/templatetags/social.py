from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("social/chat.html")
def chat(key: str) -> dict[str, Any]:
    """The live chat of a conversation. It shows nothing to someone whom its policy keeps out."""
    return {"key": key}
