"""A bot account saying that it is online, and that it has gone."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from accounts.models import User
from games.actions.turn_based.ladder import pair_if_due
from games.errors import Forbidden
from games.models import Presence

LASTS = timedelta(seconds=45)


def announce(bot: User, now: datetime, *, ladder: bool, **terms: Any) -> Presence:
    if not bot.is_bot:
        raise Forbidden(gettext("Only a bot account can be listed as online."))
    said = {**terms, "ladder": ladder and settings.LADDER_SECONDS > 0, "online_until": now + LASTS}
    presence, _ = Presence.objects.update_or_create(user=bot, defaults=said)
    if presence.ladder:
        pair_if_due(bot, presence.game, now)
    return presence


def go_offline(bot: User, now: datetime) -> None:
    Presence.objects.filter(user=bot, online_until__gt=now).update(online_until=now)
