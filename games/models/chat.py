from django.db import models

from accounts.models import User
from games.models.match import Match

MAX_MESSAGE = 500
MAX_NOTE = 5000


class Room(models.TextChoices):
    PLAYERS = "players"
    SPECTATORS = "spectators"


class Message(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="messages", db_index=False)
    room = models.CharField(max_length=10, choices=Room)
    author = models.ForeignKey(User, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MAX_MESSAGE)
    phrase = models.CharField(max_length=20, blank=True, help_text="If it is a set phrase, which.")
    at = models.DateTimeField()
    is_held = models.BooleanField(
        db_default=False, default=False, help_text="From strangers, until its author is trusted."
    )

    class Meta:
        indexes = [models.Index(fields=["match", "room", "id"], name="message_in_room")]

    def __str__(self) -> str:
        return self.text


class Note(models.Model):
    """What a player writes about a match for their own eyes."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="note_one_each", fields=["user", "match"])]

    def __str__(self) -> str:
        return f"Note on {self.match_id}"
