import secrets
import string
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.models import User
from games.core.chance import new_seed
from games.core.game_type import GameType
from games.core.registry import GAMES, game_choices
from games.models.vacation import SHORTEST_PAUSED_CLOCK

ID_PATTERN = "[A-Za-z0-9]{12}"
MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 14 * 24 * 3600
DEFAULT_TURN_SECONDS = 3 * 24 * 3600
MAX_BANK_SECONDS = 28 * 24 * 3600
HONOURS_VACATION = Q(turn_seconds__gte=SHORTEST_PAUSED_CLOCK - F("bank_seconds"))


def new_match_id() -> str:
    letters = string.ascii_letters + string.digits
    number = secrets.randbelow(len(letters) ** 12)  # one draw, since each gives up the GIL
    return "".join(letters[number // len(letters) ** place % len(letters)] for place in range(12))


class Status(models.TextChoices):
    OPEN = "open"
    ACTIVE = "active"
    FINISHED = "finished"
    ABORTED = "aborted"


class Closure(models.TextChoices):
    """Ways to end that come from the site, and not from a game's rules."""

    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    ANNULLED = "annulled"
    TIME_LIMIT = "time_limit"
    TOURNAMENT_CANCELLED = "tournament_cancelled"


class Unrated(models.TextChoices):
    """Why a match that was meant to be rated moves no rating, or not one player's."""

    FAIR_PLAY = "fair_play"
    REPEAT = "repeat"
    NO_SHOW = "no_show"
    NOT_PLAYED = "not_played"
    DIRECTOR = "director"
    BOTS = "bots"
    ANNULLED = "annulled"
    CALLED_OFF = "called_off"


class Queue(models.TextChoices):
    """Quick play keeps people and bot accounts apart."""

    PEOPLE = "people"
    BOTS = "bots"

    @classmethod
    def of(cls, user: User) -> "Queue":
        return cls.BOTS if user.is_bot else cls.PEOPLE


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    game = models.CharField(max_length=20, choices=game_choices)
    ruleset = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    rated = models.BooleanField(default=False)
    unrated_reason = models.CharField(max_length=20, choices=Unrated, blank=True)
    private = models.BooleanField(default=False, help_text="Listed only for its own players.")
    seat_count = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(default=0, help_text="Each player's reserve.")
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    creator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    queue = models.CharField(max_length=10, choices=Queue, blank=True, help_text="If quick play.")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    tournament = models.ForeignKey("Tournament", models.PROTECT, null=True, related_name="matches")
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, related_name="matches", db_index=False
    )
    min_rating = models.SmallIntegerField(null=True, help_text="Of those who join uninvited.")
    max_rating = models.SmallIntegerField(null=True)
    needs_good_record = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0)
    seats_taken = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0, help_text="Entries in the history.")
    position = models.JSONField(null=True, help_text="Secret: it holds the deck and every hand.")
    to_move = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    deadline = models.DateTimeField(null=True)
    # Not on the seats, so that charging it adds no write to a turn.
    bank_used = models.JSONField(null=True, help_text="Milliseconds, by user id.")
    warn_at = models.DateTimeField(null=True, help_text="When the mover's time runs low.")
    paused_until = models.DateTimeField(null=True, help_text="The end of the mover's vacation.")
    expires_at = models.DateTimeField(null=True, help_text="When an open table stops waiting.")
    bot_due_at = models.DateTimeField(null=True, help_text="When the bot's job counts as lost.")
    due_at = models.DateTimeField(null=True, help_text="When a live table next moves by itself.")
    referee = models.UUIDField(null=True, help_text="The lease of the process that runs it.")
    queued_at = models.DateTimeField(null=True, help_text="While a live table waits for room.")
    ended_by = models.CharField(max_length=20, blank=True)
    corrected = models.BooleanField(default=False, help_text="A director has set the places.")

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["-created_at"], name="match_newest"),
            models.Index(fields=["status", "-created_at"], name="match_newest_by_status"),
            models.Index(
                fields=["game", "-created_at"], name="match_open", condition=Q(status=Status.OPEN)
            ),
            models.Index(
                fields=["deadline"], name="match_deadlines", condition=Q(deadline__isnull=False)
            ),
            models.Index(
                fields=["bot_due_at"], name="match_bots_due", condition=Q(bot_due_at__isnull=False)
            ),
            models.Index(
                fields=["game", "ended_at"],
                name="match_rated_in_order",
                condition=Q(status=Status.FINISHED, rated=True),
            ),
            models.Index(
                fields=["game", "-ended_at"],
                name="match_last_clocked",
                condition=Q(status=Status.FINISHED, turn_seconds__isnull=False),
            ),
            models.Index(
                fields=["club", "status"], name="match_of_club", condition=Q(club__isnull=False)
            ),
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(
                fields=["referee"], name="match_refereed", condition=Q(referee__isnull=False)
            ),
            models.Index(
                fields=["warn_at"], name="match_warnings", condition=Q(warn_at__isnull=False)
            ),
            models.Index(
                fields=["expires_at"], name="match_expiries", condition=Q(expires_at__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="match_known_status", condition=Q(status__in=Status.values)
            ),
            models.CheckConstraint(
                name="match_alone_only_in_private",
                condition=Q(seat_count__gte=2) | Q(seat_count=1, rated=False, private=True),
            ),
            models.CheckConstraint(
                name="match_never_overfull", condition=Q(seats_taken__lte=F("seat_count"))
            ),
            models.CheckConstraint(
                name="match_played_only_when_full",
                condition=Q(status__in=[Status.OPEN, Status.ABORTED])
                | Q(seats_taken=F("seat_count"), position__isnull=False),
            ),
            models.CheckConstraint(
                name="match_waits_only_while_active",
                condition=Q(status=Status.ACTIVE)
                | Q(to_move__isnull=True, deadline__isnull=True, bot_due_at__isnull=True),
            ),
            models.CheckConstraint(
                name="match_end_is_recorded",
                condition=Q(status__in=[Status.OPEN, Status.ACTIVE], ended_by="", ended_at=None)
                | Q(status__in=[Status.FINISHED, Status.ABORTED], ended_at__isnull=False)
                & ~Q(ended_by=""),
            ),
            models.CheckConstraint(
                name="match_clock_in_range",
                condition=Q(turn_seconds__isnull=True)
                | Q(turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS)),
            ),
            models.UniqueConstraint(
                name="match_created_once_per_key",
                fields=["creator", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    def unrate(self, reason: Unrated) -> None:
        if self.rated:
            self.rated, self.unrated_reason = False, reason

    def bank_left(self, user_id: int | None) -> timedelta:
        """As of the start of the current turn."""
        used_ms = self.bank_used.get(str(user_id), 0) if self.bank_used else 0
        return timedelta(milliseconds=max(1000 * self.bank_seconds - used_ms, 0))

    def draw_on_bank(self, user_id: int | None, ms: int) -> None:
        """A negative amount gives time back."""
        used = self.bank_used or {}
        self.bank_used = {**used, str(user_id): used.get(str(user_id), 0) + ms}

    @property
    def full_clock(self) -> timedelta:
        """What the mover had when the turn began."""
        return timedelta(seconds=self.turn_seconds or 0) + self.bank_left(self.to_move_id)

    @property
    def why_unrated(self) -> str | None:
        if self.rated and self.started_at and self.status == Status.ABORTED:
            return Unrated.ANNULLED if self.ended_by == Closure.ANNULLED else Unrated.CALLED_OFF
        return self.unrated_reason or None

    @property
    def was_rated(self) -> bool:
        """Whether it was rated when it began."""
        return self.rated or self.unrated_reason not in ("", Unrated.BOTS)

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def game_type(self) -> GameType[Any]:
        return GAMES[self.game]

    @property
    def is_live(self) -> bool:
        return self.game_type.is_live

    @property
    def honours_vacation(self) -> bool:
        return (self.turn_seconds or 0) + self.bank_seconds >= SHORTEST_PAUSED_CLOCK
