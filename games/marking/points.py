"""What a right answer is worth."""

from games.engine.prompts.buzzer import MOST_CREDIT_MS

MOST_POINTS = 1000
LEAST_POINTS = 500


def net_of_lag(ms: int, round_trip_ms: int) -> int:
    return max(ms - min(round_trip_ms, MOST_CREDIT_MS), 0)


def points_for(ms: int, limit_ms: int | None) -> int:
    """1,000 at once, falling evenly to 500 at the deadline. With no limit it is a flat 1,000."""
    if limit_ms is None:
        return MOST_POINTS
    return round(MOST_POINTS - (MOST_POINTS - LEAST_POINTS) * min(ms, limit_ms) / limit_ms)
