from datetime import date

import pytest
from django.template import Context, Template
from django.utils import translation


@pytest.mark.parametrize(
    ("language", "day", "written"),
    [
        ("fr", 1, "1er janvier 2027; vendredi 1er janvier; 01/01/2027"),
        ("fr", 21, "21 janvier 2027; jeudi 21 janvier; 21/01/2027"),
        ("en", 1, "1 January 2027; Friday 1 January; 1 Jan 2027"),
    ],
)
def test_a_date_reads_as_its_language_writes_it(language, day, written):
    page = Template('{{ day }}; {{ day|date:"l j F" }}; {{ day|date:"SHORT_DATE_FORMAT" }}')
    with translation.override(language):
        assert page.render(Context({"day": date(2027, 1, day)})) == written
