from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser, FormParser, MultiPartParser

from mindsoccer.errors import Invalid, TooLarge
from mindsoccer.inputs import intake

MAX_BODY_BYTES = 64 * 1024


class BoundedJSONParser(BaseParser):
    """DRF's own JSON parser reads a body of any size, and lets deep nesting crash the request."""

    media_type = "application/json"
    most_bytes = MAX_BODY_BYTES

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(self.most_bytes + 1)
        if len(body) > self.most_bytes:
            raise TooLarge(_("A JSON body may hold %(limit)d KB at most.") % {"limit": self.most_bytes // 1024})
        try:
            data = intake.read_json(body)
        except ValueError as error:
            raise Invalid(_("The body is not valid JSON: %(cause)s") % {"cause": error}) from error
        if not isinstance(data, dict):
            raise Invalid(_("The body must be a JSON object."))
        return data


class CheckedFormParser(FormParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        intake.check_fields(fields := super().parse(*args, **kwargs))
        return fields


class CheckedMultiPartParser(MultiPartParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        parsed = super().parse(*args, **kwargs)
        intake.check_fields(parsed.data)
        return parsed
