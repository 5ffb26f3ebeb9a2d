from django.dispatch import Signal

# Sent by `prepare` after the migrations, with `report`, a function that prints one line.
# Apps load their bundled data here. It is sent at every start, so it must be quick when there is nothing to do.
preparing = Signal()
