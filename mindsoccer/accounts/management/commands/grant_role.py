from argparse import ArgumentParser
from typing import Any

from mindsoccer.accounts import roles
from mindsoccer.management.base import SiteCommand, find_account


class Command(SiteCommand):
    help = "Puts a player in the Administrators or the Editors group."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("role", type=str.capitalize, choices=list(roles.ROLES))
        parser.add_argument("--revoke", action="store_true", help="take them out of it instead")

    def handle(self, *args: Any, email: str, role: str, revoke: bool, **options: Any) -> None:
        user = find_account(email)
        roles.set_role(user, role, held=not revoke)
        self.stdout.write(f"{user.email} is {'not ' if revoke else ''}in the {role} group.")
