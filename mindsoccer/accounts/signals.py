from django.dispatch import Signal

# Sent with `user`, inside the transaction that makes a full account, from nothing or from a guest.
registered = Signal()

# Sent with `user` and `origin`, the site's address as they reached it. `social` mails them the link.
reset_requested = Signal()

# Sent with `user_id`, `former_key` and `new_key`, which is None unless that player is still logged in on that browser.
session_replaced = Signal()

# Sent with `user`, `kind` and `granted` (False when it is revoked), inside the transaction that changed a badge.
badges_changed = Signal()

# Sent with `user` and their `former` address, inside the transaction that changes it. `social` warns that address.
email_changed = Signal()

# Sent with `user` and `origin`. `social` mails them the link that verifies their address.
verification_requested = Signal()

# Sent with `entry`, inside the transaction that wrote it in the log. `social` tells those whom it concerns.
audited = Signal()
