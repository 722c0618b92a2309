from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.core.chance import new_seed
from games.core.game_type import GameType
from games.core.registry import GAMES, game_choices
from games.models.match import new_match_id
from games.scoring import formats
from games.scoring.duration import Length

MAX_ENTRANTS = 1000
MAX_ROUND_ROBIN = 40
MAX_ROUNDS = 20
MAX_NAME = 80
MAX_ENTRANT_NAME = 60
MAX_TEXT = 1000
CHECK_IN_WINDOW = timedelta(minutes=30)


class Format(models.TextChoices):
    SWISS = "swiss", gettext_lazy("Swiss")
    ROUND_ROBIN = "round_robin", gettext_lazy("Round robin")
    KNOCKOUT = "knockout", gettext_lazy("Knockout")


class Stage(models.TextChoices):
    OPEN = "open", gettext_lazy("Open for entries")
    ACTIVE = "active", gettext_lazy("Under way")
    FINISHED = "finished", gettext_lazy("Finished")
    CANCELLED = "cancelled", gettext_lazy("Cancelled")


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(blank=True)
    director = models.ForeignKey(User, models.PROTECT, related_name="directed")
    club = models.ForeignKey("Club", models.PROTECT, null=True, related_name="tournaments")
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    league = models.ForeignKey("League", models.PROTECT, null=True, related_name="tournaments")
    seed = models.CharField(max_length=64, default=new_seed, editable=False)

    game = models.CharField(max_length=20, choices=game_choices)
    options = models.JSONField(default=dict, help_text="Of its matches.")
    format = models.CharField(max_length=20, choices=Format)
    table_size = models.PositiveSmallIntegerField()
    swiss_rounds = models.PositiveSmallIntegerField(null=True)
    double = models.BooleanField(default=False, help_text="A round robin played twice.")
    all_at_once = models.BooleanField(default=False, help_text="Its rounds all start together.")
    in_person = models.BooleanField(
        db_default=False, default=False, help_text="At real tables, so it makes no matches."
    )
    rated = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(default=0)
    round_seconds = models.PositiveIntegerField(null=True)

    private = models.BooleanField(default=False, help_text="Listed only for those in it.")
    members_only = models.BooleanField(default=False, help_text="Of its club.")
    starts_at = models.DateTimeField(null=True, help_text="Null if its director starts it.")
    check_in = models.BooleanField(default=False)
    late_joining = models.BooleanField(default=False)
    allow_bots = models.BooleanField(default=False)
    max_entrants = models.PositiveSmallIntegerField()
    min_rating = models.SmallIntegerField(null=True)
    max_rating = models.SmallIntegerField(null=True)
    needs_good_record = models.BooleanField(default=False)
    entry_code = models.CharField(max_length=40, blank=True)

    status = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    version = models.PositiveIntegerField(default=0)
    paused_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="When it starts, or its next round does.")
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, help_text="When seeded, just before it is paired.")
    ended_at = models.DateTimeField(null=True)
    needs_scoring = models.BooleanField(
        default=False, help_text="It has changed since its standings were stored."
    )

    class Meta:
        indexes = [
            models.Index(fields=["status", "-created_at"], name="tournament_newest"),
            models.Index(fields=["-created_at"], name="tournament_newest_of_all"),
            models.Index(fields=["status", "-ended_at"], name="tournament_last_ended"),
            models.Index(
                fields=["due_at"], name="tournament_due", condition=Q(due_at__isnull=False)
            ),
            models.Index(
                fields=["id"], name="tournament_unscored", condition=Q(needs_scoring=True)
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                name="tournament_created_once_per_key",
                fields=["director", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_over(self) -> bool:
        return self.status in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def game_type(self) -> GameType[Any]:
        return GAMES[self.game]

    @property
    def is_live(self) -> bool:
        return self.game_type.is_live and not self.in_person

    @property
    def system(self) -> formats.PairingSystem:
        if self.format == Format.SWISS:
            return formats.Swiss(self.table_size, self.swiss_rounds or 1, self.seed)
        if self.format == Format.ROUND_ROBIN:
            return formats.RoundRobin(self.double)
        return formats.Knockout(self.table_size, self.seed)

    @property
    def match_length(self) -> Length:
        """If its players use all their time."""
        turns = Length(*self.game_type.length(self.table_size, self.turn_seconds, self.options))
        return turns.with_banks(self.table_size * self.bank_seconds)

    @property
    def starts_by_itself_at(self) -> datetime | None:
        """In person the start waits for an organiser, who may still be taking names."""
        return None if self.in_person else self.starts_at

    def is_checking_in(self, now: datetime) -> bool:
        is_near = self.starts_at is None or self.starts_at - CHECK_IN_WINDOW <= now
        return self.check_in and self.status == Stage.OPEN and not self.started_at and is_near

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now and not self.paused_at


class EntryState(models.TextChoices):
    INVITED = "invited", gettext_lazy("Invited")
    ENTERED = "entered", gettext_lazy("Entered")
    WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")
    DISQUALIFIED = "disqualified", gettext_lazy("Disqualified")


@dataclass(frozen=True)
class NamedPlayer:
    """Stands in for a `User` where an entrant with no account is shown."""

    pk: int
    username: str
    is_bot = False
    is_guest = is_active = True

    @property
    def display_name(self) -> str:
        return self.username

    label = display_name

    def get_absolute_url(self) -> str:
        return ""


class Entrant(models.Model):
    """An account, or at an event in person just a name."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="entries")
    name = models.CharField(max_length=MAX_ENTRANT_NAME, blank=True, db_default="", default="")
    idempotency_key = models.CharField(max_length=255, blank=True, db_default="", default="")
    state = models.CharField(max_length=15, choices=EntryState)
    was_invited = models.BooleanField(default=False, help_text="So needs no code or rating.")
    is_hidden = models.BooleanField(
        db_default=False, default=False, help_text="Invited by address, and yet to join."
    )
    checked_in = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(null=True, help_text="From 1, once in the running.")
    credited_round = models.PositiveSmallIntegerField(null=True, help_text="For joining late.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="entrant_enters_once", fields=["tournament", "user"]),
            models.UniqueConstraint(
                name="entrant_named_once", fields=["tournament", "name"], condition=Q(user=None)
            ),
            models.CheckConstraint(
                name="entrant_has_account_or_name",
                condition=Q(user__isnull=False, name="") | (Q(user=None) & ~Q(name="")),
            ),
        ]

    def __str__(self) -> str:
        return f"Entrant {self.key} of {self.tournament_id}"

    @property
    def key(self) -> int:
        """Their number in tables, byes and standings: the user's id, or negative with none."""
        return self.user_id or -self.pk

    @property
    def player(self) -> User | NamedPlayer:
        return self.user or NamedPlayer(self.key, self.name)


class AddressInvitation(models.Model):
    """Stored whether or not an account has the address, and only as a hash, for privacy."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="address_invitations")
    digest = models.CharField(max_length=64, help_text="HMAC of the address in lower case.")
    mailed_at = models.DateTimeField(null=True, help_text="When it counted towards the daily cap.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="address_invited_once", fields=["digest", "tournament"])
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.tournament_id}"
