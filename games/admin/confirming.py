from collections.abc import Iterable

from django.contrib.admin import ModelAdmin, helpers
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def unconfirmed(
    page: ModelAdmin,  # type: ignore[type-arg]
    request: HttpRequest,
    question: str,
    subjects: Iterable[object],
) -> HttpResponse | None:
    """For what cannot be undone: a page that asks first, or None once it has been answered."""
    if "confirmed" in request.POST:
        return None
    kept = ("action", "select_across", helpers.ACTION_CHECKBOX_NAME)
    fields = [(name, value) for name in kept for value in request.POST.getlist(name)]
    context = {"title": question, "subjects": subjects, "fields": fields}
    return render(request, "admin/confirm.html", page.admin_site.each_context(request) | context)
