import secrets
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts import names
from accounts.reserved_names import is_reserved
from accounts.scopes import Scope

_EVERY_SCOPE = tuple(Scope.values)  # cached, as Django rebuilds the list on each access


class Trust(models.TextChoices):
    TRUSTED = "trusted"
    NEW = "new"
    UNCHECKED = "unchecked"  # a guest who brought no proof of work, and must sign up to earn it
    WITHDRAWN = "withdrawn"  # by staff, who alone can give it back


def first_trust(*, is_checked: bool = True) -> Trust:
    """Of somebody who lets themselves in."""
    if not settings.HOLD_NEWCOMERS:
        return Trust.TRUSTED
    return Trust.NEW if is_checked else Trust.UNCHECKED


class SafeMode(models.TextChoices):
    """Why an account is in safe mode."""

    OWN = "own"
    CLUB = "club"


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """Ignores case and surrounding spaces."""
        name = name.strip()
        if not (name.isascii() and name.isprintable()):
            return self.none()
        return self.alias(folded=Lower("username")).filter(folded=name.lower())

    def create_user(self, username: str, password: str | None = None, **fields: object) -> "User":
        names.validate_name(username, is_staff=bool(fields.get("is_staff")))
        user = self.model(username=username, **fields)
        if not user.is_trusted:
            names.refuse_address(username)
        user.set_password(password)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            raise ValidationError(gettext("That name is taken."), code="unique") from None
        return user

    def create_superuser(self, username: str, password: str | None, **fields: object) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(max_length=names.MAX_LENGTH, unique=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, help_text="A program plays this account.")
    is_guest = models.BooleanField(default=False, help_text="Known by a nickname and a cookie.")
    owner = models.ForeignKey("self", models.PROTECT, null=True, related_name="bots")
    # The default is for accounts that the host makes. Each way in for the public sets its own.
    trust = models.CharField(
        max_length=10,
        choices=Trust,
        default=Trust.TRUSTED.value,
        db_default=Trust.TRUSTED.value,
        help_text="Only a trusted player's text reaches strangers.",
    )
    birth_year = models.PositiveSmallIntegerField(null=True, blank=True)
    date_joined = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, help_text="The row stays, for others' histories.")
    safe_mode = models.CharField(max_length=4, choices=SafeMode, blank=True)
    safe_lock = models.CharField(
        max_length=128, blank=True, help_text="`password`, when safe mode went on."
    )

    time_zone = models.CharField(max_length=64, blank=True, help_text="UTC until known.")
    language = models.CharField(max_length=16, blank=True, help_text="Of mail and push.")
    silenced = models.JSONField(default=list, help_text='Unwanted notices, as "kind.channel".')
    digest_at = models.TimeField(null=True)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    mail_seen_turns = models.BooleanField(default=True, help_text="When their time runs low.")
    mailed_at = models.DateTimeField(null=True, help_text="When notices were last mailed.")

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="user_name_ignores_case")]
        indexes = [
            models.Index(fields=["id"], name="user_bots", condition=models.Q(is_bot=True)),
            models.Index(fields=["id"], name="user_newcomers", condition=models.Q(trust="new")),
            models.Index(fields=["is_staff"], name="user_staff", condition=models.Q(is_staff=True)),
        ]

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    @property
    def is_site_bot(self) -> bool:
        return self.is_bot and self.is_active and " " in self.username

    @property
    def is_trusted(self) -> bool:
        return self.trust == Trust.TRUSTED

    @property
    def is_safe(self) -> bool:
        """Whether it is in safe mode, for any reason."""
        return bool(self.safe_mode) or self.is_safe_by_site

    @property
    def is_safe_by_site(self) -> bool:
        return bool(settings.SAFE_MODE) and not (self.is_staff or self.is_site_bot)

    @property
    def person_id(self) -> int:
        """Of whoever is behind the account: a bot's owner, or its own."""
        return self.owner_id or self.pk

    @property
    def display_name(self) -> str:
        """An older account may have a reserved name, which is then marked as a player's."""
        name = self.username.partition("#")[0]
        if not is_reserved(name, self.is_staff) or self.is_site_bot or self.deleted_at:
            return self.username
        return gettext("Player “%(name)s”") % {"name": self.username}

    @property
    def label(self) -> str:
        """The name, with "(bot)" for a bot account."""
        if self.is_bot and not self.is_site_bot:
            return gettext("%(name)s (bot)") % {"name": self.display_name}
        return self.display_name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def wants(self, kind: str, channel: str) -> bool:
        return f"{kind}.{channel}" not in self.silenced


class FormerName(models.Model):
    """A name that staff took away. Nobody can register it, and its account can sign in with it."""

    name = models.CharField(primary_key=True, max_length=names.MAX_LENGTH, help_text="Lower case.")
    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")

    def __str__(self) -> str:
        return f"Former name of {self.user_id}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    scopes = models.JSONField(null=True, help_text="Null is every scope, those to come included.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True, help_text="To within a minute.")

    def __str__(self) -> str:
        return self.label

    @property
    def granted(self) -> list[str]:
        return list(_EVERY_SCOPE if self.scopes is None else self.scopes)


class Ticket(models.Model):
    """A single-use stand-in for a token, for a browser that can send only a URL."""

    digest = models.CharField(primary_key=True, max_length=64)
    token_digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Ticket until {self.expires_at}"


class SpentProof(models.Model):
    """A proof of work that has been used, kept until it would have expired."""

    salt = models.CharField(primary_key=True, max_length=32)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Proof until {self.expires_at}"


class RelationKind(models.TextChoices):
    FOLLOW = "follow"
    MUTE = "mute"
    BLOCK = "block"


class Relation(models.Model):
    """`user` follows, mutes or blocks `other`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="relations", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=RelationKind)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="relation_held_once", fields=["user", "kind", "other"]),
            models.CheckConstraint(
                name="relation_to_another", condition=~models.Q(user=models.F("other"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} {self.kind}s {self.other_id}"


def new_signup_code() -> str:
    return "".join(secrets.choice("ABCDEFGHJKMNPQRSTUVWXYZ23456789") for _ in range(16))


class SignupCode(models.Model):
    """Its users are trusted at once, and admitted where registration is by invitation."""

    code = models.CharField(max_length=16, unique=True, default=new_signup_code, editable=False)
    note = models.CharField(max_length=100, blank=True)
    uses_left = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.note or self.code

    def get_absolute_url(self) -> str:
        return reverse("account_signup", query={"code": self.code})
