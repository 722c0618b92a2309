from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class Identity(models.Model):
    """What makes the site its host's own, besides `settings.SITE_NAME`. There is one at most."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    contact = models.EmailField(
        _("contact address"),
        blank=True,
        help_text=_("Shown to everybody. Replies to the site's mail go there too."),
    )
    welcome = models.TextField(
        _("welcome"),
        blank=True,
        max_length=500,
        help_text=_("A few lines of Markdown, for the front page and shared links."),
    )
    # PNGs that the site drew from the upload, in the database so that backups hold them.
    logo = models.BinaryField(default=b"")
    icon_192 = models.BinaryField(default=b"")
    icon_512 = models.BinaryField(default=b"")
    logo_version = models.CharField(max_length=12, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("logo, contact and welcome")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_identity")]

    def __str__(self) -> str:
        return gettext("Logo, contact and welcome")
