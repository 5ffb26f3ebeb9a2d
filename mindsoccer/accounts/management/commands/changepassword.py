from typing import Any

from django.contrib.auth.management.commands import changepassword

from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action
from mindsoccer.accounts.signing_in import services
from mindsoccer.management.base import find_account


class Command(changepassword.Command):
    """Django's own would leave API tokens alive."""

    def handle(self, *args: Any, **options: Any) -> str:
        user = find_account(options["username"])
        outcome = super().handle(*args, **options | {"username": user.email})
        services.end_tokens(user)
        audit.record(Action.PASSWORD, user, None)
        return str(outcome)
