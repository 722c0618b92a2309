"""Creating something only once for each Idempotency-Key."""

import json
from dataclasses import fields
from hashlib import sha256
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext

from games.errors import IdempotencyKeyReused

Created = TypeVar("Created", bound=Model)


def digest_of(terms: Any) -> str:
    """Hashes a dataclass without its defaults, so that a new field changes no stored digest."""
    given = {field: getattr(terms, field.name) for field in fields(terms)}
    chosen = {field.name: value for field, value in given.items() if value != field.default}
    return digest_of_text(json.dumps(chosen, default=str, sort_keys=True))


def digest_of_text(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def made_earlier(own: QuerySet[Created], key: str, digest: str) -> Created | None:
    """A row that has a key but no digest answers any request with that key."""
    earlier = own.filter(idempotency_key=key).first() if key else None
    if earlier and earlier.serializable_value("request_digest") not in ("", digest):
        detail = gettext("You have used that Idempotency-Key for a different request.")
        raise IdempotencyKeyReused(detail)
    return earlier
