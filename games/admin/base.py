from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin import ModelAdmin, helpers
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


class ActionsOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows change through actions alone, which keep clocks, ratings and sockets in step."""

    def get_object(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        # PostgreSQL raises an error if a query's text holds a NUL.
        return (
            None if "\0" in object_id else super().get_object(request, object_id, *args, **kwargs)
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default the URL can filter on any field, which would leak a secret digit by digit.
        return lookup.split("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)


def unconfirmed(
    page: ModelAdmin,  # type: ignore[type-arg]
    request: HttpRequest,
    question: str,
    subjects: Iterable[object],
) -> HttpResponse | None:
    """A confirmation page for an action that cannot be undone, or None once it is confirmed."""
    if "confirmed" in request.POST:
        return None
    kept = ("action", "select_across", helpers.ACTION_CHECKBOX_NAME)
    fields = [(name, value) for name in kept for value in request.POST.getlist(name)]
    context = {"title": question, "subjects": subjects, "fields": fields}
    return render(request, "admin/confirm.html", page.admin_site.each_context(request) | context)
