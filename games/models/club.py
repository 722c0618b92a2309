from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.models import User, new_signup_code
from games.models.match import new_match_id

MAX_CLUB_NAME = 80
MAX_CLUB_TEXT = 1000
MAX_MEMBERS = 5000
MAX_SAFE_MEMBERS = 500
MAX_ORGANISERS = 50
MAX_REQUESTS = 200
MAX_CLUBS_EACH = 50


class Joining(models.TextChoices):
    OPEN = "open", gettext_lazy("Anyone can join")
    REQUEST = "request", gettext_lazy("Joining by request")
    LINK = "link", gettext_lazy("Joining by link")


class Role(models.TextChoices):
    OWNER = "owner", gettext_lazy("Owner")
    ORGANISER = "organiser", gettext_lazy("Organiser")
    MEMBER = "member", gettext_lazy("Member")


ORGANISING = (Role.OWNER, Role.ORGANISER)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=MAX_CLUB_NAME)
    description = models.TextField(blank=True)
    joining = models.CharField(max_length=10, choices=Joining, default=Joining.OPEN)
    # Never changes, so its events and matches can keep a copy in their own `private`.
    private = models.BooleanField(default=False, help_text="Only its members know of it.")
    safe = models.BooleanField(default=False, help_text="It keeps its members in safe mode.")
    code = models.CharField(max_length=16, default=new_signup_code, editable=False)
    creator = models.ForeignKey(User, models.PROTECT, related_name="+")
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, help_text="The row stays, for its events.")

    class Meta:
        indexes = [models.Index(fields=["-created_at"], name="club_newest")]
        constraints = [
            models.UniqueConstraint(
                name="club_created_once_per_key",
                fields=["creator", "idempotency_key"],
                condition=~Q(idempotency_key=""),
            ),
            models.CheckConstraint(
                name="club_private_is_not_open",
                condition=~Q(private=True, joining=Joining.OPEN),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def is_hidden(self) -> bool:
        """From outsiders, with all that belongs to it."""
        return self.private or self.safe


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="member_joins_once", fields=["club", "user"])]

    def __str__(self) -> str:
        return f"{self.role} {self.user_id} of {self.club_id}"


class Admission(models.TextChoices):
    REQUESTED = "requested"
    INVITED = "invited"
    BANNED = "banned"


class Candidate(models.Model):
    """Somebody who is not a member, but has asked, is invited, or is kept out."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="candidates", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="candidacies")
    state = models.CharField(max_length=10, choices=Admission)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="candidate_once", fields=["club", "user"])]

    def __str__(self) -> str:
        return f"{self.user_id} {self.state} at {self.club_id}"


class ClubNews(models.TextChoices):
    """What a notice says about a club."""

    REQUESTED = "requested"
    INVITED = "invited"
    ADMITTED = "admitted"
    REFUSED = "refused"
    REMOVED = "removed"
    NEW_ROLE = "new_role"
    ANNOUNCED = "announced"
    WEBHOOK = "webhook"
    SAFE = "safe"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(User, models.CASCADE, related_name="announcements")
    text = models.TextField()
    at = models.DateTimeField()
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    told_up_to = models.BigIntegerField(null=True, help_text="A user's id. Null once all are told.")

    class Meta:
        indexes = [
            models.Index(
                fields=["at"], name="announcement_untold", condition=Q(told_up_to__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"Announcement in {self.club_id}"
