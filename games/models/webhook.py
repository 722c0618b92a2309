import base64
import secrets

from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models.club import Announcement, Club
from games.models.league import Season
from games.models.tournament import Tournament


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class WebhookFormat(models.TextChoices):
    STANDARD = "standard", gettext_lazy("Signed JSON")
    DISCORD = "discord", gettext_lazy("Discord")
    SLACK = "slack", gettext_lazy("Slack")


class ClubEventType(models.TextChoices):
    ANNOUNCEMENT = "announcement", gettext_lazy("Announcements")
    TOURNAMENT_CREATED = "tournament_created", gettext_lazy("New events")
    TOURNAMENT_ROUND = "tournament_round", gettext_lazy("Rounds paired")
    TOURNAMENT_ENDED = "tournament_ended", gettext_lazy("Results and cancellations")
    SEASON_STARTED = "season_started", gettext_lazy("A league's season begins")
    SEASON_ENDED = "season_ended", gettext_lazy("A league's season ends")


class Webhook(models.Model):
    """Passes on each event in its user's feed, in order, or else a club's news.

    A club's has the organiser who answers for it as its user.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="webhooks")
    url = models.CharField(max_length=2000)
    format = models.CharField(max_length=10, choices=WebhookFormat, default=WebhookFormat.STANDARD)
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

    @property
    def is_chat(self) -> bool:
        return self.format != WebhookFormat.STANDARD


class ClubMessage(models.Model):
    """News that a club's webhook is owed. The row goes once it is sent."""

    # No constraint, so that deleting a webhook cannot fail a round that is being paired.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="owed", db_constraint=False)
    type = models.CharField(max_length=20, choices=ClubEventType)
    announcement = models.ForeignKey(Announcement, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(null=True)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.type} for webhook {self.webhook_id}"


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
