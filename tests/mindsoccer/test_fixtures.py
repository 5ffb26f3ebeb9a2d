import contextvars

from django.test import override_settings
from django.utils import translation


def test_changing_the_language_starts_afresh_and_leaves_nothing_to_slow_later_tests():
    translation.activate("fr")
    before = len(contextvars.copy_context())
    with override_settings(LANGUAGE_CODE="en"):
        assert translation.get_language() == "en"
        translation.activate("en")
    assert (translation.get_language(), len(contextvars.copy_context())) == ("fr", before)
