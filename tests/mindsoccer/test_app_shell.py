import re

from django.contrib.staticfiles import finders
from PIL import Image

from tests.support import browser_of


def test_the_manifests_icons_have_the_sizes_that_it_gives(client):
    reply = client.get("/manifest.webmanifest")
    assert (reply["Content-Type"], reply.json()["display"]) == ("application/manifest+json", "standalone")
    assert {icon["sizes"] for icon in reply.json()["icons"]} == {"192x192", "512x512"}
    for icon in reply.json()["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_the_worker_and_the_offline_page_are_the_same_for_everyone(client, awa):
    for path in ("/sw.js", "/offline"):
        reply = browser_of(awa).get(path)
        assert (reply.text, reply["Cache-Control"]) == (client.get(path).text, "no-cache")


def test_the_worker_keeps_all_that_the_offline_page_loads(client):
    loaded = set(re.findall(r'"/static/[^"]+"', client.get("/offline").text))
    assert len(loaded) == 3
    assert [file for file in loaded if file not in client.get("/sw.js").text] == []
