"""The OpenAPI schema takes about a second to work out, and anyone may ask for it, so a process does it once."""

from typing import Any

from django.conf import settings
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

_by_language: dict[str, Any] = {}


class RememberingGenerator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        asked = translation.get_language() or ""
        language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        if language not in _by_language:
            with translation.override(language):
                _by_language[language] = super().get_schema(request, public)
        return _by_language[language]
