import secrets

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models.club import Announcement, Club, ClubNews
from games.models.log import LogEntry
from games.models.match import Match
from games.models.staff_action import StaffAction


class NoticeKind(models.TextChoices):
    YOUR_TURN = "your_turn", gettext_lazy("My turn")
    TIME_LOW = "time_low", gettext_lazy("Time running low")
    INVITATION = "invitation", gettext_lazy("Invitation")
    RESULT = "result", gettext_lazy("Result")
    TOURNAMENT = "tournament", gettext_lazy("Tournament round")
    VACATION = "vacation", gettext_lazy("Automatic vacation")
    CLUB = "club", gettext_lazy("Club news")
    STAFF = "staff", gettext_lazy("From the site's staff")


class Channel(models.TextChoices):
    INBOX = "inbox", gettext_lazy("Inbox")
    EMAIL = "email", gettext_lazy("Email")
    PUSH = "push", gettext_lazy("Push")


def new_public_id() -> int:
    return secrets.randbits(53)  # what JavaScript can hold


class Notice(models.Model):
    """The latest news for one player about one match, which replaces what came before it."""

    # Gaps in a site-wide count would tell a director whether an invited address has an account.
    public_id = models.BigIntegerField(default=new_public_id)
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    log_entry = models.ForeignKey(LogEntry, models.CASCADE, null=True, related_name="notices")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    club_news = models.CharField(max_length=10, choices=ClubNews, blank=True)
    announcement = models.ForeignKey(
        Announcement, models.CASCADE, null=True, related_name="notices", db_index=False
    )
    staff_action = models.ForeignKey(
        StaffAction, models.CASCADE, null=True, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=20, choices=NoticeKind)
    at = models.DateTimeField()
    is_read = models.BooleanField(default=False)
    match_seen = models.BooleanField(default=False, help_text="They have looked at this turn.")
    email_due_at = models.DateTimeField(null=True, help_text="Null once sent, or if not wanted.")
    email_tries = models.PositiveIntegerField(default=0)
    push_due_at = models.DateTimeField(null=True)
    push_tries = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="notice_latest_only", fields=["user", "match"])]
        indexes = [
            models.Index(fields=["user", "-at"], name="notice_inbox"),
            models.Index(
                fields=["club", "user"], name="notice_of_club", condition=Q(club__isnull=False)
            ),
            models.Index(
                fields=["announcement"],
                name="notice_of_announcement",
                condition=Q(announcement__isnull=False),
            ),
            models.Index(
                fields=["email_due_at"], name="notice_mail", condition=Q(email_due_at__isnull=False)
            ),
            models.Index(
                fields=["push_due_at"], name="notice_push", condition=Q(push_due_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"


class PushDevice(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField()
    retry_at = models.DateTimeField(null=True, help_text="Its service wants nothing until then.")
    settled = models.JSONField(default=list, help_text="The latest notices that it is not owed.")

    def __str__(self) -> str:
        return f"Push device of {self.user_id}"
