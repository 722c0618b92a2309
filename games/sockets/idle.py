"""Checking many idle connections in one query: is the credential valid, and is there no news?

A connection that does not pass is not closed here. It is checked again by itself, in full.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import ApiToken, User
from accounts.scopes import Scope
from accounts.sessions import SessionStore
from games.models import Feed, FeedEvent
from games.sockets.batching import BatchedCheck
from games.sockets.identity import Credential


class Reader(NamedTuple):
    credential: Credential
    user_id: int
    cursor: int


def good_credentials(credentials: Collection[Credential]) -> set[Credential]:
    digests = _good_tokens([each.digest for each in credentials if each.is_token])
    keys = _good_sessions([each.session_key for each in credentials if each.session_key])
    return {
        each
        for each in credentials
        if (each.digest in digests if each.is_token else each.session_key in keys)
    }


def readers_up_to_date(readers: Collection[Reader]) -> set[Reader]:
    users = {each.user_id for each in readers}
    good = good_credentials([each.credential for each in readers])
    # In this order, so that an event which is numbered in between is seen by the second.
    fresh = FeedEvent.objects.filter(user__in=users, number=None).values_list("user", flat=True)
    with_news = set(fresh.distinct())
    last = dict(Feed.objects.filter(user__in=users).values_list("user", "last_number"))
    return {
        each
        for each in readers
        if each.credential in good
        and each.user_id not in with_news
        and each.cursor == last.get(each.user_id, 0)
    }


def _good_tokens(digests: list[str]) -> set[str]:
    if not digests:
        return set()
    now = timezone.now()
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
    personal = ApiToken.objects.filter(unexpired, digest__in=digests, user__is_active=True)
    rows = personal.values_list("digest", "scopes")
    good = {digest for digest, scopes in rows if scopes is None or Scope.READ in scopes}
    if others := set(digests) - good:
        of_apps = AccessToken.objects.filter(token_checksum__in=others, user__is_active=True)
        for digest, scope in of_apps.filter(expires__gt=now).values_list("token_checksum", "scope"):
            good.update([digest] if Scope.READ in scope.split() else [])
    return good


def _good_sessions(keys: list[str]) -> set[str]:
    if not keys:
        return set()
    stored = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in stored.values_list("pk", "session_data")}
    ids = [session[SESSION_KEY] for session in sessions.values() if SESSION_KEY in session]
    users = User.objects.filter(pk__in=ids, is_active=True).only("password")
    signed_in = {(str(user.pk), user.get_session_auth_hash()) for user in users}
    return {
        key
        for key, session in sessions.items()
        if (session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)) in signed_in
    }


STILL_GOOD, UP_TO_DATE = BatchedCheck(good_credentials), BatchedCheck(readers_up_to_date)
