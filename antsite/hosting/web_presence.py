"""Web processes say that they are running, for a scheduler that runs apart from them."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache

from django.utils.crypto import salted_hmac

from antsite.hosting.redis.client import redis_client, redis_error

logger = logging.getLogger(__name__)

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


def warn_of_another_secret_key() -> None:
    with suppress(redis_error()):
        if redis_client().get(_KEY) not in (None, _key_fingerprint()):
            logger.error(
                "A running web process has another secret key, so sign-ins and links will fail. "
                "Give every process the same ANTSITE_SECRET_KEY."
            )


def _key_fingerprint() -> bytes:
    return salted_hmac(_KEY, "", algorithm="sha256").digest()
