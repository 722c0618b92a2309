from urllib.parse import quote

from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from venue.markdown import as_one_line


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

    @property
    def contact_url(self) -> str:
        return f"mailto:{quote(self.contact, safe='@+')}"

    @property
    def welcome_line(self) -> str:
        return as_one_line(self.welcome)

    @property
    def logo_url(self) -> str:
        """Empty if it has none of its own."""
        return self._own("logo")

    @property
    def icon_192_url(self) -> str:
        return self._own("icon_192") or static("img/icon-192.png")

    @property
    def icon_512_url(self) -> str:
        return self._own("icon_512") or static("img/icon-512.png")

    def _own(self, name: str) -> str:
        return self.logo_version and reverse("logo", args=[name], query={"v": self.logo_version})
