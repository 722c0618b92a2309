from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from games.core.registry import game_choices
from games.models.match import new_match_id
from games.models.tournament import MAX_NAME, Tournament
from games.scoring.league.placing import Move, Zones

MAX_LEAGUE_PLAYERS = 2000
MAX_DIVISION_SIZE = 12


class League(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(blank=True)
    director = models.ForeignKey(User, models.PROTECT, related_name="directed_leagues")
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="leagues")
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)

    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict, help_text="Of its matches.")
    division_size = models.PositiveSmallIntegerField()
    promote = models.PositiveSmallIntegerField()
    rated = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(default=0)
    round_seconds = models.PositiveIntegerField(help_text="A season's time limit.")
    break_seconds = models.PositiveIntegerField(help_text="Between seasons.")

    private = models.BooleanField(default=False, help_text="Listed only for those in it.")
    members_only = models.BooleanField(default=False, help_text="Of its club.")
    allow_bots = models.BooleanField(default=False)
    needs_good_record = models.BooleanField(default=False)

    due_at = models.DateTimeField(null=True, help_text="When its next season starts.")
    lacks_players = models.BooleanField(default=False, help_text="A season is overdue for that.")
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, help_text="No further season starts.")

    class Meta:
        indexes = [
            models.Index(fields=["-created_at"], name="league_newest"),
            models.Index(fields=["due_at"], name="league_due", condition=Q(due_at__isnull=False)),
        ]
        constraints = [
            models.UniqueConstraint(
                name="league_created_once_per_key",
                fields=["director", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.id])

    @property
    def season_length(self) -> timedelta:
        return timedelta(seconds=self.round_seconds)


class Signup(models.Model):
    """A player who is to be in the next season."""

    league = models.ForeignKey(League, models.CASCADE, related_name="signups", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="signups")

    class Meta:
        constraints = [models.UniqueConstraint(name="signed_up_once", fields=["league", "user"])]

    def __str__(self) -> str:
        return f"Signup of {self.user_id} for {self.league_id}"


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    division_count = models.PositiveSmallIntegerField()
    unmade = models.JSONField(help_text="The divisions still to make: number, zones and user ids.")
    started_at = models.DateTimeField(null=True, help_text="Once all its divisions are made.")
    ended_at = models.DateTimeField(null=True, help_text="Once all of them are settled.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="season_drawn_once", fields=["league", "number"]),
            models.UniqueConstraint(
                name="season_one_at_a_time", fields=["league"], condition=Q(ended_at=None)
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number} of {self.league_id}"


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1, the top.")
    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="division")
    size = models.PositiveSmallIntegerField()
    up = models.PositiveSmallIntegerField()
    down = models.PositiveSmallIntegerField()
    is_settled = models.BooleanField(default=False, help_text="Its players' moves are known.")
    needs_settling = models.BooleanField(default=False, help_text="It has ended, or changed since.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="division_made_once", fields=["season", "number"])
        ]
        indexes = [
            models.Index(
                fields=["tournament"], name="division_to_settle", condition=Q(needs_settling=True)
            )
        ]

    def __str__(self) -> str:
        return f"Division {self.number}"

    def get_absolute_url(self) -> str:
        league = reverse("league", args=[self.season.league_id])
        return f"{league}?season={self.season.number}&division={self.number}"

    @property
    def zones(self) -> Zones:
        return Zones(self.size, self.up, self.down)


class Placing(models.Model):
    """A player's season. The rest is filled in when their division is settled."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings", db_index=False)
    division = models.ForeignKey(Division, models.CASCADE, related_name="placings")
    user = models.ForeignKey(User, models.PROTECT, related_name="placings")
    rank = models.PositiveSmallIntegerField(null=True, help_text="From 1, and never shared.")
    points = models.FloatField(null=True)
    move = models.CharField(max_length=10, choices=[(m.value, m.value) for m in Move], blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="placed_once_a_season", fields=["season", "user"])
        ]

    def __str__(self) -> str:
        return f"Placing of {self.user_id} in {self.division_id}"
