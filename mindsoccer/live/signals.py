from django.dispatch import Signal

# Sent with `room` after the commit that finished it. It is sent again if a listener failed or the process died,
# so listeners must be idempotent.
room_finished = Signal()

# Sent with `code`, inside the transaction in which a room starts, or closes without having started.
lobby_ended = Signal()
