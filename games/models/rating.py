from django.db import models

from accounts.models import User
from games.core.registry import game_choices
from games.scoring.ratings import Skill


class Rating(models.Model):
    """A player has none for a game until they have finished a rated match of it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=20, choices=game_choices)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()
    opponents = models.PositiveSmallIntegerField(
        default=0, help_text="Different ones, counted only as far as a leaderboard asks."
    )
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="rating_one_a_game", fields=["user", "game"])]
        indexes = [models.Index(fields=["game", "-mu"], name="rating_leaders")]

    def __str__(self) -> str:
        return f"{self.game} rating of {self.user_id}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.games)


class Rerating(models.Model):
    """A game whose history has changed, until its ratings have been worked out again."""

    game = models.CharField(primary_key=True, max_length=20)
    lease = models.CharField(max_length=32, help_text="Only a job that names this may write.")
    due_at = models.DateTimeField(help_text="When its job counts as lost.")

    def __str__(self) -> str:
        return f"Rerating of {self.game}"
