"""The page on which staff read a report, or a player's text, and act on it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.names import MAX_LENGTH
from accounts.requests import signed_in
from games.actions.staff import hiding, renaming, restraining, trusting, undoing
from games.actions.staff.log import Order
from games.actions.staff.rulings import annul_match, close_report
from games.actions.user_text import one_line
from games.errors import Invalid, Problem
from games.models import HiddenText, Measure, Message, Outcome, Report, StaffAction
from games.models.staff_action import MAX_STAFF_REASON
from games.queries.cases import context_of, latest_by, originals_of, reported_row
from games.queries.staff_log import mute_of
from games.queries.texts import SOURCES, Text, answering_for, with_bots
from games.serializers.wording import span

_MUTE_HOURS = (1, 24, 7 * 24, 30 * 24, 365 * 24)
_USUAL_HOURS, _LOG_LINES = 24, 20


class CaseForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("Optional. It goes in the log, and to whoever you act on."),
        max_length=MAX_STAFF_REASON,
        required=False,
    )
    name = forms.CharField(
        label=gettext_lazy("New name"),
        help_text=gettext_lazy("Leave it empty for one like Player42."),
        max_length=MAX_LENGTH,
        required=False,
    )
    hours = forms.TypedChoiceField(
        label=gettext_lazy("Mute for"),
        choices=lambda: [(each, span(timedelta(hours=each))) for each in _MUTE_HOURS],
        coerce=int,
        initial=_USUAL_HOURS,
        required=False,
    )
    also_suspend = forms.BooleanField(
        label=gettext_lazy("Suspend them too"), initial=True, required=False
    )
    was = forms.CharField(required=False)  # the name on the page, so that a repeat is refused


class Line(NamedTuple):
    text: Text
    author: User
    hidden: HiddenText | None
    is_reported: bool


class Case:
    def __init__(self, request: HttpRequest, subject: User, report: Report | None) -> None:
        self.request, self.subject, self.report = request, subject, report
        self.sought = one_line(request.GET.get("find", ""))[:100]
        self.context = context_of(report, self.sought) if report else []

    def answer(self, page: "ModelAdmin[Any]", *, may_act: bool) -> HttpResponse:
        request, status = self.request, 200
        form = CaseForm(request.POST or None)
        if request.method == "POST":
            if not may_act:
                raise PermissionDenied
            try:
                if not form.is_valid():
                    name, errors = next(iter(form.errors.items()))
                    raise Invalid(f"{form[name].label}: {errors[0]}")
                messages.success(request, _outcome(self._act(**form.cleaned_data)))
                return redirect(request.get_full_path())
            except Problem as problem:
                messages.error(request, problem.detail)
                status = problem.status
        shown = {"form": form, "opts": page.opts, "may_act": may_act, **self._shown(may_act)}
        context = page.admin_site.each_context(request) | shown
        return render(request, "admin/case.html", context, status=status)

    def _shown(self, may_act: bool) -> dict[str, Any]:
        subject, report = self.subject, self.report
        known = {text.key for text in self.context}
        latest = latest_by(subject, self.sought) if may_act else []
        others = Report.objects.filter(subject=subject, outcome=Outcome.OPEN)
        log = subject.staff_actions.select_related("by", "undoing").order_by("-pk")
        return {
            "title": gettext("Report on %(name)s") % {"name": subject} if report else str(subject),
            "player": subject,
            "report": report,
            "sought": self.sought,
            "context": self._lines(self.context),
            "latest": self._lines([text for text in latest if text.key not in known]),
            "mute": mute_of(subject, timezone.now()),
            "bots": subject.bots.filter(deleted_at=None),
            "open_reports": others.exclude(pk=report.pk if report else 0).count(),
            "log": log[:_LOG_LINES],
        }

    def _lines(self, texts: list[Text]) -> list[Line]:
        hidden, reported = originals_of(texts), self.report and reported_row(self.report)
        return [
            Line(text, answering_for(text.row), hidden.get(text.key), text.row == reported)
            for text in texts
        ]

    def _act(self, reason: str, name: str, hours: int, also_suspend: bool, was: str) -> StaffAction:
        order = Order(signed_in(self.request), timezone.now(), reason, self.report)
        subject = self.subject
        verb, _, which = self.request.POST.get("do", "").partition(" ")
        orders: dict[str, Callable[[], StaffAction]] = {
            "hide": lambda: hiding.hide(order, self._text(which)),
            "undo": lambda: undoing.undo(order, self._action(which)),
            "rename": lambda: renaming.rename(order, subject, name, was),
            "mute": lambda: restraining.mute(
                order, subject, timedelta(hours=hours or _USUAL_HOURS)
            ),
            "suspend": lambda: restraining.suspend(order, subject),
            "lift": lambda: undoing.lift_suspension(order, subject),
            "trust": lambda: trusting.trust(order, subject),
            "distrust": lambda: trusting.distrust(order, subject),
            "clear": lambda: _clear(order, subject, also_suspend),
        }
        if report := self.report:
            orders["dismiss"] = lambda: close_report(order, Measure.DISMISS)
            orders["uphold"] = lambda: close_report(order, Measure.UPHOLD)
            if match := report.match:
                orders["annul"] = lambda: annul_match(order, match)
        if verb not in orders:
            raise Invalid(gettext("Choose what to do."))
        return orders[verb]()

    def _text(self, key: str) -> Text:
        """The subject's own, or what surrounds the report, even if newer text has pushed it off."""
        if found := next((text for text in self.context if text.key == key), None):
            return found
        name, _, pk = key.partition(":")
        if (source := SOURCES.get(name)) and pk.isascii() and pk.isalnum() and len(pk) < 19:
            rows = source.written_by(with_bots(self.subject))
            if source.model is Message and self.report and self.report.match_id:
                rows |= Message.objects.filter(match=self.report.match_id)
            is_key = pk.isdigit() or source.model._meta.pk.get_internal_type() == "CharField"
            if is_key and (row := rows.filter(pk=pk).first()):
                return Text(source, row)
        raise Invalid(gettext("That text has gone, or is not part of this page."))

    def _action(self, pk: str) -> StaffAction:
        around = [each.action_id for each in originals_of(self.context).values()]
        actions = StaffAction.objects.filter(pk__in=around) | self.subject.staff_actions.all()
        if pk.isascii() and pk.isdigit() and len(pk) < 19 and (found := actions.filter(pk=pk)):
            return found[0]
        raise Invalid(gettext("That is not part of this page."))


def _clear(order: Order, subject: User, also_suspend: bool) -> StaffAction:
    """Suspending comes first, so that they write no more meanwhile."""
    if also_suspend and subject.is_active:
        suspension = restraining.suspend(order, subject)
        if not hiding.has_text(subject):
            return suspension
    return hiding.clear(order, subject)


def _outcome(action: StaffAction) -> str:
    if action.is_working:
        return gettext("Begun. The rest follows in the background.")
    if action.is_undoing:
        return gettext("Undone.")
    return gettext("Done: %(what)s.") % {"what": action.get_kind_display().lower()}
