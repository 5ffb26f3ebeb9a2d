"""Reading the operator's variables. An empty one is unset, and a wrong one stops the start with its name.

No message repeats a value, since several hold a password.
"""

import json
import os
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return [item.strip() for item in text(name).split(",") if item.strip()]


def choice(name: str, choices: Collection[str], default: str) -> str:
    """In any case."""
    for known in choices:
        if known.lower() == text(name, default).lower():
            return known
    raise _wrong(name, f"one of {', '.join(choices)}")


def flag(name: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, on + off, "0") in on


def number(name: str, default: float, *, most: float) -> float:
    try:
        if 0 <= (value := float(text(name) or default)) <= most:
            return value
    except ValueError:
        pass
    raise _wrong(name, f"a number from 0 to {most:g}")


def json_object(name: str) -> dict[str, Any]:
    try:
        if isinstance(value := json.loads(text(name, "{}")), dict):
            return value
    except ValueError:
        pass
    raise _wrong(name, 'a JSON object, such as {"location": "/srv/uploads"}')


def url(name: str, schemes: Collection[str], default: str = "") -> str:
    value = text(name, default)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise _wrong(name, f"an address that begins with one of {', '.join(f'{scheme}://' for scheme in schemes)}")
    return value


def origin(name: str) -> str:
    return _origin(name, text(name)) if text(name) else ""


def origins(name: str) -> list[str]:
    return [_origin(name, item) for item in items(name)]


def _origin(name: str, value: str) -> str:
    """As a browser sends it: in lower case, with no final slash."""
    value = value.lower().rstrip("/")
    try:
        parts = urlsplit(value)
        if parts.hostname and parts.port != 0 and value in (f"http://{parts.netloc}", f"https://{parts.netloc}"):
            return value
    except ValueError:
        pass
    raise _wrong(name, "an address with a scheme and no path, such as https://quiz.example.org")


def _wrong(name: str, expected: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} takes {expected}.")
