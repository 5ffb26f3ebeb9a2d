"""Where an import's questions go: the bank, or a pack, which changes nothing that the bank's editors look after."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.questions.cards import SECRET_WORD_CATEGORY
from games.questions.content import rules
from games.questions.exchange.items import Reading
from games.questions.exchange.tags import Tags
from games.questions.models import Question
from mindsoccer.accounts.models import User

NOT_FOR_A_PACK = ("status", "labels", "expires_on")
LONGEST_LIST = 200


class Destination:
    def __init__(self, pack: int | None) -> None:
        self.pack = pack
        self.questions = Question.with_packs.filter(pack=pack) if pack else Question.objects.all()
        self.has_it = _("Already in this quiz.") if pack else _("Already in the bank.")
        self._held = self.questions.count() if pack else 0

    @property
    def owner(self) -> User | None:
        """Whose quota the files count against."""
        return User.objects.filter(packs=self.pack).first() if self.pack else None

    def readable(self, values: dict[str, Any]) -> dict[str, Any]:
        """Without what it would not keep, so that no row is refused for that."""
        left_out = NOT_FOR_A_PACK if self.pack else ("seconds",)
        return {name: value for name, value in values.items() if name not in left_out}

    def adapt(self, fields: dict[str, Any], themes: Tags) -> dict[str, Any]:
        if not self.pack:
            return fields
        for name, known in (("themes", themes.slugs), ("categories", {SECRET_WORD_CATEGORY})):
            if name in fields:
                fields[name] = tuple(slug for slug in fields[name] if slug in known)
        return fields | {"status": Question.Status.PUBLISHED.value}

    def take_a_place(self) -> str:
        """For one more question. Says why there is none."""
        self._held += 1
        return rules.pack_is_full() if self.pack and self._held > rules.MAX_PACK_QUESTIONS else ""

    def notes(self, reading: Reading, themes: Tags) -> Iterator[str]:
        if not self.pack:
            if any(item.values.get("seconds") for item in reading.items):
                yield _("Times are left out: in the bank, each game sets its own.")
            return
        if themes.new:
            names = Truncator(", ".join(themes.new.values())).chars(LONGEST_LIST)
            yield _("Themes that the site does not have are left out: %(names)s.") % {"names": names}
        if self._held > rules.MAX_PACK_QUESTIONS:
            yield rules.pack_is_full()
