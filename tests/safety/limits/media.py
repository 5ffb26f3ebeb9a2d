import io
import zipfile

from games.questions.content import rules
from games.questions.exchange import archives, items
from games.questions.exchange.reading import read_file
from games.questions.media import cleaning, files
from games.questions.media.models import MediaFile
from mindsoccer.inputs.images import MEGABYTE
from tests.games.packs.support import make_pack
from tests.games.questions.media.samples import picture, sound, upload
from tests.safety.limits.attempts import Refusal, Size, only_size
from tests.safety.limits.bank import question, shorten

WAV_HEADER = 44


def archive_of(members=1, unpacked=1):
    """The archive's directory says how large each member is."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(members):
            archive.writestr(f"{number}.png" if number else "quiz.csv", "")
        archive.getinfo("quiz.csv").file_size = unpacked
    return archives.Archive(content.getvalue())


def send(world, content):
    return files.receive(upload(content), sender=world.rival, owner=world.rival)


def holding(world, size, *, in_a_pack):
    """A first file is made to weigh all that a second leaves."""
    if in_a_pack:
        asked = make_pack(world.rival, 1).questions[0]
        first = files.attach(asked, upload(sound(1)), sender=world.rival, owner=world.rival)
    else:
        first = send(world, sound(1))
    MediaFile.objects.filter(pk=first.pk).update(size=size - len(sound(2)))
    send(world, sound(2))


SIZES = {
    "A ZIP or a workbook": Size(
        items.MAX_ARCHIVE_BYTES,
        Refusal(413, None, "This file is over 110 MB"),
        lambda w, n: only_size(lambda: read_file(b"PK\x03\x04".ljust(n), items.Options())),
    ),
    "A ZIP, unpacked": Size(
        archives.MAX_UNPACKED_BYTES, Refusal(413, None, "Unpacked, this ZIP"), lambda w, n: archive_of(unpacked=n)
    ),
    "Files in a ZIP": Size(archives.MAX_MEMBERS, Refusal(413, None, "over {} files"), lambda w, n: archive_of(n)),
    "A question's picture, as it is sent": Size(
        cleaning.MAX_SENT_MEGABYTES * MEGABYTE,
        Refusal(413, "file", "This file is too large"),
        lambda w, n: send(w, picture().ljust(n, b"\0")),
    ),
    "A question's sound": Size(
        cleaning.MAX_SOUND_MEGABYTES * MEGABYTE,
        Refusal(413, "file", "This sound is over 5 MB"),
        lambda w, n: send(w, sound(seconds=(n + 1 - WAV_HEADER) // 2 / 48_000, rate=48_000)),
    ),
    "A sound's length": Size(
        cleaning.MAX_SOUND_SECONDS, Refusal(413, "file", "Cut it to {} s"), lambda w, n: send(w, sound(seconds=n))
    ),
    "A picture's or a sound's description": Size(
        rules.LONGEST["media_description"],
        shorten("media_description"),
        lambda w, n: question(media_description="é" * n),
    ),
    "A picture's or a sound's credit": Size(
        rules.LONGEST["media_credit"], shorten("media_credit"), lambda w, n: question(media_credit="é" * n)
    ),
    "Pictures and sounds in an account's quizzes": Size(
        files.QUOTA_MEGABYTES * MEGABYTE,
        Refusal(413, "file", "An account keeps 100 MB"),
        lambda w, n: holding(w, n, in_a_pack=True),
    ),
    "Pictures and sounds that an account stores in a day": Size(
        files.DAILY_MEGABYTES * MEGABYTE,
        Refusal(413, "file", "Try again tomorrow"),
        lambda w, n: holding(w, n, in_a_pack=False),
    ),
}
