"""The house's players. Any number of rooms can seat the same bot."""

from collections.abc import Collection

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import BotLevel, User
from mindsoccer.errors import Invalid

# Ten a level: enough for two full teams.
NAMES = {
    "easy": "Colibri Gecko Koala Lapin Moineau Pingouin Poussin Panda Tortue Criquet",
    "medium": "Gazelle Caïman Dauphin Fennec Héron Impala Okapi Renard Toucan Zèbre",
    "hard": "Guépard Aigle Cobra Faucon Jaguar Lion Mamba Orque Panthère Requin",
}


def require_level(level: str) -> None:
    if level not in BotLevel.values:
        raise Invalid(_("A bot's level is easy, medium or hard."), field="level")


def bot(level: str, *, taken: Collection[int] = ()) -> User:
    """The first bot of that level whose id is not in `taken`."""
    for name in NAMES[level].split():
        user = User.objects.get_or_create(name=name, bot_level=level, defaults={"password": make_password(None)})[0]
        if user.pk not in taken:
            return user
    raise LookupError(f"Every {level} bot is taken")
