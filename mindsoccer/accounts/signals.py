from django.dispatch import Signal

# Sent with `user`, inside the transaction that makes a full account, from nothing or from a guest.
registered = Signal()
