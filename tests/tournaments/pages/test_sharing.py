import io

import pytest
from django.test import Client
from PIL import Image

from mindsoccer.sharing.posters import Poster
from tests.mindsoccer.sharing.support import crawl
from tests.support import browser_of
from tests.tournaments import support as s
from tournaments.entrants import by_name
from tournaments.lifecycle import organising
from tournaments.scoring import results

FREE = {"entry_fee": 0, "prize_pool": 0, "game_type": "other", "game_name": "Ludo"}


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, once sure that it lies inside the picture."""
    texts, write = [], Poster.write

    def spy(poster, x, middle, text, *args, **options):
        assert (0 < x < poster.image.width, 0 < middle < poster.image.height) == (True, True)
        texts.append(text)
        write(poster, x, middle, text, *args, **options)

    monkeypatch.setattr(Poster, "write", spy)
    return texts


def test_a_public_tournament_is_named_and_a_private_one_is_not(organiser):
    public, _ = s.started(organiser, 2, name="Coupe du Zou")
    assert crawl(f"{public.get_absolute_url()}/bracket").title == "Coupe du Zou"
    private, players = s.started(organiser, 2, name="Secret", visibility="private")
    assert "Secret" not in "".join(crawl(private.get_absolute_url()))
    assert Client().get(f"/tournaments/{private.pk}/bracket.png").status_code == 404
    page = browser_of(players[0]).get(f"/tournaments/{private.pk}/bracket").text
    assert f'data-share="http://testserver/tournaments/{private.unique_url}/bracket"' in page


@pytest.mark.parametrize(
    ("size", "terms"),
    [
        (2, {}),
        (6, {"format": "double_elimination"}),
        (256, {}),
        (5, {"format": "round_robin"}),
        (14, {"format": "groups_then_knock_out", "groups": 4, "qualifiers": 2}),
    ],
)
def test_a_picture_holds_every_entry(organiser, client, written, size, terms):
    cup = s.make_tournament(organiser, size, name="Coupe d’été", **FREE, **terms)
    names = {f"Équipe {number}" for number in range(size)}
    by_name.add(cup, organiser, sorted(names))
    organising.start(cup, organiser)
    results.enter_score(cup.matches.to_play().first(), organiser, 3, 1)
    for sheet in ("standings",) if "groups" in terms else ("bracket", "standings"):
        written.clear()
        response = client.get(f"{cup.get_absolute_url()}/{sheet}.png")
        assert response["Content-Disposition"] == f'attachment; filename="coupe-dete-{sheet}.png"'
        assert names <= set(written)
        assert max(Image.open(io.BytesIO(response.content)).size) < 10_000


def test_a_picture_is_drawn_again_only_after_a_change(organiser, client, written):
    cup = s.make_tournament(organiser, 2)
    address = f"{cup.get_absolute_url()}/bracket.png"
    assert "until the draw is made" in client.get(address, follow=True).text
    s.begin(cup, s.fill(cup))
    before = client.get(address).content
    written.clear()
    assert (client.get(address).content, written) == (before, [])
    s.play_out(cup, score=(17, 4))
    client.get(address)
    assert {"17", "4"} <= set(written)
