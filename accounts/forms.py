from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

OLDEST_BIRTH_YEAR = 1900


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Other players see this. Letters, digits, _ - and dots."
        self.fields["email"].help_text = "Private. It lets you reset your password."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        # A guest whose new name turns out to be taken must still be a guest.
        return cast(User, super().save(request))


class ProfileForm(forms.Form):
    birth_year = forms.IntegerField(
        required=False,
        min_value=OLDEST_BIRTH_YEAR,
        help_text="Optional and never shown. At tables where the youngest plays first, "
        "it decides the order.",
    )

    def clean_birth_year(self) -> int | None:
        year: int | None = self.cleaned_data["birth_year"]
        if year and year > timezone.now().year:
            raise forms.ValidationError("That year is still to come.")
        return year


class TokenForm(forms.Form):
    MAX_TOKENS = 20

    label = forms.CharField(max_length=60, label="What is it for?")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        if self.user.tokens.count() >= self.MAX_TOKENS:
            raise forms.ValidationError(f"You have {self.MAX_TOKENS} tokens. Revoke one first.")
