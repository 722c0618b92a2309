from typing import cast

from allauth.account import views as allauth_views
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import ProfileForm, SignupForm, TokenForm
from accounts.requests import signed_in
from accounts.tokens import issue_token


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # A second sign-up, or a double click, got there after the form was checked.
            form.add_error("username", "That name was taken a moment ago. If by you, sign in.")
            return cast(HttpResponse, self.form_invalid(form))


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ProfileForm(request.POST or None, initial={"birth_year": user.birth_year})
    if form.is_valid():
        user.birth_year = form.cleaned_data["birth_year"]
        user.save(update_fields=["birth_year"])
        messages.success(request, "Saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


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
    messages.success(request, f"Revoked “{token.label}”.")
    return redirect("tokens")
