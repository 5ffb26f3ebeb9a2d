import pytest

from games.tribune.report.stored import report_of
from games.tribune.rooms import hosting, scene
from games.tribune.rooms.answering import AnswerBox, Sent
from games.tribune.rooms.opening import open_tribune
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.rooms import lobby
from mindsoccer.live.runtime import heartbeat
from tests.games.packs.support import make_pack
from tests.games.support import wait_for_wake

QUESTIONS = [
    {"text": "Capitale du Bénin ?", "answer": "Porto-Novo", "explanation": "Cotonou est la plus grande ville."},
    {"text": "Combien font 100 × 100 ?", "answer": "10\u00a0000", "choices": ["1\u00a0000", "10\u00a0000"]},
    {"text": "Capitale du Togo ?", "answer": "Lomé", "seconds": 5},
]


class Hall:
    """A Tribune whose players are all connected, on a clock that stands still."""

    def __init__(self, host, time, names=("Ama", "Bio", "Coco"), questions=QUESTIONS, **options):
        self.host, self.time, self.pack = host, time, make_pack(host, questions)
        self.code = open_tribune(host, {"pack": self.pack.pk, **options}).code
        self.players = [self.join(name) for name in names]
        self.connect(*self.players)

    @property
    def scene(self):
        return scene.read_scene(self.code)

    def join(self, name, table=""):
        lobby.join(self.code, user := User.objects.create(name=name, is_guest=True, language="en"), table)
        return user

    def connect(self, *users):
        heartbeat.Pulse.objects.get_or_create(process=heartbeat.PROCESS, defaults={"at": clock.now()})
        scene.note_presence(self.scene, {user.pk for user in users})

    def start(self):
        lobby.start(self.code, self.host)
        self.wait()
        return self

    def wait(self):
        wait_for_wake(self.code, self.time)

    def answer(self, user, text, after=0, lag_ms=0):
        """Returns the code of the refusal, if any."""
        self.time.shift(after)
        [refusal] = AnswerBox(self.code).store([Sent(self.scene.round.pk, user.pk, text, clock.now_ms(), lag_ms)])
        return refusal and refusal.code

    def act(self, action, **fields):
        hosting.act(self.code, self.host, {"action": action, **fields})

    def scores(self):
        """What the hall is shown, which the report must agree with."""
        shown = {line.name: (line.score, line.rank) for line in self.scene.standings.values()}
        assert shown == {line.name: (line.score, line.rank) for line in report_of(self.scene.room).players}
        return shown


@pytest.fixture
def open_hall(awa, time, no_outage):
    return lambda *args, **options: Hall(awa, time, *args, **options)


@pytest.fixture
def hall(open_hall):
    """Its first question is open."""
    return open_hall().start()
