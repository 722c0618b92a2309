from django.db import models

from accounts.models import User
from games.core.registry import game_choices
from games.models.match import Match


class Presence(models.Model):
    """What a bot account's program last said of itself."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="presence")
    online_until = models.DateTimeField(db_index=True)
    game = models.CharField(max_length=20, choices=game_choices)
    max_matches = models.PositiveSmallIntegerField()
    challenges = models.BooleanField(help_text="It accepts anybody's casual table for two.")
    turn_seconds = models.PositiveIntegerField(help_text="The clock of such a table.")
    ladder = models.BooleanField()
    ladder_match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.user_id} is online until {self.online_until}"
