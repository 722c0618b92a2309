from django.db import models
from django.db.models import Q
from django.urls import reverse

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


class Shelf(models.TextChoices):
    RESERVE = "reserve"  # kept for a day to come, and served to nobody
    DAILY = "daily"
    RUN = "run"
    MISSED = "missed"  # from a match, for its player alone


class StoredPuzzle(models.Model):
    id = models.CharField(primary_key=True, max_length=12)
    shelf = models.CharField(max_length=10, choices=Shelf)
    setup = models.JSONField()
    solution = models.JSONField()
    turns = models.PositiveIntegerField(help_text="All that are legal.")
    solving = models.PositiveIntegerField(help_text="Those that reach the goal.")
    rating = models.SmallIntegerField()
    date = models.DateField(null=True, unique=True)
    stand_in = models.PositiveSmallIntegerField(
        null=True, unique=True, help_text="Numbers those that serve for days that had no puzzle."
    )
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="missed_puzzles")

    class Meta:
        app_label = "games"
        indexes = [models.Index(fields=["shelf", "rating"], name="puzzle_by_rating")]

    def __str__(self) -> str:
        return f"Puzzle {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("antsy:puzzle", args=[self.id])


class PlayStatus(models.TextChoices):
    TRYING = "trying"
    SOLVED = "solved"
    GIVEN_UP = "given_up"


class PuzzlePlay(models.Model):
    """How one player has got on with one puzzle. Their rating and streak follow from these."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_plays", db_index=False)
    puzzle = models.ForeignKey(StoredPuzzle, models.CASCADE, related_name="plays")
    status = models.CharField(max_length=10, choices=PlayStatus, default=PlayStatus.TRYING)
    tries = models.PositiveIntegerField(default=0)
    last_try = models.JSONField(default=list, help_text="So that a retry counts once.")
    at_first_try = models.BooleanField(default=False)
    rating_change = models.SmallIntegerField(null=True, help_text="Null if it is not rated.")
    streak_day = models.DateField(null=True, help_text="Set if it was solved on its own day.")
    began_at = models.DateTimeField()
    played_at = models.DateTimeField()

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_puzzle_play")]

    def __str__(self) -> str:
        return f"{self.user_id} at puzzle {self.puzzle_id}"
