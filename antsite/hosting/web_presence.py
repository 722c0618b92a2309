"""Web processes say that they are running, for a scheduler that runs apart from them."""

import threading
import time
from contextlib import suppress
from functools import cache

from django.utils.crypto import salted_hmac

from antsite.environment import SetupError
from antsite.hosting.redis.client import redis_client, redis_error

_KEY = "antsite:web"
_LEASE_MS = 2000


@cache
def keep_announcing() -> None:
    def announce() -> None:
        while True:
            with suppress(redis_error()):
                redis_client().set(_KEY, _key_fingerprint(), px=_LEASE_MS)
            time.sleep(0.5)

    threading.Thread(target=announce, name="presence", daemon=True).start()


def is_any_running() -> bool:
    return bool(redis_client().exists(_KEY))


def require_same_secret_key() -> None:
    """With another, sign-ins and links would fail, and push services would drop subscriptions."""
    if _has_another_key():
        time.sleep(_LEASE_MS / 1000)  # it may have just been stopped, to change the key
        if _has_another_key():
            raise SetupError(
                "A running web process has another secret key. "
                "Give every process the same ANTSITE_SECRET_KEY."
            )


def _has_another_key() -> bool:
    with suppress(redis_error()):
        return redis_client().get(_KEY) not in (None, _key_fingerprint())
    return False


def _key_fingerprint() -> bytes:
    return salted_hmac(_KEY, "", algorithm="sha256").digest()
