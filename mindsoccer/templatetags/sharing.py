"""`{% preview %}` and `{% share_button %}`, which every template has without loading them."""

from functools import lru_cache
from html import unescape
from typing import Any
from urllib.parse import quote

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from mindsoccer.hosting.addresses import origin_of, shareable_origin
from mindsoccer.sharing import previews

register = template.Library()


@register.simple_tag(takes_context=True)
def preview(
    context: template.Context, title: object, kicker: object = "", detail: object = "", figure: object = ""
) -> SafeString:
    """A page's Open Graph tags, for its `preview` block. Give it only what anyone who has the link may read.

    `title` may be a whole `Preview`.
    """
    if (request := context.get("request")) is None:
        return SafeString("")
    texts = title if isinstance(title, previews.Preview) else (title, kicker, detail, figure)
    words = previews.Preview(*map(_plain, texts))
    return _tags(shareable_origin(origin_of(request)), words)


@register.inclusion_tag("components/share_button.html", takes_context=True)
def share_button(
    context: template.Context, url: str, text: object = "", label: object = "", style: str = ""
) -> dict[str, Any]:
    """`url` may be a path, except in what a socket draws, where there is no request."""
    if url.startswith("/"):
        url = shareable_origin(origin_of(context["request"])) + url
    text = _plain(text)
    message = f"{text}\n{url}".strip()
    whatsapp = f"https://wa.me/?text={quote(message, safe='')}"
    return {"url": url, "text": text, "message": message, "whatsapp": whatsapp, "label": label, "style": style}


def _plain(text: object) -> str:
    """`{% blocktranslate asvar %}` gives text that is already escaped."""
    return unescape(text[:]) if isinstance(text, SafeString) else str(text)


@lru_cache(maxsize=256)
def _tags(origin: str, words: previews.Preview) -> SafeString:
    tags = {
        "og:site_name": "MindSoccer",
        "og:type": "website",
        "og:title": " · ".join(filter(None, (words.title, words.figure))),
        "og:description": " · ".join(filter(None, (words.kicker, words.detail))),
        "og:image": origin + previews.address_of(words),
        "og:image:width": previews.WIDTH,
        "og:image:height": previews.HEIGHT,
        "twitter:card": "summary_large_image",
    }
    return format_html_join("", '<meta property="{}" content="{}">', tags.items())
