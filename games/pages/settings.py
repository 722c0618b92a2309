"""The account pages that are not allauth's."""

from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.local_time import zone_names
from accounts.models import RelationKind
from accounts.relations import related
from accounts.requests import signed_in
from games.actions.players.preferences import OLDEST_BIRTH_YEAR, set_preferences, stop_all_mail
from games.errors import Problem
from games.models import Channel, NoticeKind
from games.models.vacation import YEARLY_VACATION
from games.outbound.mail import unsubscriber
from games.pages.table_forms import show_problem
from games.serializers.players import preferences_json


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in zone_names().values()]


def _time_field(label: Any, help_text: Any = "") -> forms.TimeField:
    widget = forms.TimeInput(attrs={"type": "time"})
    return forms.TimeField(label=label, help_text=help_text, required=False, widget=widget)


class AccountForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"), choices=zone_choices, required=False
    )
    auto_vacation = forms.BooleanField(
        label=gettext_lazy("Start my vacation just before I would run out of time"),
        required=False,
    )
    birth_year = forms.IntegerField(
        label=gettext_lazy("Birth year"),
        required=False,
        min_value=OLDEST_BIRTH_YEAR,
        help_text=gettext_lazy(
            "Optional and never shown. At tables where the youngest plays first, "
            "it decides the order."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["auto_vacation"].help_text = gettext(
            "You have %(days)s days a year. They pause your clocks of a day or more."
        ) % {"days": YEARLY_VACATION.days}


class NoticesForm(forms.Form):
    mail_seen_turns = forms.BooleanField(
        label=gettext_lazy("Mail me about low time even if I have seen the turn"), required=False
    )
    digest_at = _time_field(
        gettext_lazy("Daily digest at"),
        gettext_lazy(
            "One mail a day, besides time warnings. Leave it empty for up to one an hour."
        ),
    )
    quiet_from = _time_field(gettext_lazy("Quiet hours from"))
    quiet_until = _time_field(
        gettext_lazy("Quiet hours until"),
        gettext_lazy(
            "Mail and push wait, and time warnings come earlier. When the clocks change, a "
            "skipped time counts as an hour later, and a repeated one as the first."
        ),
    )


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    initial = preferences_json(user) | {"time_zone": user.time_zone or "UTC"}
    form = AccountForm(request.POST or None, initial=initial)
    return _saved(request, form) or render(request, "accounts/profile.html", {"form": form})


@login_required
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NoticesForm(request.POST or None, initial={**preferences_json(user)})
    ticked = request.POST.getlist("wanted")

    def is_wanted(kind: str, channel: str) -> bool:
        return f"{kind}.{channel}" in ticked if form.is_bound else user.wants(kind, channel)

    wanted = {k: {c: is_wanted(k, c) for c in Channel.values} for k in NoticeKind.values}
    context = {
        "form": form,
        "channels": Channel,
        "grid": [(kind, [(c, wanted[kind][c]) for c in Channel]) for kind in NoticeKind],
        "has_mail_server": not settings.HAS_NO_MAIL_SERVER,
        "is_verified": EmailAddress.objects.filter(user=user, primary=True, verified=True).exists(),
    }
    return _saved(request, form, notices=wanted) or render(
        request, "accounts/notices.html", context
    )


@login_required
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    words = {
        RelationKind.FOLLOW: (gettext("Following"), gettext("Unfollow")),
        RelationKind.MUTE: (gettext("Muted"), gettext("Unmute")),
        RelationKind.BLOCK: (gettext("Blocked"), gettext("Unblock")),
    }
    lists = [(kind, *words[kind], related(user, kind).order_by("username")) for kind in words]
    return render(request, "accounts/people.html", {"lists": lists})


@login_required
@never_cache
def my_data(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/my_data.html")


@csrf_exempt  # mail programs post here, and the signed token authorises it
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it changes nothing, because virus scanners open every link in a mail."""
    if (user := unsubscriber(token)) is None:
        raise Http404
    if is_done := request.method == "POST":
        stop_all_mail(user)
    return render(request, "accounts/unsubscribe.html", {"is_done": is_done})


def _saved(request: HttpRequest, form: forms.Form, **more: Any) -> HttpResponse | None:
    if not form.is_valid():
        return None
    try:
        set_preferences(signed_in(request).pk, timezone.now(), **form.cleaned_data, **more)
    except Problem as problem:
        show_problem(form, problem)
        return None
    messages.success(request, gettext("Saved."))
    return redirect(request.path)
