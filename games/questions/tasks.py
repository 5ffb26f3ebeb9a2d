from datetime import timedelta

from celery import shared_task

from games.questions.exchange import uploads
from mindsoccer.celery import periodic


@shared_task
def advance_upload(upload_id: int) -> None:
    uploads.advance(upload_id)


@periodic(timedelta(minutes=1))
def resume_uploads() -> None:
    uploads.resume_and_tidy()
