"""Drawing from a small bank and from a large one, and importing 10,000 rows."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import quantiles
from typing import NamedTuple

from django.db import connection, transaction

from bench.figure import Figure
from games.questions.bundle import load_bundle, read_bundle
from games.questions.cards import Want
from games.questions.content import store
from games.questions.content.records import Record
from games.questions.exchange import exporting, uploads
from games.questions.models import LOTS, Batch, Category, Clue, Encounter, Question, Theme, Upload
from games.questions.play import selection
from games.questions.play.selection import Bank, record_encounters
from mindsoccer import clock
from mindsoccer.accounts.models import User

SMALL, LARGE, IMPORTED = 2_500, 100_000, 10_000
DRAWS = 40
# A bank forty times the size may cost this much more a draw. A scan of it would cost twenty times more.
MOST_SLOWDOWN = 2


class Cost(NamedTuple):
    ms: float
    # Against fixed queries timed in turn with it, since a shared machine's speed changes from one minute to the next.
    in_yardsticks: float


def figures() -> Iterator[Figure]:
    french = [record for record in read_bundle() if record.language == "FR"]
    yield Figure("Load the bundled bank", _seconds(load_bundle), "s")
    yield Figure("Load it again, unchanged", 1000 * _seconds(load_bundle), "ms")
    yield from _imports(french)
    for shape, growth in (("even", Random(1).sample(french, SMALL)), ("lopsided", _lopsided(french))):
        for model in (Encounter, store.Themed, store.Filed, Clue, Question):
            connection.cursor().execute(f"DELETE FROM {model._meta.db_table}")
        # Or the small bank's themes would still be taken for large ones.
        selection._kept_search.cache_clear()
        draws = _small_bank(french)
        before = _draw_times(draws)
        _grow(growth)
        for name, after in _draw_times(draws).items():
            label = f"Draw {name}, {shape}: {before[name].ms:.1f} → {after.ms:.1f} ms"
            yield Figure(label, after.in_yardsticks / before[name].in_yardsticks, "×", at_most=MOST_SLOWDOWN)


def _lopsided(records: list[Record]) -> list[Record]:
    """What a huge import leaves: one type, one difficulty and one theme, so that everything else is rare."""
    return [replace(record, difficulty="MEDIUM", themes=("sport",), country="") for record in records if record.choices]


def copies(records: list[Record], count: int) -> list[Record]:
    numbered = enumerate(islice(cycle(records), count))
    return [replace(record, key="", text=f"{number}. {record.text}") for number, record in numbered]


@transaction.atomic
def _grow(records: list[Record]) -> None:
    """Adds `SMALL` questions, then copies them in SQL, each with another lot, which is ten times quicker."""
    first, *_others, last = (question.pk for question in store.add(copies(records, SMALL)))
    for copy in range(1, LARGE // SMALL - 1):
        shift = 10**7 * copy
        lot = f"(CAST(lot AS BIGINT) * {Random(copy).randrange(LOTS) | 1}) % {LOTS}"
        for model in (Question, store.Themed, store.Filed, Clue):
            link = "id" if model is Question else "question_id"
            changed = {"id": f"id + {shift}", link: f"{link} + {shift}", "key": f"\"key\" || '-{copy}'", "lot": lot}
            names = [str(field.column) for field in model._meta.fields]
            values = ", ".join(changed.get(name, f'"{name}"') for name in names)
            table, columns = model._meta.db_table, ", ".join(f'"{name}"' for name in names)
            connection.cursor().execute(
                f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} WHERE {link} BETWEEN {first} AND {last}"
            )
    assert Question.objects.count() == LARGE


def _small_bank(french: list[Record]) -> dict[str, tuple[Bank, Want]]:
    records = Random(0).sample(french, SMALL)
    store.add(records)
    plain = Question.objects.filter(type="STANDARD").values_list("pk", flat=True)
    club, _ = Category.objects.get_or_create(slug="club", name="Club")
    club.questions.set(plain[:30])
    batch = Batch.objects.create(name="Club night")
    batch.questions.set(Question.objects.filter(pk__in=list(plain[30:60])))
    player, _ = User.objects.get_or_create(name="Regular")
    record_encounters([player.pk], list(plain[:500]))
    bank = Bank(players=[player.pk])
    return {
        "any": (bank, Want()),
        "a hard one": (bank, Want(difficulty="HARD")),
        "by theme": (bank, Want(theme="musique")),
        "hard, by theme": (bank, Want(theme="sport", difficulty="HARD")),
        "a flash": (bank, Want(("ECLAIR",))),
        "a hard riddle": (bank, Want(("INDICES",), difficulty="HARD", clues=4)),
        "by letter": (bank, Want(("ALPHABETIQUE",), letter="X")),
        "by country": (bank, Want(country="TGO")),
        "a secret word": (bank, Want(("INDICES",), secret=True)),
        "from a category of 30": (replace(bank, category="club"), Want()),
        "from a batch of 30": (replace(bank, batch=batch.pk), Want()),
        "with a bot's decoys": (replace(bank, with_decoys=True), Want(("STANDARD",))),
    }


def _draw_times(draws: dict[str, tuple[Bank, Want]]) -> dict[str, Cost]:
    if connection.vendor == "postgresql":
        # Autovacuum does this within a minute of a large import.
        connection.cursor().execute("ANALYZE")
    return {name: _draw_time(*draw) for name, draw in draws.items()}


def _draw_time(bank: Bank, want: Want) -> Cost:
    """To pick one question and read its card: the first quartile, which a busy machine moves least."""
    rng, times, yardsticks = Random(0), [], []
    for _ in range(DRAWS):
        times.append(_seconds(lambda: bank.card(bank.pick(want, 1, (), rng)[0], rng)))
        yardsticks.append(_seconds(lambda: [list(Theme.objects.filter(slug="sport")) for _ in range(10)]))
    return Cost(1000 * quantiles(times)[0], quantiles(times)[0] / quantiles(yardsticks)[0])


def _imports(french: list[Record]) -> Iterator[Figure]:
    editor = User.objects.create(name="Editor")
    for format_name in exporting.CONTENT_TYPES:
        content = exporting.export(copies(french, IMPORTED), format_name)
        upload = Upload.objects.create(author=editor, content=content, size=len(content), created_at=clock.now())
        started = _now()
        uploads.advance(upload.pk)
        Upload.objects.filter(pk=upload.pk).update(state=Upload.State.WRITING)
        uploads.advance(upload.pk)
        elapsed = _now() - started
        imported = Question.objects.exclude(batch=None)
        assert imported.count() == IMPORTED
        yield Figure(f"Preview and import {IMPORTED:,} rows of {format_name.upper()}", elapsed, "s", at_most=30)
        imported.delete()


def _seconds(work: Callable[[], object]) -> float:
    started = _now()
    work()
    return _now() - started


def _now() -> float:
    """Processor time, which a busy machine does not inflate, unless the database works in another process."""
    return time.process_time() if connection.vendor == "sqlite" else time.perf_counter()
