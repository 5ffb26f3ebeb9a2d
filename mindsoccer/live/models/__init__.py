from mindsoccer.live.models.rooms import CODE_LENGTH, Event, EventArchive, Outage, Pulse, Result, Room, Seat, new_code
from mindsoccer.live.models.searches import Search
from mindsoccer.live.models.squads import Squad
from mindsoccer.live.models.standings import Board, HeadToHead, Standing

__all__ = [
    "CODE_LENGTH",
    "Board",
    "Event",
    "EventArchive",
    "HeadToHead",
    "Outage",
    "Pulse",
    "Result",
    "Room",
    "Search",
    "Seat",
    "Squad",
    "Standing",
    "new_code",
]
