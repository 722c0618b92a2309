"""The pages on which tokens, bots and apps are made."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from oauth2_provider.models import Application

from accounts import names
from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.integrations import credentials
from games.errors import Problem
from games.pages.sharing import share_link
from games.pages.table_forms import show_problem
from games.queries.players import authorised_apps

_PLAIN = {"autocapitalize": "none", "autocomplete": "off"}


class TokenForm(forms.Form):
    label = forms.CharField(max_length=60, label=gettext_lazy("What is it for?"))
    scopes = forms.MultipleChoiceField(
        label=gettext_lazy("It may"),
        choices=Scope,
        initial=[Scope.READ, Scope.PLAY],
        widget=forms.CheckboxSelectMultiple,
    )
    days = forms.TypedChoiceField(
        label=gettext_lazy("It expires"),
        choices=[
            ("", gettext_lazy("Never")),
            (7, gettext_lazy("In a week")),
            (30, gettext_lazy("In 30 days")),
            (365, gettext_lazy("In a year")),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: Any = None) -> None:
        # A script that posts only a label gets every scope. The page always sends `days`.
        if data is not None and not {"scopes", "days"} & data.keys():
            data = {"label": data.get("label"), "scopes": Scope.values}
        super().__init__(data)


class BotForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Its name"), help_text=names.RULE, widget=forms.TextInput(_PLAIN)
    )


class AppForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Its name"), max_length=60)
    redirect_uris = forms.CharField(
        label=gettext_lazy("Redirect addresses"),
        max_length=2000,
        help_text=gettext_lazy(
            "One on each line: https, http on localhost, "
            "or the scheme of a native app, as in com.example.app:/back."
        ),
        widget=forms.Textarea({"rows": 2, **_PLAIN}),
    )
    confidential = forms.BooleanField(
        label=gettext_lazy("It runs on a server, and can keep a secret"), required=False
    )

    def clean_redirect_uris(self) -> list[str]:
        return str(self.cleaned_data["redirect_uris"]).split()


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, now = signed_in(request), timezone.now()
    context = handle_form(
        request, TokenForm, lambda **data: credentials.make_token(user, now, **data)
    )
    listed = {"tokens": user.tokens.order_by("-pk"), "now": now}
    return render(request, "accounts/tokens.html", context | listed)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).tokens, pk=token_id)
    credentials.revoke_token(token.user, token_id)
    messages.success(request, gettext("Revoked “%(label)s”.") % {"label": token.label})
    return redirect("tokens")


@login_required
@never_cache
def bots(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    def make(username: str) -> tuple[Any, str]:
        if "renew" not in request.POST:
            return credentials.make_bot(user, timezone.now(), username)
        return (bot := credentials.own_bot(user, username)), credentials.renew_bot_token(bot)

    context = handle_form(request, BotForm, make)
    listed = {"bots": credentials.bots_of(user), "site": share_link(request, "/").rstrip("/")}
    return render(request, "accounts/bots.html", context | listed)


@login_required
@never_cache
def apps(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    context = handle_form(request, AppForm, lambda **data: credentials.register_app(user, **data))
    listed = {
        "authorised": [
            (app, [Scope(s).label for s in held]) for app, held in authorised_apps(user)
        ],
        "apps": Application.objects.filter(user=user).order_by("-pk"),
    }
    return render(request, "accounts/apps.html", context | listed)


def handle_form(
    request: HttpRequest, form_class: type[forms.Form], make: Callable[..., tuple[Any, str | None]]
) -> dict[str, Any]:
    """Handles a form that makes a secret. There is no redirect, which would have to store it."""
    form = form_class(request.POST or None)
    if form.is_valid():
        try:
            made, secret = make(**form.cleaned_data)
            return {"form": form_class(), "made": made, "secret": secret}
        except Problem as problem:
            show_problem(form, problem)
    return {"form": form}
