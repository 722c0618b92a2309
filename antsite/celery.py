"""The Celery app. `settings.QUEUES` lists its queues."""

import os
import time
from typing import Any

from celery import Celery
from celery.signals import before_task_publish
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")

QUEUED_AT = "queued_at"


def make_app() -> Celery:
    app = Celery("antsite", set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks(lambda: ["antsite", "games", *settings.GAMES])
    return app


@before_task_publish.connect
def _stamp(headers: dict[str, Any], **signal: Any) -> None:
    """For the worker to tell how long the job waited."""
    headers[QUEUED_AT] = time.time()


app = make_app()
