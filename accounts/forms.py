from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language, gettext, gettext_lazy

from accounts import signup_codes
from accounts.models import User

_BAD_CODE = gettext_lazy("That code is wrong, used up or out of date. Ask for a new one.")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hints = {
            "username": gettext("Other players see this. Letters, digits, _ - and dots."),
            "email": gettext("Private. For notices, and to reset your password."),
            "password1": gettext("At least 8 characters, and not a common one."),
        }
        for name, hint in hints.items():
            self.fields[name].help_text = hint
        if settings.REGISTRATION == "invite":
            self.fields["code"] = forms.CharField(
                label=gettext("Invitation code"),
                max_length=300,
                help_text=gettext("This site is by invitation. Its host hands out the codes."),
            )
            self.order_fields(["code"])

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not signup_codes.usable(code).exists():
            raise forms.ValidationError(_BAD_CODE)
        return code

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        # A guest whose new name turns out to be taken must still be a guest, and a code unspent.
        if "code" in self.fields and not signup_codes.spend(self.cleaned_data["code"]):
            raise forms.ValidationError({"code": _BAD_CODE})
        user = cast(User, super().save(request))
        user.language = get_language()
        user.save(update_fields=["language"])
        return user
