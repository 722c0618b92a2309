"""The pages of a player's webhooks, and of a club's."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.integrations.webhooks import add_webhook, webhooks_of
from games.models import Club, ClubEventType, Webhook, WebhookFormat
from games.pages.clubs.access import organised_club
from games.pages.integrations import handle_form

_DELIVERIES_SHOWN = 10


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Address"),
        max_length=2000,
        help_text=gettext_lazy(
            "Discord gives you one under Edit Channel, Integrations. "
            "Slack does under an app's Incoming Webhooks."
        ),
        widget=forms.URLInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
    format = forms.ChoiceField(
        label=gettext_lazy("Format"),
        required=False,
        choices=[("", gettext_lazy("To suit the address")), *WebhookFormat.choices],
    )


class ClubWebhookForm(WebhookForm):
    types = forms.MultipleChoiceField(
        label=gettext_lazy("What to post"),
        choices=ClubEventType,
        initial=ClubEventType.values,
        widget=forms.CheckboxSelectMultiple,
    )


@login_required
@never_cache
def own_webhooks(request: HttpRequest) -> HttpResponse:
    return _page(request, WebhookForm, "accounts/webhooks.html")


@login_required
@never_cache
def club_webhooks(request: HttpRequest, club_id: str) -> HttpResponse:
    club = organised_club(request, club_id)
    return _page(request, ClubWebhookForm, "webhooks/of_club.html", club)


def _page(
    request: HttpRequest, form: type[WebhookForm], template: str, club: Club | None = None
) -> HttpResponse:
    user, club_id = signed_in(request), club.id if club else None

    def make(**terms: Any) -> tuple[Webhook, str | None]:
        webhook = add_webhook(user, timezone.now(), club=club_id, **terms)
        return webhook, None if webhook.is_chat else webhook.secret

    context = handle_form(request, form, make)
    if "made" in context and not context["secret"]:
        return redirect(request.path)
    listed = [
        (webhook, webhook.deliveries.order_by("-pk")[:_DELIVERIES_SHOWN])
        for webhook in webhooks_of(user, club_id)
    ]
    return render(request, template, context | {"webhooks": listed, "club": club})
