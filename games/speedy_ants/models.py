from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from games.core.chance import new_seed
from games.models import Seat
from games.models.match import Match, new_match_id
from games.speedy_ants.rules.fair_play import Suspicion
from games.speedy_ants.rules.storage import verdict_from_json
from games.speedy_ants.rules.verdict import Verdict


class PracticeRun(models.Model):
    """The score of a solo Speedy Ants match that was played to its end."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="practice_runs", db_index=False)
    typing = models.BooleanField(help_text="Typing needs no search, so its times stand apart.")
    total_ms = models.PositiveIntegerField()
    mistakes = models.PositiveSmallIntegerField()
    fastest_ms = models.PositiveIntegerField(null=True)
    at = models.DateTimeField()

    class Meta:
        app_label = "games"  # that app's migrations create the table
        indexes = [models.Index(fields=["user", "typing", "total_ms"], name="practice_bests")]

    def __str__(self) -> str:
        return f"Practice in {self.total_ms} ms"


class FairPlayFlag(models.Model):
    """A person's play that staff should look at. Players never see its evidence."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="flags")
    reason = models.CharField(
        max_length=20, choices=[(s.value, s.replace("_", " ").capitalize()) for s in Suspicion]
    )
    evidence = models.CharField(max_length=200)
    made_unrated = models.BooleanField(help_text="They won, so the match lost its rating.")
    at = models.DateTimeField()

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(name="flag_raised_once", fields=["seat", "reason"])]

    def __str__(self) -> str:
        return self.get_reason_display()


class DailyDeal(models.Model):
    """Its seed is never shown, since a challenge can bring a player to it on any later day."""

    date = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, default=new_seed)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Deal of {self.date}"


class RunKind(models.TextChoices):
    COUNTED = "counted"  # the player's first sight of the deal, in time for its board
    LATE = "late"  # their first sight, after its day
    REPEAT = "repeat"


class DailyRun(models.Model):
    """It is no `Match`, so no record, history, event or spectator can show its deal."""

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    # Protected, so that a guest who only races daily is not pruned as idle.
    user = models.ForeignKey(User, models.PROTECT, related_name="daily_runs")
    deal = models.ForeignKey(DailyDeal, models.PROTECT, related_name="runs", db_index=False)
    kind = models.CharField(max_length=10, choices=RunKind)
    typing = models.BooleanField()
    rival = models.ForeignKey("self", models.SET_NULL, null=True, related_name="answers")
    rounds = models.JSONField(default=list, help_text="The verdicts.")
    sitting = models.PositiveIntegerField(default=0, help_text="How many countdowns it has had.")
    ant_out_at = models.DateTimeField(null=True, help_text="Of a reveal that has no verdict yet.")
    holder = models.UUIDField(null=True, help_text="The one socket that may play it.")
    lease = models.UUIDField(null=True, help_text="Of that socket's process.")
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    total_ms = models.PositiveIntegerField(null=True)
    mistakes = models.PositiveSmallIntegerField(null=True)
    evidence = models.TextField(blank=True, help_text="Of unfair play. Only staff see it.")
    struck = models.BooleanField(default=False, help_text="Kept off the boards for unfair play.")

    class Meta:
        app_label = "games"
        indexes = [models.Index(fields=["deal", "typing", "total_ms"], name="daily_board")]
        constraints = [
            models.UniqueConstraint(
                name="daily_deal_first_seen_once",
                fields=["user", "deal"],
                condition=~Q(kind=RunKind.REPEAT),
            )
        ]

    def __str__(self) -> str:
        return f"Daily race of {self.deal_id}"

    def get_absolute_url(self) -> str:
        return reverse("speedy_ants:daily_run", args=[self.id])

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict_from_json(each) for each in self.rounds]
