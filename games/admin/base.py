from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import ModelAdmin, helpers
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import signed_in
from games.actions.staff.hiding import hide
from games.actions.staff.log import Order, record
from games.errors import Problem
from games.models import Club, Measure, Report
from games.queries.texts import answering_for, texts_in

_MOST_AT_ONCE = 100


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

    def for_each(
        self, request: HttpRequest, rows: QuerySet[Any], work: Callable[[Order, Any], object]
    ) -> None:
        """Says why any was refused, and goes on with the rest."""
        chosen, done = list(rows[: _MOST_AT_ONCE + 1]), 0
        if len(chosen) > _MOST_AT_ONCE:
            detail = gettext("Choose at most %(most)s at once.") % {"most": _MOST_AT_ONCE}
            self.message_user(request, detail, messages.ERROR)
            return
        for row in chosen:
            report = row if isinstance(row, Report) else None
            try:
                work(Order(signed_in(request), timezone.now(), report=report), row)
                done += 1
            except Problem as problem:
                self.message_user(request, f"“{row}”: {problem.detail}", messages.ERROR)
        if done:
            self.message_user(request, gettext("Done for %(count)s.") % {"count": done})


class WithText(ActionsOnly):
    """For rows that hold what people wrote."""

    @admin.action(description=gettext_lazy("Hide the text"), permissions=["act"])
    def hide_text(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        def work(order: Order, row: Any) -> None:
            for text in texts_in(row):
                if not text.is_hidden:
                    hide(order, text)

        self.for_each(request, rows, work)


def record_closing(request: HttpRequest, row: Any) -> None:
    order = Order(signed_in(request), timezone.now())
    path = "" if isinstance(row, Club) else row.get_absolute_url()  # a closed club has no page
    facts = {"closed": row._meta.model_name}
    record(order, Measure.CLOSE, answering_for(row), path=path, facts=facts)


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
