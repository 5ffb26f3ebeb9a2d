from django.dispatch import Signal

# Sent with `report`, after the commit, once an editor has accepted or rejected it, or deleted its question.
report_settled = Signal()

# Sent with a `deletion` that has not happened yet. A receiver returns a list of sentences that forbid it.
deletion_planned = Signal()

# Sent with the id of a `pack` and the names of the `media` that they will have, in the transaction that will add or
# change its questions. A receiver may refuse.
pack_questions_changing = Signal()
