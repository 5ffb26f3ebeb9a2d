"""Web push: inbox entries that also reach a phone's own notifications."""
