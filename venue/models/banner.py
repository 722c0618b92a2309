from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Banner(models.Model):
    """An announcement on every page. With `stops_at` it is also a planned stop."""

    text = models.CharField(
        _("text"), max_length=300, blank=True, help_text=_("A planned stop needs none.")
    )
    starts_at = models.DateTimeField(_("shown from"), default=timezone.now)
    stops_at = models.DateTimeField(
        _("planned stop from"),
        null=True,
        blank=True,
        help_text=_(
            "From then until the end no race starts, and those under way finish. "
            "Leave it empty for a plain announcement."
        ),
    )
    ends_at = models.DateTimeField(_("until"), db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("announcement"), _("announcements and planned stops")
        constraints = [
            models.CheckConstraint(
                name="banner_ends_after_start",
                condition=Q(starts_at__lte=F("ends_at")),
                violation_error_message=_("The end cannot come before the start."),
            ),
            models.CheckConstraint(
                name="banner_covers_its_stop",
                condition=Q(stops_at=None) | Q(stops_at__range=(F("starts_at"), F("ends_at"))),
                violation_error_message=_("The stop must begin while the announcement is shown."),
            ),
        ]

    def __str__(self) -> str:
        return self.text or gettext("Planned stop")

    def clean(self) -> None:
        if not (self.text or self.stops_at):
            raise ValidationError(gettext("Give a text, a planned stop, or both."))
