import html
import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from mindsoccer.sharing import previews


def tags_of(page):
    return {name: html.unescape(text) for name, text in re.findall(r'<meta property="(.+?)" content="(.*?)">', page)}


def words_in_picture(page):
    token = tags_of(page)["og:image"].rsplit("/", 1)[1].removesuffix(".jpg")
    return previews.Preview(*previews._signer().unsign_object(token))


def crawl(path):
    """The words of a link's picture, once sure that fetching the page and the picture wrote nothing."""
    with CaptureQueriesContext(connection) as queries:
        page = Client().get(path, follow=True)
        picture = Client().get(tags_of(page.text)["og:image"])
    assert (page.status_code, picture["Content-Type"]) == (200, "image/jpeg")
    assert [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []
    return words_in_picture(page.text)
