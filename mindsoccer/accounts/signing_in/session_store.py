"""Django's sessions in the database, read with a prepared query, since every page and socket reads one."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from mindsoccer.hosting.prepared import Prepared

_by_key = Prepared(lambda key: Session.objects.filter(pk=key))


# The class's name is in the salt of what is stored.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for stored in _by_key(self.session_key or ""):
            if stored.expire_date > timezone.now():
                data: dict[str, Any] = self.decode(stored.session_data)
                # Django would log out a session that names the backend of an earlier release.
                if BACKEND_SESSION_KEY in data:
                    data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
                return data
        return super().load()
