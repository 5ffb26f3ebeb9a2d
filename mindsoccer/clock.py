"""The clock that games run on. Rules count in whole milliseconds since the epoch."""

import time
from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return round(time.time() * 1000)


def now() -> datetime:
    return to_datetime(now_ms())


def to_datetime(ms: int) -> datetime:
    return EPOCH + ms * MILLISECOND


def to_ms(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND
