from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.admin.base import ActionsOnly
from venue.backups import backup_health
from venue.models import Backup


@admin.register(Backup)
class BackupAdmin(ActionsOnly):
    fields = list_display = ("file", "started_at", "ended_at", "written", "error")
    ordering = ["-pk"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"subtitle": backup_health(timezone.now()).problem})

    @admin.display(description=gettext_lazy("size"))
    def written(self, backup: Backup) -> str | None:
        return filesizeformat(backup.size) if backup.size else None
