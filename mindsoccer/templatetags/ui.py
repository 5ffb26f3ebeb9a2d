"""Tags that every template has without loading them."""

from functools import lru_cache

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from mindsoccer.hosting.internals.icons import svg_of
from mindsoccer.plugging import slots

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=512)
def icon(name: str) -> SafeString:
    """A decorative Lucide icon, sized by the text around it."""
    return mark_safe(svg_of(name).replace("<svg", '<svg class="icon" aria-hidden="true"'))


@register.simple_tag
@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    # Any mask can be scanned, and trying all eight would be most of the cost of a lobby.
    code = segno.make(url, micro=False, mask=2)
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff", border=3))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    assert context.template is not None
    parts = []
    for filling in slots.fillings(name):
        extra = filling.provider(context) if filling.provider else {}
        if extra is not None:
            with context.push(extra):
                parts.append(context.template.engine.get_template(filling.template).render(context))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def current_in(context: template.Context, *views: str) -> SafeString:
    """Marks a menu's link on the pages whose view's name starts with one of these."""
    match = getattr(context.get("request"), "resolver_match", None)
    return mark_safe('aria-current="true"' if match and match.view_name.startswith(views) else "")


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"
