"""The page on which a list of people is previewed, and then invited."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy, ngettext

from accounts.requests import signed_in
from games.actions.lists.addresses import MAILS_A_DAY, may_mail
from games.actions.lists.reading import ChooseColumn, ChooseSheet, Invite, LineStatus, SentList
from games.errors import Problem
from games.models import Club, Tournament
from games.pages.table_forms import show_problem
from games.rosters.files import MAX_FILE_BYTES, Sheet
from games.rosters.roster import EVERY_COLUMN, MAX_COLUMNS


class ListForm(forms.Form):
    # A page cannot send a file a second time, so each choice holds its sheet's text.
    sheet = forms.CharField(
        label=gettext_lazy("Sheet with the list"),
        required=False,
        strip=False,
        widget=forms.HiddenInput,
    )
    column = forms.IntegerField(
        label=gettext_lazy("Column with the names"),
        required=False,
        min_value=0,
        max_value=MAX_COLUMNS,
        widget=forms.HiddenInput,
    )
    list = forms.CharField(
        label=gettext_lazy("Paste names or email addresses"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 5, "autocapitalize": "none"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=gettext_lazy(".xlsx, .ods, CSV or text, with up to 1,000 people."),
        widget=forms.FileInput(attrs={"data-most-bytes": MAX_FILE_BYTES}),
    )

    def sent(self) -> SentList:
        data = self.cleaned_data
        content = data["file"].read() if data["file"] else data["sheet"] or data["list"]
        # Browsers send each line break as two characters, which would count towards the limit.
        content = content.replace("\r\n", "\n") if isinstance(content, str) else content
        return SentList(content, data["column"])

    def offer_sheets(self, sheets: Collection[Sheet]) -> None:
        choices = [("", gettext_lazy("Choose…")), *((each.text, each.name) for each in sheets)]
        self.fields["sheet"].widget = forms.Select(choices=choices)

    def offer_columns(self, columns: dict[int, str]) -> None:
        choices = [
            ("", gettext_lazy("Choose…")),
            *((str(number), f"{number}: {top}") for number, top in columns.items()),
            (str(EVERY_COLUMN), gettext_lazy("All of them")),
        ]
        self.fields["column"].widget = forms.Select(choices=choices)


def list_page(
    request: HttpRequest, invite: Invite, to: Tournament | Club, template: str, **context: Any
) -> HttpResponse:
    form, findings = ListForm(request.POST or None, request.FILES or None), None
    user, is_final = signed_in(request), "send" in request.POST
    if form.is_valid():
        sent = form.sent()
        form = ListForm({"list": sent.content if isinstance(sent.content, str) else ""})
        try:
            findings = invite(to.id, user, timezone.now(), sent, preview=not is_final)
        except Problem as problem:
            if isinstance(problem, ChooseColumn):
                form = ListForm({"list": problem.text})
                form.offer_columns(problem.columns)
            elif isinstance(problem, ChooseSheet):
                form.offer_sheets(problem.sheets)
            show_problem(form, problem)
    lines = findings.lines if findings else []
    found = {status.value: [x for x in lines if x.finding == status] for status in LineStatus}
    if findings and is_final:
        count = len(found[LineStatus.NEW])
        done = ngettext("%(count)s player invited.", "%(count)s players invited.", count)
        if added := len(found[LineStatus.ENTERS]):
            words = ngettext("%(count)s player added.", "%(count)s players added.", added)
            messages.success(request, words % {"count": added})
        if count or not added:
            messages.success(request, done % {"count": count})
        return redirect(to)
    if findings:
        form = ListForm(
            {"list": findings.text, "column": findings.column if findings.columns else ""}
        )
        if findings.columns:
            form.offer_columns(findings.columns)
    context |= {
        "to": to,
        "form": form,
        "found": found if findings else None,
        "has_addresses": any(line.row.address for line in lines),
        "unmailed": [line.row.address for line in lines if line.mailed is False],
        "has_mail": not settings.HAS_NO_MAIL_SERVER,
        "may_mail": may_mail(to.director if isinstance(to, Tournament) else user),
        "cap": MAILS_A_DAY,
    }
    return render(request, template, context)
