"""The staff's log, and the text that they have hidden."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from games.models.report import Report

# Stored in place of hidden text, so that no page, feed or file can show the original.
HIDDEN = "[hidden]"
MAX_STAFF_REASON = 300


class Measure(models.TextChoices):
    HIDE = "hide", gettext_lazy("Hid text")
    CLEAR = "clear", gettext_lazy("Hid all their text")
    RENAME = "rename", gettext_lazy("Renamed")
    MUTE = "mute", gettext_lazy("Muted")
    SUSPEND = "suspend", gettext_lazy("Suspended")
    TRUST = "trust", gettext_lazy("Granted trust")
    DISTRUST = "distrust", gettext_lazy("Withdrew trust")
    UNLOCK = "unlock", gettext_lazy("Turned safe mode off")
    FACTOR = "factor", gettext_lazy("Removed a second factor")
    APPOINT = "appoint", gettext_lazy("Appointed a club's owner")
    STRIKE = "strike", gettext_lazy("Took a result off the boards")
    ANNUL = "annul", gettext_lazy("Annulled a match")
    CLOSE = "close", gettext_lazy("Closed or cancelled")
    DISMISS = "dismiss", gettext_lazy("Dismissed a report")
    UPHOLD = "uphold", gettext_lazy("Upheld a report")


UNDOABLE = (
    *(Measure.HIDE, Measure.CLEAR, Measure.RENAME),
    *(Measure.MUTE, Measure.SUSPEND, Measure.DISTRUST),
)


class StaffAction(models.Model):
    """A line of the log. Undoing one adds another, of the same kind."""

    kind = models.CharField(max_length=10, choices=Measure)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    subject = models.ForeignKey(User, models.PROTECT, related_name="staff_actions")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_STAFF_REASON, blank=True)
    path = models.CharField(max_length=100, blank=True, help_text="The page that it is about.")
    facts = models.JSONField(default=dict)
    at = models.DateTimeField()
    until = models.DateTimeField(null=True, help_text="When a mute ends.")
    is_undoing = models.BooleanField(default=False)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undoing")
    is_working = models.BooleanField(default=False, help_text="It has batches of text left.")

    class Meta:
        verbose_name = gettext_lazy("staff action")
        verbose_name_plural = gettext_lazy("staff log")
        indexes = [
            models.Index(fields=["id"], name="staff_action_working", condition=Q(is_working=True))
        ]

    def __str__(self) -> str:
        return f"Staff action {self.pk}"

    @property
    def can_be_undone(self) -> bool:
        return self.kind in UNDOABLE and not self.is_undoing and not hasattr(self, "undoing")

    @property
    def summary(self) -> str:
        words = "%(what)s"
        if self.is_undoing:
            words = gettext("Undid: %(what)s")
        elif hasattr(self, "undoing"):
            words = gettext("%(what)s (undone)")
        said = words % {"what": self.get_kind_display()}
        return gettext("%(what)s, under way") % {"what": said} if self.is_working else said


class HiddenText(models.Model):
    """What one field of one row said before it was hidden."""

    action = models.ForeignKey(StaffAction, models.CASCADE, related_name="texts")
    author = models.ForeignKey(User, models.CASCADE, related_name="hidden_texts")
    source = models.CharField(max_length=30, help_text="A key of `SOURCES`.")
    row = models.CharField(max_length=20, help_text="Its primary key.")
    original = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["source", "row"], name="hidden_text_of_row")]

    def __str__(self) -> str:
        return f"{self.source} of {self.row}"
