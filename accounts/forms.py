"""Signing up, with an invitation code or a proof of work, and resetting a password."""

import re
from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language, gettext, gettext_lazy

from accounts import names
from accounts.models import SafeMode, SignupCode, Trust, User
from accounts.proof import proof_field, spend_proof


def _usable_codes(typed: str) -> QuerySet[SignupCode]:
    """Takes the code in any case and spacing, or the whole link."""
    code = re.sub("[^A-Z0-9]", "", typed.rpartition("code=")[2].upper())
    in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return SignupCode.objects.filter(in_time, code=code, uses_left__gt=0)


def _spend_code(typed: str) -> bool:
    return bool(_usable_codes(typed).update(uses_left=F("uses_left") - 1))


_BAD_CODE = gettext_lazy("That code is wrong, used up or out of date. Ask for a new one.")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Drops allauth's length check, whose message would replace ours.
        name = self.fields["username"]
        self.fields["username"] = forms.CharField(label=name.label, widget=name.widget)
        hints = {
            "username": gettext("Other players see this.") + f" {names.RULE}",
            "email": gettext("Private. For notices, and to reset your password."),
            "password1": gettext("At least 8 characters, and not a common one."),
        }
        for field, hint in hints.items():
            self.fields[field].help_text = hint
        if not settings.SAFE_MODE:
            self.fields["safe_mode"] = forms.BooleanField(
                label=gettext("Safe mode, for a child"),
                required=False,
                help_text=gettext(
                    "Set phrases in place of chat, no strangers and no public profile. "
                    "Only this password turns it off."
                ),
            )
        if settings.REGISTRATION == "invite":
            self.fields["code"] = forms.CharField(
                label=gettext("Invitation code"),
                max_length=300,
                help_text=gettext("This site is by invitation. Its host hands out the codes."),
            )
        elif self.initial.get("code") or self.data.get("code"):
            self.fields["code"] = forms.CharField(
                label=gettext("Invitation code"),
                max_length=300,
                required=False,
                help_text=gettext("Optional. With one, you are trusted from the start."),
            )
        if settings.REGISTRATION != "invite":
            self.fields["proof"] = proof_field()
        self.order_fields(["code"])

    def clean_username(self) -> str:
        name: str = super().clean_username()
        names.refuse_address(name)
        return name

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if code and not _usable_codes(code).exists():
            raise forms.ValidationError(_BAD_CODE)
        return code

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        # Atomic, so that if the name is taken, a guest stays a guest and the code is not used up.
        if not (code := self.cleaned_data.get("code")):
            spend_proof(self.cleaned_data["proof"])
        elif not _spend_code(code):
            raise forms.ValidationError({"code": _BAD_CODE})
        user = cast(User, super().save(request))
        user.language = get_language()
        if self.cleaned_data.get("safe_mode"):
            user.safe_mode, user.safe_lock = SafeMode.OWN, user.password
        if code and user.trust != Trust.WITHDRAWN:
            user.trust = Trust.TRUSTED
        user.save(update_fields=["language", "safe_mode", "safe_lock", "trust"])
        return user


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        # Until the address is verified, every account that claims it gets a mail. To limit those,
        # keep the oldest and newest three, among which the real owner's is likely to be.
        email: str = super().clean_email()
        self.users.sort(key=lambda user: user.pk)
        del self.users[3:-3]
        return email
