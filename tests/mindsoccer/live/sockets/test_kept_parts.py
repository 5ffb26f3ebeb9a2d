import uuid

import pytest
from django.template import Engine, Template

from mindsoccer.live.web.kept_parts import Blank, drawn


@pytest.fixture
def draw(monkeypatch):
    name, source = uuid.uuid4().hex, "{% if clock %}{{ clock }}{% else %}-{% endif %} {{ who }} {{ fact }} {{ who }}"

    def draw(clock, who, fact=""):
        return drawn(name, {"clock": Blank(clock), "who": Blank(who), "fact": fact}, "fr")

    draw.count = 0

    def get_template(engine, name):
        draw.count += 1
        return Template(source)

    monkeypatch.setattr(Engine, "get_template", get_template)
    return draw


def test_one_drawing_serves_every_value_of_its_blanks(draw):
    assert [draw(5, "Awa"), draw(12_000, "Koffi"), draw(-1, "Awa")] == [
        "5 Awa  Awa",
        "12000 Koffi  Koffi",
        "-1 Awa  Awa",
    ]
    assert draw.count == 1


def test_another_fact_or_an_empty_blank_is_another_drawing(draw):
    assert [draw(5, "Awa"), draw(None, "Awa"), draw(5, "Awa", "!")] == ["5 Awa  Awa", "- Awa  Awa", "5 Awa ! Awa"]
    assert draw.count == 3


def test_a_players_text_stays_text_in_a_blank(draw):
    draw(5, "Awa")
    assert draw(5, "<i>\"'{0}") == "5 &lt;i&gt;&quot;&#x27;{0}  &lt;i&gt;&quot;&#x27;{0}"
