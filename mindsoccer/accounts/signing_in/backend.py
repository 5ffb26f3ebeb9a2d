"""Django's authentication backend, with a prepared query, since every page and socket loads its player."""

from django.contrib.auth.backends import ModelBackend

from mindsoccer.accounts.models import User
from mindsoccer.hosting.prepared import Prepared

_by_id = Prepared(lambda pk: User.objects.filter(pk=pk))


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _by_id(user_id)), None)
