from dataclasses import dataclass

from mindsoccer.accounts.models import User


@dataclass(frozen=True)
class Entrant:
    """A player or a team, as it is named everywhere. `tournaments/parts/entrant.html` adds its picture."""

    # The player, or the team's captain. Formats and stored results know an entry by this id.
    user: User

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.user.get_absolute_url()

    @property
    def name(self) -> str:
        return self.user.name
