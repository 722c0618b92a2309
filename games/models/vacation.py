from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from accounts.models import User

YEARLY_VACATION = timedelta(days=21)
SHORTEST_PAUSED_CLOCK = 24 * 3600  # a turn plus the bank. With less, players expect to play today


class Vacation(models.Model):
    """A player's vacation balance. Starting moves it all into `until`; ending returns the rest."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="vacation")
    until = models.DateTimeField(null=True)
    left = models.DurationField(default=YEARLY_VACATION)
    year = models.PositiveSmallIntegerField(default=0, help_text="To which `left` belongs.")
    automatic = models.BooleanField(default=False, help_text="It starts before a time-out.")
    started_itself = models.BooleanField(default=False, help_text="So it also ends itself.")

    class Meta:
        indexes = [
            models.Index(fields=["until"], name="vacation_ends", condition=Q(until__isnull=False))
        ]

    def __str__(self) -> str:
        return f"Vacation of {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Vacation":
        return getattr(user, "vacation", None) or cls(user_id=user.pk)

    @staticmethod
    def end_of(user: User) -> datetime | None:
        vacation: Vacation | None = getattr(user, "vacation", None)
        return vacation.until if vacation else None

    def balance(self, now: datetime) -> timedelta:
        if self.until:
            return max(self.until - now, timedelta(0))
        return self.left if self.year >= now.year else YEARLY_VACATION
