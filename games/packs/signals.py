from django.dispatch import Signal

# Sent with `pack` and `what`, in the transaction and before the write, with the pack locked. A receiver forbids the
# change by raising `Refused`. `what` is "questions", "delete", "open" (to anyone with the link), or "author", which
# also sends the `user` who would become one.
pack_changing = Signal()

# Sent with `pack` and `user` before an administrator opens a reported pack. A receiver may raise `Refused`.
pack_reviewed = Signal()

# Sent with `pack`, just before an administrator deletes it after a report. Whatever copied it should go too.
pack_condemned = Signal()
