"""All that this app plugs into others."""

from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.signals import registered
from mindsoccer.accounts.web import profile_views
from mindsoccer.home import to_do
from mindsoccer.plugging import slots
from mindsoccer.social.notifications import inbox
from mindsoccer.teams.people import notices, pupils
from mindsoccer.teams.people.personal_data import at_stake, erase, export, veto
from mindsoccer.teams.web import panels


def install() -> None:
    inbox.add(*notices.ALL)
    personal_data.register(
        "teams", export=export, veto=veto, erase=erase, at_stake=at_stake, lets_back_in=pupils.is_pupil
    )

    registered.connect(pupils.forget_code)

    to_do.SOURCES.append(panels.to_do)
    slots.fill("profile", "teams/slots/profile.html", panels.teams_of_profile)
    profile_views.STAMPS.append(panels.profile_stamp)
    slots.fill("other-logins", "teams/slots/login.html")
