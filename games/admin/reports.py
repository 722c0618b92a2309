from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import signed_in
from games.actions.players.moderation import annul, suspend
from games.admin.base import ActionsOnly, unconfirmed
from games.models import Message, Outcome, Report
from games.serializers.wording import names

_SHOWN = ("at", "outcome", "subject", "reason", "text", "quote", "links", "reporter")


@admin.register(Report)
class ReportAdmin(ActionsOnly):
    list_display = _SHOWN
    fields = [*_SHOWN, "handled_by"]
    list_filter = ["outcome", "reason"]
    list_select_related = ["subject", "reporter", "match"]
    search_fields = ["=subject__username", "=reporter__username"]
    ordering = ["-at"]
    actions = ["dismiss", "delete_message", "suspend_subject", "annul_match"]

    @admin.display(description=gettext_lazy("Match"))
    def links(self, report: Report) -> str:
        if report.match is None:
            return ""
        replay = report.match.get_absolute_url(), gettext("Replay")
        chat = (
            reverse("admin:games_message_changelist", query={"q": report.match_id}),
            gettext("Chat"),
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', [replay, chat])

    @admin.action(description=gettext_lazy("Dismiss"), permissions=["act"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close(request, reports, Outcome.DISMISSED)

    @admin.action(description=gettext_lazy("Uphold: delete the message"), permissions=["act"])
    def delete_message(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        Message.objects.filter(pk__in=[report.message_id for report in reports]).delete()
        self._close(request, reports, Outcome.UPHELD)

    @admin.action(description=gettext_lazy("Uphold: suspend the player"), permissions=["act"])
    def suspend_subject(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for subject in {report.subject for report in reports if not report.subject.is_superuser}:
            suspend(subject, timezone.now())
        self._close(request, reports, Outcome.UPHELD)

    @admin.action(description=gettext_lazy("Uphold: annul the match"), permissions=["act"])
    def annul_match(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        matches = {report.match for report in reports if report.match}
        listed = (f"{match}: {names(s.user for s in match.seats.all())}" for match in matches)
        if asking := unconfirmed(self, request, gettext("Annul these matches for good?"), listed):
            return asking
        for match in matches:
            annul(match.id, timezone.now())
        self._close(request, reports, Outcome.UPHELD)
        return None

    def _close(self, request: HttpRequest, reports: QuerySet[Report], outcome: Outcome) -> None:
        for report in reports:
            report.outcome, report.handled_by = outcome, signed_in(request)
            report.save(update_fields=["outcome", "handled_by"])
            self.log_change(request, report, f"{request.POST['action']}: {outcome}")
        self.message_user(request, gettext("Done."))
