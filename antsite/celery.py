"""The Celery app. A worker of its own takes `-Q celery,bots,notices,webhooks,reviews`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "antsite.settings")


def make_app() -> Celery:
    app = Celery("antsite", set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks(["games"])
    return app


app = make_app()
