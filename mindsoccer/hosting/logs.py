import logging
import time
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

FIELDS = ["asctime", "levelname", "name", "process", "message"]
RENAMED = {"asctime": "time", "levelname": "level", "name": "logger", "status_code": "status", "exc_info": "exception"}
KEYS = ("time", "level", "logger", "process", "message", "status", "exception")
REPEAT_AFTER_SECONDS = 60


class Repeats(logging.Filter):
    """The same error is written once a minute. A full or read-only disk would bring it back at each sweep."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[tuple[str, str, str]] = set()
        self.forget_at = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.ERROR:
            return True
        if time.monotonic() >= self.forget_at:
            self.seen, self.forget_at = set(), time.monotonic() + REPEAT_AFTER_SECONDS
        error = (record.name, f"{record.msg} {record.args}", repr(record.exc_info and record.exc_info[1]))
        is_new = error not in self.seen
        self.seen.add(error)
        return is_new


class JSONFormatter(JsonFormatter):
    """One object a line, whatever the message holds."""

    def __init__(self) -> None:
        super().__init__(FIELDS, rename_fields=RENAMED)

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:  # noqa: N802
        return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")

    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        super().add_fields(log_data, record, message_dict)
        log_data["message"] = record.getMessage()  # It is left empty when a dict is logged.

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        """Django and Celery attach whole requests and tasks' arguments, which may hold secrets."""
        return {key: log_data[key] for key in KEYS if log_data.get(key) is not None}
