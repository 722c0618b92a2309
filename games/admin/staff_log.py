from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, gettext_lazy

from games.actions.staff.undoing import undo
from games.admin.base import ActionsOnly
from games.models import StaffAction

_TEXTS_SHOWN = 50


@admin.register(StaffAction)
class StaffActionAdmin(ActionsOnly):
    list_display = ("at", "what", "subject", "by", "reason")
    fields = (*list_display, "until", "report", "page", "before")
    list_filter = ["kind"]
    list_select_related = ["subject", "by", "undoing"]
    search_fields = ["=subject__username", "=by__username"]
    ordering = ["-id"]
    actions = ["undo"]

    @admin.display(description=gettext_lazy("Action"))
    def what(self, action: StaffAction) -> str:
        return action.summary

    @admin.display(description=gettext_lazy("Page"))
    def page(self, action: StaffAction) -> str:
        path = action.path or action.subject.get_absolute_url()
        return format_html('<a href="{}">{}</a>', path, path)

    @admin.display(description=gettext_lazy("What it said"))
    def before(self, action: StaffAction) -> str:
        said = list(action.texts.order_by("pk").values_list("original")[:_TEXTS_SHOWN])
        if (more := action.texts.count() - len(said)) > 0:
            said.append((gettext("(+%(count)s more)") % {"count": more},))
        return format_html_join("", '<p dir="auto">{}</p>', said) or action.facts.get("old", "")

    @admin.action(description=gettext_lazy("Undo"), permissions=["act"])
    def undo(self, request: HttpRequest, chosen: QuerySet[StaffAction]) -> None:
        self.for_each(request, chosen.order_by("-pk"), undo)
