from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language, gettext, gettext_lazy

from accounts import names, signup_codes
from accounts.models import User

_BAD_CODE = gettext_lazy("That code is wrong, used up or out of date. Ask for a new one.")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Without allauth's check of its length, which would speak before ours.
        name = self.fields["username"]
        self.fields["username"] = forms.CharField(label=name.label, widget=name.widget)
        hints = {
            "username": f"{gettext('Other players see this.')} {names.RULE}",
            "email": gettext("Private. For notices, and to reset your password."),
            "password1": gettext("At least 8 characters, and not a common one."),
        }
        for field, hint in hints.items():
            self.fields[field].help_text = hint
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


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        # While nobody has verified it, each claim gets a mail. The owner's is early or late.
        email: str = super().clean_email()
        self.users.sort(key=lambda user: user.pk)
        del self.users[3:-3]
        return email
