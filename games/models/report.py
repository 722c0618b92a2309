from django.db import models
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models.chat import Message
from games.models.match import Match

MAX_REPORT = 2000


class Reason(models.TextChoices):
    ABUSE = "abuse", gettext_lazy("Insults or harassment")
    CHEATING = "cheating", gettext_lazy("Cheating")
    SPAM = "spam", gettext_lazy("Spam")
    NAME = "name", gettext_lazy("An offensive or misleading name")
    OTHER = "other", gettext_lazy("Something else")


class Topic(models.TextChoices):
    """What is reported, if not a player or a chat message."""

    TOURNAMENT = "tournament", gettext_lazy("Event")
    CLUB = "club", gettext_lazy("Club")
    LEAGUE = "league", gettext_lazy("League")
    SERIES = "series", gettext_lazy("Series")
    ANNOUNCEMENT = "announcement", gettext_lazy("Announcement")


class Outcome(models.TextChoices):
    OPEN = "open", gettext_lazy("Open")
    DISMISSED = "dismissed", gettext_lazy("Dismissed")
    UPHELD = "upheld", gettext_lazy("Upheld")


class Report(models.Model):
    reporter = models.ForeignKey(User, models.PROTECT, related_name="reports")
    subject = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    text = models.TextField(blank=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    topic = models.CharField(max_length=15, choices=Topic, blank=True, db_default="", default="")
    topic_id = models.CharField(max_length=20, blank=True, db_default="", default="")
    quote = models.TextField(blank=True, help_text="What it said when it was reported.")
    at = models.DateTimeField()
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    handled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["at"], name="report_open", condition=models.Q(outcome="open"))
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"
