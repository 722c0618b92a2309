import oauth2_provider.admin  # noqa: F401 - registers the pages that are replaced below
from django.contrib import admin
from django.http import HttpRequest
from oauth2_provider import models

from games.admin.base import ActionsOnly

# django-oauth-toolkit's own pages would let staff make a token for any player.
for _model in ("Application", "AccessToken", "RefreshToken", "IDToken", "Grant"):
    admin.site.unregister(getattr(models, _model))


@admin.register(models.Application)
class ApplicationAdmin(ActionsOnly):
    fields = list_display = ("name", "user", "redirect_uris", "created")
    search_fields = ["name", "=user__username"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request)
