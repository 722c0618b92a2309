import base64
import secrets

from django.db import models

from accounts.models import User


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    """A reader of its owner's feed, which passes each event on in order."""

    user = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=2000)
    secret = models.CharField(max_length=60, default=new_webhook_secret)
    types = models.JSONField(null=True, help_text="Null is every type.")
    active = models.BooleanField(default=True)
    cursor = models.PositiveBigIntegerField(help_text="The number of the last event dealt with.")
    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    retry_at = models.DateTimeField(null=True)
    wants_test = models.BooleanField(default=False)
    leased_until = models.DateTimeField(null=True, help_text="While a job is sending.")
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Webhook {self.pk}"


class Delivery(models.Model):
    """One attempt to send a message to a webhook."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.CharField(max_length=60)
    type = models.CharField(max_length=20)
    status = models.PositiveSmallIntegerField(null=True, help_text="Null if there was no answer.")
    error = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.message_id

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300
