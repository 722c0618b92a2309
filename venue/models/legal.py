from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class LegalKind(models.TextChoices):
    TERMS = "terms", _("Terms")
    PRIVACY = "privacy", _("Privacy")
    IMPRINT = "imprint", _("Imprint")
    CONDUCT = "conduct", _("Conduct")


class LegalPage(models.Model):
    """The staff's own text. A page with no row shows the one that the site comes with."""

    kind = models.CharField(_("page"), primary_key=True, max_length=10, choices=LegalKind)
    text = models.TextField(_("text"), max_length=50_000)
    changed_at = models.DateTimeField(_("changed"), auto_now=True)

    class Meta:
        verbose_name, verbose_name_plural = _("legal page"), _("legal pages")

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse(self.kind)
