from django.db import models

from accounts.models import User
from games.models.match import Match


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
        app_label = "games"  # whose migrations make its table
        indexes = [models.Index(fields=["user", "typing", "total_ms"], name="practice_bests")]

    def __str__(self) -> str:
        return f"Practice in {self.total_ms} ms"
