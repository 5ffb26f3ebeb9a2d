from tournaments.admin import matches, queues, tournaments

__all__ = ["matches", "queues", "tournaments"]
