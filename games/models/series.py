from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from games.core.chance import new_seed
from games.core.recurrence import Recurrence, Repeat
from games.core.registry import game_choices
from games.models.match import new_match_id
from games.models.tournament import Tournament

MAX_SERIES_NAME = 72  # leaves room for an event's number
MAX_SERIES_EACH = 10
USUAL_DAYS_AHEAD, MAX_DAYS_AHEAD = 7, 14
USUAL_SCALE, MAX_SCALE, MAX_POINTS = (10, 8, 6, 5, 4, 3, 2, 1), 50, 1000
MAX_SCORED = 100  # the latest events, in the points table
HORIZON = timedelta(days=366)


class Series(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=MAX_SERIES_NAME)
    description = models.TextField(blank=True)
    creator = models.ForeignKey(User, models.PROTECT, related_name="series")
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="series")
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)

    game = models.CharField(max_length=20, choices=game_choices)
    private = models.BooleanField(default=False, help_text="Kept out of lists.")
    terms = models.JSONField(help_text="The other fields of each event's `NewTournament`.")

    repeat = models.CharField(max_length=15)
    first_date = models.DateField(help_text="Of the present schedule.")
    until = models.DateField(null=True)
    time = models.TimeField()
    time_zone = models.CharField(max_length=100)
    days_ahead = models.PositiveSmallIntegerField()

    scale = models.JSONField(help_text="Points by place.")
    best = models.PositiveSmallIntegerField(null=True, help_text="How many results count.")

    calendar_salt = models.CharField(max_length=64, default=new_seed, editable=False)
    events_made = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, help_text="When the sweep next looks at it.")
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "series"
        indexes = [
            models.Index(fields=["-created_at"], name="series_newest"),
            models.Index(fields=["due_at"], name="series_due", condition=Q(due_at__isnull=False)),
        ]
        constraints = [
            models.UniqueConstraint(
                name="series_created_once_per_key",
                fields=["creator", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.id])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def recurrence(self) -> Recurrence:
        return Recurrence(Repeat(self.repeat), self.first_date, self.until, self.time, self.zone)


class SeriesEvent(models.Model):
    """Stored in the transaction that makes the event, so no date can get two."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="events", db_index=False)
    date = models.DateField(help_text="By the schedule, wherever it is moved to.")
    usual_start = models.DateTimeField()
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="in_series")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="series_date_made_once", fields=["series", "date"])
        ]

    def __str__(self) -> str:
        return f"{self.date} of {self.series_id}"


class DateChange(models.Model):
    """A date that is skipped, or moved before its event is made."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="changes", db_index=False)
    date = models.DateField()
    moved_to = models.DateTimeField(null=True, help_text="Null if it is skipped.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="series_date_changed_once", fields=["series", "date"])
        ]

    def __str__(self) -> str:
        return f"Change to {self.date} of {self.series_id}"
