from dataclasses import dataclass

from mindsoccer.accounts.models import User
from mindsoccer.teams.models import Team


@dataclass(frozen=True)
class Entrant:
    """A player or a team, as it is named everywhere. `tournaments/parts/entrant.html` adds its picture."""

    # The player, or the team's captain. Formats and stored results know an entry by this id.
    user: User
    team: Team | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Empty for a player who has no profile, such as one whom the organiser added by name."""
        if self.team:
            return self.team.get_absolute_url()
        return self.user.get_absolute_url() if self.user.is_active else ""

    @property
    def name(self) -> str:
        return str(self.team or self.user)
