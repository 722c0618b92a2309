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
    OTHER = "other", gettext_lazy("Something else")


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
    quote = models.TextField(blank=True, help_text="The message, in case it is deleted.")
    at = models.DateTimeField()
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    handled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Report {self.pk}"
