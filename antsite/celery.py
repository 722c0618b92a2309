"""The Celery app. `settings.QUEUES` lists its queues."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")


def make_app() -> Celery:
    app = Celery("antsite", set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks(["games"])
    return app


app = make_app()
