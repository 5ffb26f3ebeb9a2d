from django.dispatch import Signal

# Sent with `room` after the commit that finished it. It is sent again if a listener failed or the process died,
# so listeners must be idempotent.
room_finished = Signal()

# Sent with `code`, inside the transaction in which a room starts, or closes without having started.
lobby_ended = Signal()

# Sent with `room` and `reason` after the commit in which a room with reserved seats found that its game cannot start.
# The room then waits with no deadline. `reason` is in the site's language; `room.obstacle_text` is in the reader's.
room_cannot_start = Signal()

# Sent with `room`, a snapshot, and its new `events`, after each commit that changed it, and before its broadcast.
room_changed = Signal()
