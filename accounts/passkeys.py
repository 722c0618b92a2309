"""allauth's passkeys, with the site's name, limits, and refusals that say what went wrong."""

import json
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn import forms as webauthn
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User

MAX_PASSKEYS = 20
_MAX_CREDENTIAL = 16_000
# What fido2 raises for JSON of another shape, beyond those that allauth catches.
_MALFORMED = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)


def _passkeys_of(user: User) -> Any:
    return Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": settings.SITE_NAME}

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        # Not the address, which several accounts may claim.
        return {**super().get_public_key_credential_user_entity(user), "name": user.username}

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return gettext("Passkey %(number)s") % {"number": _passkeys_of(user).count() + 1}


def _name_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Name"),
        max_length=60,
        required=required,
        help_text=gettext_lazy("To tell it from your others, such as “My phone”."),
    )


class AddForm(webauthn.AddWebAuthnForm):  # type: ignore[misc]
    name = _name_field(required=False)
    passwordless = forms.BooleanField(
        initial=True, disabled=True, widget=forms.CheckboxInput({"hidden": True})
    )

    def clean(self) -> dict[str, Any]:
        if _passkeys_of(self.user).count() >= MAX_PASSKEYS:
            full = gettext("You can have %(most)s passkeys. Remove one first.")
            raise ValidationError(full % {"most": MAX_PASSKEYS})
        try:
            # It is stored as sent, and PostgreSQL takes no NUL or half of a surrogate pair.
            stored = json.dumps(
                self.cleaned_data["credential"], ensure_ascii=False, allow_nan=False
            )
            if len(stored.encode()) <= _MAX_CREDENTIAL and "\\u0000" not in stored:
                return dict(super().clean())
        except (ValidationError, *_MALFORMED):
            pass
        raise ValidationError(gettext("That passkey could not be added. Please try again."))


class RenameForm(webauthn.EditWebAuthnForm):  # type: ignore[misc]
    name = _name_field(required=True)


class _Explaining:
    """allauth would say "Incorrect code"."""

    def clean_credential(self) -> Authenticator:
        try:
            return super().clean_credential()  # type: ignore[misc]
        except ValidationError as error:
            if error.code != "incorrect_code":
                raise
        except _MALFORMED:
            pass
        raise ValidationError(
            gettext("That passkey was not accepted. It may have been removed from its account.")
        )


class SignInForm(_Explaining, webauthn.LoginWebAuthnForm):  # type: ignore[misc]
    pass


class SecondFactorForm(_Explaining, webauthn.AuthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class ConfirmForm(_Explaining, webauthn.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    pass
