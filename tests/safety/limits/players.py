import io
import struct
import zlib

from django.core.files.uploadedfile import SimpleUploadedFile

from mindsoccer.accounts.guarding.factors import MAX_CODE_LENGTH
from mindsoccer.accounts.models import MAX_NAME_LENGTH, SitePage, User
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.signing_in.services import MAX_PASSWORD_LENGTH
from mindsoccer.inputs.images import MAX_MEGAPIXELS, MEGABYTE, clean_image
from mindsoccer.live.ratings import boards
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Sanction
from mindsoccer.social.people import directory
from mindsoccer.social.web.socket import MOST_CHATS
from tests.safety.limits.attempts import (
    SHOWN_AGAIN,
    Refusal,
    Size,
    ask,
    auth,
    follow,
    length_of,
    only_size,
    submit,
    too_high,
    too_long,
)
from tests.support import PASSWORD
from tests.tournaments import support as cups


def png_header(millions):
    png = cups.picture().read()
    header = b"IHDR" + struct.pack(">II", 1000, millions * 1000) + b"\x01\x00\0\0\0"
    return io.BytesIO(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:45])


def padded_picture(size):
    return SimpleUploadedFile("a.png", cups.picture().read().ljust(size, b"\0"))


SIZES = {
    "A player's name": Size(MAX_NAME_LENGTH, too_long("name"), lambda w, n: auth("guest", name="é" * n)(w)),
    "A search for a player": Size(MAX_NAME_LENGTH, too_long("q"), lambda w, n: directory.search(w.insider, "é" * n)),
    "An e-mail address": Size(
        length_of(User, "email"),
        too_long("email"),
        lambda w, n: auth("register", name="Awa", email="@example.org".rjust(n, "a"), password=PASSWORD)(w),
    ),
    "A password": Size(
        MAX_PASSWORD_LENGTH,
        too_long("password"),
        lambda w, n: auth("register", name="Awa", email="awa@example.org", password="é" * n)(w),
    ),
    "A one-time code": Size(
        MAX_CODE_LENGTH,
        too_long("otp"),
        lambda w, n: auth("login", email=w.rival.email, password=PASSWORD, otp="1" * n)(w),
    ),
    "The terms, privacy or contact page": Size(
        length_of(SitePage, "text"),
        too_long("text", SHOWN_AGAIN),
        lambda w, n: submit(w, "/admin/accounts/sitepage/add/", kind="terms", language="fr", text="é" * n),
    ),
    "A photo": Size(
        editing.PHOTO_MEGABYTES * MEGABYTE,
        Refusal(413, "photo", "This file is too large"),
        lambda w, n: editing.set_photo(w.rival, padded_picture(n)),
    ),
    "Any picture": Size(
        MAX_MEGAPIXELS,
        Refusal(413, "file", "{} million"),
        lambda w, n: only_size(lambda: clean_image(png_header(n), field="file", max_megabytes=1)),
    ),
    "A chat message": Size(
        chat.Policy.max_length, too_long("message"), lambda w, n: chat.post(w.values["key"], w.insider, "é" * n)
    ),
    "Conversations that a page follows": Size(MOST_CHATS, Refusal("invalid", None, "follow {} conversations"), follow),
    "A sanction's reason": Size(
        length_of(Sanction, "reason"),
        too_long("reason", SHOWN_AGAIN),
        lambda w, n: submit(
            w, "/admin/social/sanction/add/", user=w.rival.pk, kind=Sanction.Kind.values[0], reason="é" * n
        ),
    ),
    "Pages of a leaderboard": Size(boards.LAST_PAGE, too_high("page"), lambda w, n: ask(w, "/api/leaderboard", page=n)),
}
