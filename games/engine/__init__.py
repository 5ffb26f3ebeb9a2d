"""Runs quiz modes from a journal. It knows nothing of Django; docs/architecture.md explains it."""
