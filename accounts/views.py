from typing import cast

from allauth.account import views as allauth_views
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import SignupForm, TokenForm
from accounts.requests import signed_in
from accounts.tokens import issue_token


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


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = signed_in(request), None
    form = TokenForm(user, request.POST or None)
    if form.is_valid():
        # Shown in this answer: a redirect would have to store it somewhere.
        secret = issue_token(user, form.cleaned_data["label"])
        form = TokenForm(user)
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-created_at")}
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(signed_in(request).tokens, pk=token_id)
    token.delete()
    messages.success(request, gettext("Revoked “%(label)s”.") % {"label": token.label})
    return redirect("tokens")
