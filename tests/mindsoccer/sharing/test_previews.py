import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.template import RequestContext, Template
from PIL import Image

from mindsoccer.sharing import drawing, previews
from tests.mindsoccer.sharing.support import tags_of, words_in_picture

NAME = """L'Été <b> & "Cie" &amp;"""
pytestmark = pytest.mark.django_db


def rendered(rf, source):
    return Template(source).render(RequestContext(rf.get("/"), {"name": NAME}))


def test_a_crawler_gets_a_small_picture_without_a_query_or_a_cookie(client, django_assert_num_queries):
    address = tags_of(client.get("/").text)["og:image"]
    assert address.startswith("http://testserver/previews/")
    client.cookies.clear()
    with django_assert_num_queries(0):
        response = client.get(address)
    assert Image.open(io.BytesIO(response.content)).size == (1200, 630)
    assert len(response.content) < 100_000
    assert "immutable" in response["Cache-Control"]
    assert not response.cookies


def test_nobody_can_put_their_own_words_in_a_picture(client):
    words, other = (previews.token_of(previews.Preview(title)).split(":") for title in ("Duel", "Send money"))
    assert client.get(f"/previews/{other[0]}:{words[1]}.jpg").status_code == 404


@pytest.mark.parametrize("given", ["", "{% blocktranslate asvar name %}{{ name }}{% endblocktranslate %}"])
def test_a_name_stays_as_it_was_typed(rf, given):
    page = rendered(rf, given + '{% preview name %}{% share_button "/r/ABC" text=name %}')
    assert "<b>" not in page
    assert tags_of(page)["og:title"] == words_in_picture(page).title == NAME
    link = urlsplit(html.unescape(re.search(r'href="(.+?)"', page)[1]))
    assert (link.netloc, parse_qs(link.query)) == ("wa.me", {"text": [f"{NAME}\nhttp://testserver/r/ABC"]})


def test_the_font_has_the_letters_of_french_and_of_west_african_names():
    face = drawing.font(30)
    missing = bytes(face.getmask("\uffff"))
    assert bytes(face.getmask("漢")) == missing
    assert [letter for letter in "àâçéèêëîïôùûÿœÉÇŒ«»’–…½ɛɔɖŋẹọṣ" if bytes(face.getmask(letter)) == missing] == []


def test_text_is_cut_to_its_place_and_loses_only_emoji():
    face = drawing.font(40)
    lines = drawing.wrapped("W" * 80 + " et encore" * 30, face, 500, 2)
    assert [(line[-1], face.getlength(line) <= 500) for line in lines] == [("…", True)] * 2
    assert drawing.drawable("Le\u0301a ❤️ n° 1 👍🏾\n!") == "Léa n° 1 !"
