from contextlib import suppress
from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.models import EmailConfirmationHMAC
from allauth.usersessions.models import UserSession
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.addresses import rival_claims
from accounts.devices import UNKNOWN_ADDRESS, device_name, devices_of
from accounts.forms import SignupForm
from accounts.requests import signed_in


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def get_initial(self) -> dict[str, str]:
        return {**super().get_initial(), "code": self.request.GET.get("code", "")}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # A second sign-up, or a double click, got there after the form was checked.
            taken = gettext("That name was taken a moment ago. If by you, sign in.")
            form.add_error("username", taken)
        except ValidationError as error:
            form.add_error(None, error)
        return cast(HttpResponse, self.form_invalid(form))


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """Where accounts share an address, its owner gets a link for each, and may open any."""

    def needs_sign_in(self, confirmation: EmailConfirmationHMAC) -> bool:
        claim = confirmation.email_address
        return self.request.user.pk != claim.user_id and rival_claims(claim).exists()

    def logout_other_user(self, confirmation: EmailConfirmationHMAC) -> None:
        if not self.needs_sign_in(confirmation):
            super().logout_other_user(confirmation)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        needs_sign_in = self.object and self.needs_sign_in(self.object)
        return {**super().get_context_data(**kwargs), "needs_sign_in": needs_sign_in}

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        if self.needs_sign_in(self.get_object()):
            return redirect(self.request.path)
        return cast(HttpResponse, super().post(*args, **kwargs))


@login_required
@never_cache
def devices(request: HttpRequest) -> HttpResponse:
    with suppress(DatabaseError):  # a full disk
        UserSession.objects.create_from_request(request)
    listed = [(each, device_name(each.user_agent)) for each in devices_of(signed_in(request))]
    return render(request, "accounts/devices.html", {"devices": listed, "unknown": UNKNOWN_ADDRESS})
