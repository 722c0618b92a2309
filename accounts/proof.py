"""The check at sign-up and for guests: a browser finds the number behind a hash.

Unlike a search for leading zeros, this has a worst case, so nobody is unlucky. A task is
signed and not stored, so asking for one costs the site nothing.
"""

import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy

from accounts.models import SpentProof

TRIES = 100_000
LASTS = timedelta(minutes=30)
_SIGNER_SALT = "antsite.proof"
_NEEDS_SCRIPTS = gettext_lazy(
    "This form needs JavaScript, for an automatic check that keeps spam out. "
    "Turn it on, and try again."
)


class ProofTask(NamedTuple):
    salt: str
    below: int
    hash: str
    token: str


def new_task(below: int = TRIES) -> ProofTask:
    salt = secrets.token_hex(16)
    target = _hash(salt, str(secrets.randbelow(below)))
    token = signing.TimestampSigner(salt=_SIGNER_SALT).sign(f"{salt}.{target}")
    return ProofTask(salt, below, target, token)


def spend_proof(proof: str) -> None:
    """Takes `TOKEN:NUMBER`, once. The database remembers, since a cache can forget."""
    if not proof:
        raise ValidationError(_NEEDS_SCRIPTS)
    failed = ValidationError(gettext("The automatic check against spam failed. Please try again."))
    if not proof.isascii():
        raise failed
    token, _, number = proof.rpartition(":")
    try:
        signed = signing.TimestampSigner(salt=_SIGNER_SALT).unsign(token, max_age=LASTS)
    except signing.BadSignature:
        raise failed from None
    salt, _, target = signed.partition(".")
    if _hash(salt, number) != target:
        raise failed
    try:
        with transaction.atomic():
            SpentProof.objects.create(salt=salt, expires_at=timezone.now() + LASTS)
    except IntegrityError:
        raise failed from None


def _hash(salt: str, number: str) -> str:
    return sha256((salt + number).encode()).hexdigest()


class _ProofInput(forms.HiddenInput):
    def render(self, name: str, *args: Any, **kwargs: Any) -> SafeString:
        markup = '<input type="hidden" name="{}"><noscript><p class="note">{}</p></noscript>'
        return format_html(markup, name, _NEEDS_SCRIPTS)


def proof_field() -> forms.Field:
    """static/js/forms.js fills it in. Its form must call `spend_proof`."""
    return forms.CharField(widget=_ProofInput, required=False)
