"""Each is sent inside the transaction of the change, after its writes. A receiver vetoes it by raising `Refused`."""

from django.dispatch import Signal

# Sent with `team`, `user`, `joined` (False when they leave or are removed) and `by`, who asked for it.
# `by` is None when the player's account is being deleted.
roster_changed = Signal()

# Sent with `team`, whose `captain` is the new one, and `former`.
captain_changed = Signal()

# Sent with `team`, whose `coach` is the new one or None.
coach_changed = Signal()

# Sent with `team`, while its roster is still there.
disbanded = Signal()
