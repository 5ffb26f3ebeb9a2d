from datetime import timedelta

from games.questions.exchange import uploads
from games.questions.exchange.uploads import advance_upload
from games.questions.media import files
from mindsoccer.celery import periodic

__all__ = ["advance_upload", "resume_uploads", "sweep_media"]


@periodic(timedelta(minutes=1), aside=True)
def resume_uploads() -> None:
    uploads.resume_and_tidy()


@periodic(timedelta(days=1), aside=True)
def sweep_media() -> None:
    files.sweep()
