"""The admin, with a page for the site's health, and one group for accounts."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext

_ACCOUNTS = ("accounts", "account", "mfa", "oauth2_provider")  # ours, and the libraries' parts


class StaffSite(admin.AdminSite):
    index_template = "admin/staff_index.html"

    def get_urls(self) -> list[Any]:
        return [path("health/", self.admin_view(self.health), name="health"), *super().get_urls()]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        if app_label not in (None, *_ACCOUNTS):
            return super().get_app_list(request, app_label)
        groups = super().get_app_list(request)
        parts = [each for label in _ACCOUNTS for each in groups if each["app_label"] == label]
        for part in parts[1:]:
            parts[0]["models"] += part["models"]
            groups.remove(part)
        return parts[:1] if app_label else groups

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from antsite.hosting import overview  # it needs the models, which load after this file

        return super().index(
            request, {"open_reports": overview.open_reports, **(extra_context or {})}
        )

    def health(self, request: HttpRequest) -> HttpResponse:
        from antsite.hosting import overview

        now = timezone.now()
        shown = {
            "title": gettext("Health and activity"),
            "checks": list(overview.checks(now)),
            "at_present": overview.at_present(),
            "lately": overview.lately(now),
        }
        return render(request, "admin/health.html", self.each_context(request) | shown)
