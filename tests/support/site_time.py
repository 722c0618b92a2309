"""The site's clock, stopped, for tests to move on."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.actions.integrations import webhook_delivery
from games.actions.matches import rerating
from games.actions.notices import delivery
from games.actions.sweep import sweep
from games.models import Heartbeat


class SiteTime:
    def __init__(self, monkeypatch):
        self.now = datetime(2030, 6, 3, 12, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        monkeypatch.setattr(delivery, "queue_delivery", lambda c: delivery.deliver(c, timezone.now))
        monkeypatch.setattr(delivery, "queue_push", lambda u: delivery.deliver_push(u, self.now))
        monkeypatch.setattr(rerating, "queue_rerating", rerating.rerate)
        monkeypatch.setattr(
            webhook_delivery,
            "queue_webhook",
            lambda pk, lease, _: webhook_delivery.deliver_webhook(pk, lease, timezone.now),
        )

    def passes(self, **span):
        """The site is up all the while. It sweeps at the end, and delivers what is due."""
        self.now += timedelta(**span)
        Heartbeat.objects.update_or_create(id=1, defaults={"at": self.now})
        sweep(self.now)

    def outage(self, **span):
        self.passes(seconds=0)
        self.now += timedelta(**span)
        sweep(self.now)

    def until(self, text):
        return datetime.fromisoformat(text) - self.now
