"""The quiz's parts of shared pages."""

from typing import Any

from django.template import Context
from django.utils.translation import gettext as _

from games.rooms import supply
from games.rooms.variants import VARIANTS, setup_of
from games.web.catalogue import FAMILIES


def catalogue(context: Context | None = None) -> dict[str, Any]:
    return {"families": [(family.title, family.variants) for family in FAMILIES]}


def coverage(context: Context) -> dict[str, Any]:
    options = {"language": context["language"]}
    playable = [variant for variant in VARIANTS.values() if setup_of(variant, options)["rounds"]]
    return {"modes": [(_(variant.name), supply.missing(variant, options)) for variant in playable]}
