"""The Celery tasks of hosting."""

from celery import shared_task
from django.utils import timezone

from antsite.hosting.backups.schedule import back_up_if_due


@shared_task(name="antsite.back_up")
def back_up() -> None:
    back_up_if_due(timezone.now())
