from games.packs import sharing
from games.packs.models import Pack
from games.questions.content import store
from games.questions.content.records import Record, hints


def make_pack(owner, questions=3, name="Mon quiz"):
    """`questions` is a number, or a list of `Record`s or of dicts of their fields. `choices` makes a QCM."""
    if isinstance(questions, int):
        questions = [{"text": f"Question {rank} ?", "answer": str(1000 + rank)} for rank in range(1, questions + 1)]
    pack = Pack.objects.create(owner=owner, name=name)
    store.add([each if isinstance(each, Record) else _record(**each) for each in questions], pack=pack.pk)
    return pack


def _record(clues=(), **fields):
    kind = "INDICES" if clues else "QCM" if fields.get("choices") else "STANDARD"
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
    return Record(**{"type": kind, "status": "published", "clues": hints(list(clues))} | fields)


def texts_of(pack):
    return list(pack.questions.values_list("text", flat=True))


def link_of(pack):
    sharing.open_link(pack)
    pack.refresh_from_db()
    return f"/packs/link/{pack.link}"
