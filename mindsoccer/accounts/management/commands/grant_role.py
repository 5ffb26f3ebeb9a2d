from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from mindsoccer.accounts import roles
from mindsoccer.accounts.management.base import PlayerCommand
from mindsoccer.errors import Refused


class Command(PlayerCommand):
    help = "Puts a player in the Administrators or the Editors group."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("role", type=str.capitalize, choices=list(roles.ROLES))
        parser.add_argument("--revoke", action="store_true", help="take them out of it instead")

    def handle(self, *args: Any, email: str, role: str, revoke: bool, **options: Any) -> None:
        user = self.player(email)
        try:
            roles.set_role(user, role, held=not revoke)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(f"{user.email} is {'not ' if revoke else ''}in the {role} group.")
