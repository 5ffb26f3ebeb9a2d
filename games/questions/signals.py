from django.dispatch import Signal

# Sent with `report`, after the commit, once an editor has accepted or rejected it.
report_settled = Signal()
