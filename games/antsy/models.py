from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models.match import Match


class ReviewStatus(models.TextChoices):
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Review(models.Model):
    """What has been worked out about a finished Antsy match. Once done it names no person."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    status = models.CharField(max_length=10, choices=ReviewStatus, default=ReviewStatus.WORKING)
    examined = models.PositiveIntegerField(default=0, help_text="Entries of the history.")
    position = models.JSONField(null=True, help_text="After those, until it is done.")
    chances = models.JSONField(default=list, help_text="Before each of those, by seat.")
    judgements = models.JSONField(default=list)
    asked_by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="Only while it is working."
    )
    lease = models.CharField(max_length=32, help_text="Only a job that names this may start.")
    due_at = models.DateTimeField(null=True, help_text="When its job counts as lost.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since it last made progress.")

    class Meta:
        app_label = "games"  # that app's migrations create the table
        indexes = [
            models.Index(fields=["due_at"], name="review_due", condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                name="review_due_while_working",
                condition=Q(status=ReviewStatus.WORKING, due_at__isnull=False)
                | Q(status__in=[ReviewStatus.DONE, ReviewStatus.FAILED], due_at__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.match_id}"
