"""Personal tokens, bot accounts and apps."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext
from oauth2_provider.models import AccessToken, Application, Grant, RefreshToken

from accounts.models import ApiToken, SafeMode, User
from accounts.names import RESERVED
from accounts.redirects import can_register
from accounts.reserved_names import is_reserved
from accounts.scopes import Scope
from accounts.tokens import Access, digest, issue_token
from games.actions.clubs.safe_members import mark
from games.actions.limits import NEW_BOTS
from games.actions.locks import lock_name
from games.actions.user_text import one_line
from games.errors import Forbidden, Invalid, NotFound
from games.queries.free_text import (
    TextKind,
    check_may_write,
    check_not_muted,
)

MAX_TOKENS, MAX_BOTS, MAX_APPS = 20, 5, 10
MAX_TOKEN_DAYS = 3650
MAX_REDIRECTS = 10
BOT_SCOPES = [Scope.READ.value, Scope.PLAY.value, Scope.SOCIAL.value, Scope.KEYS.value]


def check_can_add(user: User, rows: QuerySet[Any], most: int) -> None:
    """Refuses guests and full lists. Its lock keeps the count true until the transaction ends."""
    if user.is_guest:
        raise Forbidden(gettext("That needs an account. Sign up first."))
    lock_name(f"keys of {user.pk}")
    if rows.count() >= most:
        raise Forbidden(gettext("You have %(most)s already. Remove one first.") % {"most": most})


@transaction.atomic
def make_token(
    user: User,
    now: datetime,
    label: str,
    scopes: Sequence[str],
    days: int | None = None,
    *,
    by: Access | None = None,
) -> tuple[ApiToken, str]:
    """A token made `by` another gets no more scopes than that one, and expires no later."""
    check_can_add(user, user.tokens.all(), MAX_TOKENS)
    if not (label := one_line(label)):
        raise Invalid.field("label", gettext("Say what it is for."))
    if by and not set(scopes) <= set(by.scopes):
        raise Forbidden(gettext("A token cannot make one with a scope that it lacks."))
    ends = [now + timedelta(days) if days else None, by.expires_at if by else None]
    granted = [scope for scope in Scope.values if scope in scopes]
    secret = issue_token(user, label, granted, min(filter(None, ends), default=None))
    return ApiToken.objects.get(digest=digest(secret)), secret


def revoke_token(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def bots_of(owner: User) -> QuerySet[User]:
    return owner.bots.filter(deleted_at=None).order_by("username")


def own_bot(owner: User, name: str) -> User:
    if bot := User.objects.named(name).filter(owner=owner, deleted_at=None).first():
        return bot
    raise NotFound(gettext("You have no bot of that name."))


@transaction.atomic
def make_bot(owner: User, now: datetime, username: str) -> tuple[User, str]:
    check_can_add(owner, bots_of(owner), MAX_BOTS)
    if owner.is_bot:
        raise Forbidden(gettext("Only a person can own a bot."))
    check_not_muted(owner)  # its name is text too
    try:
        bot = User.objects.create_user(
            username.strip(), is_bot=True, owner=owner, trust=owner.trust
        )
    except ValidationError as error:
        raise Invalid.field("username", error.messages[0]) from None
    if owner.safe_mode:
        mark([owner.pk], SafeMode(owner.safe_mode))
    NEW_BOTS.spend(owner, now)
    return bot, renew_bot_token(bot)


@transaction.atomic
def renew_bot_token(bot: User) -> str:
    """Also deletes its webhooks and apps, which a thief of the old token may have added."""
    for rows in (bot.tokens.all(), bot.webhooks.all(), Application.objects.filter(user=bot)):
        rows.delete()
    return issue_token(bot, "bot", BOT_SCOPES)


@transaction.atomic
def register_app(
    user: User, name: str, redirect_uris: Sequence[str], *, confidential: bool = False
) -> tuple[Application, str | None]:
    check_can_add(user, Application.objects.filter(user=user), MAX_APPS)
    if not (name := one_line(name)):
        raise Invalid.field("name", gettext("Give the app a name."))
    if is_reserved(re.sub(f"(?i) for (antsite|{re.escape(settings.SITE_NAME)})$", "", name)):
        offer = gettext("Try one like “Viewer for %(site)s”.") % {"site": settings.SITE_NAME}
        raise Invalid.field("name", f"{RESERVED} {offer}")
    check_may_write(user, TextKind.APP_NAME, name)
    app = Application(
        user=user,
        name=name,
        redirect_uris=" ".join(redirect_uris),
        client_type=Application.CLIENT_CONFIDENTIAL if confidential else Application.CLIENT_PUBLIC,
        authorization_grant_type=Application.GRANT_AUTHORIZATION_CODE,
    )
    _check_redirects(app.redirect_uris.split())
    secret = app.client_secret if confidential else None
    app.client_secret, app.hash_client_secret = secret or "", confidential
    app.save()
    return app, secret


def delete_app(user: User, client_id: str) -> None:
    if client_id.isalnum():
        Application.objects.filter(user=user, client_id=client_id).delete()


@transaction.atomic
def revoke_apps(user: User, client_id: str | None = None) -> None:
    """Revokes the player's authorisation of one app, or of all."""
    for model in (Grant, RefreshToken, AccessToken):
        held = model.objects.filter(user=user)
        if client_id is None:
            held.delete()
        elif client_id.isalnum():
            held.filter(application__client_id=client_id).delete()


def _check_redirects(uris: Sequence[str]) -> None:
    if not (0 < len(uris) <= MAX_REDIRECTS and all(map(can_register, uris))):
        detail = gettext(
            "Give up to %(most)s addresses: https, http on localhost or 127.0.0.1, or a scheme "
            "that is your domain in reverse, as in com.example.app:/back."
        )
        raise Invalid.field("redirect_uris", detail % {"most": MAX_REDIRECTS})
