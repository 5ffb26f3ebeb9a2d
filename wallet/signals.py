from django.dispatch import Signal

# Sent with `funding` after the commit that credits a top-up paid through a provider. A crash can lose it.
topped_up = Signal()
