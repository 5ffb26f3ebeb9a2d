"""What the quiz's templates need beyond a room's view."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.mode import Mode
from games.engine.state import Json, leader
from games.modes import ROUNDS
from games.packs.models import Pack
from games.questions.cards import PROJECTOR_SOUND
from games.questions.models import Batch, Category
from games.rooms import pack_supply
from games.rooms.variants import VARIANTS, Variant, rounds_of
from games.web import catalogue, commentary, labels, story, verdicts, wording
from games.web.forms import LANGUAGE_NAMES, STRETCHES
from games.web.labels import typeset
from mindsoccer.live.kinds import TAP_TO_ANSWER
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.templatetags.ui import icon, signed

register = template.Library()
register.filter(catalogue.players)
register.filter(catalogue.duration)
register.filter(labels.theme_name)
register.filter(labels.difficulty_name)
register.filter(labels.country_name)
register.filter(labels.option_label)
register.filter(typeset)
register.filter(commentary.seconds)
register.filter(story.have_media)
register.filter(verdicts.banner)
register.filter(leader)


@register.filter
def at(container: Any, key: Any) -> Any:
    return container.get(key) if isinstance(container, dict) else None


@register.filter
def variant(slug: str) -> Variant:
    return VARIANTS.get(slug) or ROUNDS[slug]


@register.filter
def word(code: str) -> str:
    return _(wording.WORDS[code])


@register.filter
def minutes(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02d}"


@register.filter
def instruction(prompt: Json) -> str:
    return _(wording.TOPICS[prompt["topic"]][0])


@register.filter
def awaited(topic: str, who: str) -> str:
    return _(wording.TOPICS[topic][1]) % {"who": who}


@register.filter
def feed_lines(feed: list[Json], room: Snapshot) -> list[commentary.CommentaryLine]:
    """The newest first."""
    lines = (commentary.describe(event["type"], event["payload"], room) for event in reversed(feed))
    return [line for line in lines if line]


@register.filter
@lru_cache(maxsize=2048)
def as_item(line: commentary.CommentaryLine) -> SafeString:
    """A line stays in the feed for several moves."""
    points = format_html("<b>{}</b>", signed(line.points)) if line.points else ""
    item = '<li class="{} side-{}">{}<span class="grow">{}</span>{}</li>'
    return format_html(item, line.tone, line.side, icon(line.icon), line.text, points)


@register.filter
def round_table(view: Json) -> list[tuple[str, Json]]:
    """Its lines add up to the score, even when the game stopped during a round."""
    points, adjustments = view["roundScores"], view["adjustments"]
    rest = {side: score - sum(part[side] for part in (*points, adjustments)) for side, score in view["scores"].items()}
    points = [*points, rest] if any(rest.values()) else points
    lines = [(_(ROUNDS[slug].name), part) for slug, part in zip(view["rounds"], points, strict=False)]
    return [*lines, (_("Referee"), adjustments)] if any(adjustments.values()) else lines


@register.filter
def round_modes(played: Variant, options: Json | None = None) -> list[Mode]:
    return [ROUNDS[round_["mode"]] for round_ in rounds_of(played, options or {})]


@register.filter
def option_badges(room: Snapshot) -> list[str]:
    played, options = VARIANTS[room.variant], room.options
    badges = [LANGUAGE_NAMES.get(options.get("language", "FR"), options.get("language", ""))]
    if isinstance(played, Mode):
        for option in played.options:
            value = options.get(option.name, option.default)
            pair = _labelled(_(option.label), value)
            badges.append(_(option.label) if value is True else pair if value else "")
        narrowed = any(options.get(name) for name in ("themes", "category", "batch", "pack"))
        theme = options.get("theme") or ("" if narrowed else played.usual_theme)
        badges.append(_("All themes") if theme == "all" else theme and _labelled(_("Theme"), labels.theme_name(theme)))
    badges += [_labelled(_("Theme"), labels.theme_name(theme)) for theme in options.get("themes", ())]
    if difficulty := options.get("difficulty"):
        badges.append(labels.difficulty_name(difficulty))
    if options.get(TAP_TO_ANSWER):
        badges.append(_("Tap to answer"))
    if options.get(PROJECTOR_SOUND):
        badges.append(_("Sounds on the projector only"))
    if (stretch := options.get("stretch", 1)) != 1:
        badges.append(_labelled(_("Time to answer"), dict(STRETCHES)[f"{stretch:g}"]))
    if category := options.get("category"):
        badges += Category.objects.filter(slug=category).values_list("name", flat=True)
    if batch := options.get("batch"):
        badges += Batch.objects.filter(pk=batch).values_list("name", flat=True)
    return [badge for badge in badges if badge]


@register.simple_tag
def pack_terms(room: Snapshot) -> Json | None:
    """What a lobby says of its pack. None once that is deleted."""
    if not (pack := Pack.objects.filter(pk=room.options["pack"]).first()):
        return None
    return {"name": pack.name, "lacking": pack_supply.from_the_bank(pack, VARIANTS[room.variant], room.options)}


def _labelled(label: str, value: object) -> str:
    return _("%(who)s: %(what)s") % {"who": label, "what": value}
