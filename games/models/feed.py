from django.db import models

from accounts.models import User
from games.models.match import Match
from games.models.tournament import Tournament


class EventType(models.TextChoices):
    INVITED = "invited"
    MATCH_STARTED = "match_started"
    YOUR_TURN = "your_turn"
    MATCH_FINISHED = "match_finished"
    TABLE_CLOSED = "table_closed"
    TOURNAMENT_INVITED = "tournament_invited"
    TOURNAMENT_ROUND = "tournament_round"
    TOURNAMENT_NEWS = "tournament_news"
    TOURNAMENT_ENDED = "tournament_ended"
    WEBHOOK_DISABLED = "webhook_disabled"


class FeedEvent(models.Model):
    """An entry in a player's feed.

    It is numbered by the first reader who can see it, not by its writer. So one whose transaction
    commits late gets a late number and is never skipped, and writers share no lock.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveBigIntegerField(null=True, help_text="From 1, with no gaps.")
    type = models.CharField(max_length=20, choices=EventType)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+", db_index=False)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="+", db_index=False
    )
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="event_numbered_once", fields=["user", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.type} for {self.user_id}"


class Feed(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    last_number = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Feed of {self.user_id}"
