from django.apps import AppConfig


class AntsiteConfig(AppConfig):
    name = "antsite"

    def ready(self) -> None:
        from antsite.celery import app

        # Celery's current app is per thread, and jobs are queued from many.
        app.set_default()
