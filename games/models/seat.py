from datetime import timedelta

from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models.match import Match, Unrated

INVITATION_LASTS = timedelta(days=7)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(null=True, help_text="Dealt when the match starts.")
    place = models.PositiveSmallIntegerField(
        null=True, help_text="As it counts: after any correction, and null if they did not play."
    )
    played_place = models.PositiveSmallIntegerField(
        null=True, help_text="By the rules, as in the record and the ratings."
    )
    no_show = models.BooleanField(default=False, help_text="At a tournament table.")
    barely_played = models.BooleanField(default=False, help_text="In a rated match.")
    unrated_reason = models.CharField(max_length=20, choices=Unrated, blank=True)
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)
    bot_level = models.CharField(max_length=10, blank=True, help_text="Set for the site's bots.")
    burned_ants = models.BooleanField(default=False)
    taken_at = models.DateTimeField(null=True)
    absent_since = models.DateTimeField(null=True, help_text="At a live table, with no socket.")
    # The match's, copied once it has a result, so that a long history is read from one index.
    finished_at = models.DateTimeField(null=True)
    game = models.CharField(max_length=20, blank=True)
    private = models.BooleanField(default=False)
    timed_out = models.BooleanField(default=False, help_text="Set when the match ends.")
    counted_at = models.DateTimeField(null=True, help_text="If it counts towards their completion.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["user", "place", "match"], name="seat_by_player"),
            models.Index(
                fields=[
                    "user",
                    "-finished_at",
                    "match",
                    "game",
                    "private",
                    "place",
                    "rating_after",
                ],
                name="seat_history",
                condition=Q(finished_at__isnull=False),
            ),
            models.Index(
                fields=["user", "-counted_at", "timed_out"],
                name="seat_completion",
                condition=Q(counted_at__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="seat_one_per_player", fields=["match", "user"]),
            models.UniqueConstraint(name="seat_number_dealt_once", fields=["match", "number"]),
            models.CheckConstraint(
                name="seat_placed_only_if_dealt",
                condition=Q(place__isnull=True) | Q(place__gte=1, number__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


class Invitation(models.Model):
    """Reserves a seat for as long as its match is open."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="invitation_one_per_player", fields=["match", "user"])
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.match_id}"
