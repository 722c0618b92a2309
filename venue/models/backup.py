from django.db import models
from django.utils.translation import gettext_lazy as _


class Backup(models.Model):
    """One try at a scheduled backup."""

    # One more than the last, so that only one of the workers that find it due can store it.
    id = models.BigIntegerField(primary_key=True)
    file = models.CharField(_("file"), max_length=100)
    started_at = models.DateTimeField(_("started"))
    renewed_at = models.DateTimeField(help_text="Its worker says so while it runs.")
    ended_at = models.DateTimeField(_("ended"), null=True)
    size = models.BigIntegerField(_("size"), null=True, help_text="In bytes, once it is whole.")
    error = models.TextField(_("error"), blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("scheduled backup"), _("scheduled backups")

    def __str__(self) -> str:
        return self.file
