import json

from django.core.files.uploadedfile import SimpleUploadedFile

from games.packs import from_bank, importing, reporting, sharing, writing
from games.packs.models import Pack, PackReport
from games.packs.web.api import PackParser
from games.questions.content import rules
from mindsoccer.accounts.models import User
from tests.safety.limits.attempts import SHOWN_AGAIN, Refusal, Size, ask, length_of, submit, times, too_long


def create(world, name="Quiz", count=0, **fields):
    questions = [{"text": f"Combien font {rank} et un ?", "answer": str(rank + 1), **fields} for rank in range(count)]
    ask(world, "/api/packs", {"name": name, "questions": questions})


def own(world, count):
    owner = world.people["stranger"]
    Pack.objects.bulk_create(Pack(owner=owner, name="Quiz") for _ in range(count - 1))
    writing.create_pack(owner, "Quiz")


def name_co_author(world, number):
    sharing.add_co_author(world.pack, User.objects.create_user(f"co{number}@example.org", None, name="Co"))


SIZES = {
    "Quizzes": Size(writing.MAX_PACKS, Refusal(409, None, "{} quizzes"), own),
    "Questions in a quiz": Size(
        rules.MAX_PACK_QUESTIONS, Refusal(422, "questions", "{} elements"), lambda w, n: create(w, count=n)
    ),
    "A quiz's name": Size(writing.LONGEST_NAME, too_long("name"), lambda w, n: create(w, name="é" * n)),
    "A question's time": Size(
        rules.MAX_SECONDS, Refusal(422, "questions.0", "to {} seconds"), lambda w, n: create(w, count=1, seconds=n)
    ),
    "Co-authors of a quiz": Size(
        sharing.MAX_CO_AUTHORS,
        Refusal(422, None, "{} co-authors"),
        lambda w, n: times(n, lambda number: name_co_author(w, number)),
    ),
    "The reason for reporting a quiz": Size(
        length_of(PackReport, "reason"),
        too_long("reason", SHOWN_AGAIN),
        lambda w, n: submit(w, f"/packs/{w.pack.pk}/report", reason="é" * n),
    ),
    "A quiz sent to the API": Size(
        PackParser.most_bytes,
        Refusal(413, None, "2048 KB"),
        lambda w, n: ask(w, "/api/packs", json.dumps({"name": "Quiz"}).ljust(n)),
    ),
}
USES = {
    "new-pack": lambda w: writing.create_pack(w.insider, "Quiz"),
    "pack-import": lambda w: importing.receive(w.insider, w.pack, SimpleUploadedFile("a.csv", b"question")),
    "pack-import-reading": lambda w: importing.read_again(w.insider, w.pack_upload),
    "pack-export": lambda w: ask(w, f"/packs/{w.pack.pk}/export.json"),
    "bank-lookup": lambda w: from_bank.search(w.insider, w.pack),
    "co-author": lambda w: sharing.add_co_author(w.pack, w.rival),
    "pack-report": lambda w: reporting.report_pack(w.rival, w.pack, "Non"),
}
