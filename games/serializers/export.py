"""Everything that the site holds about a player. Matches are as that player may see them."""

from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db.models import F, Prefetch
from oauth2_provider.models import Application

from accounts.models import RelationKind, User
from accounts.relations import related
from games.core.registry import GAMES
from games.models import Match, Turn, Vacation
from games.queries.lists import awaiting, played_by
from games.queries.match import as_loaded, with_people
from games.queries.notices import with_subjects
from games.queries.players import authorised_apps
from games.serializers import integrations, players
from games.serializers.match import match_json, time_json, turn_json
from games.serializers.notices import notice_json


def export_json(user: User, now: datetime, *, with_keys: bool) -> dict[str, Any]:
    matches = Match.objects.filter(played_by(user) | awaiting(user)).order_by("created_at")
    history = Prefetch("history", Turn.objects.select_related("seat"))
    entries = user.entries.values("tournament", "state", name=F("tournament__name"))
    factors = Authenticator.objects.filter(user=user)
    return {
        "format": "antsite-export-1",
        "exported_at": time_json(now),
        "profile": players.profile_json(user, user),
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "last_sign_in": time_json(user.last_login),
        "language": user.language or None,
        "second_factors": list(factors.values_list("type", flat=True)),
        **(_keys_json(user) if with_keys else {}),
        "preferences": players.preferences_json(user),
        "vacation": players.vacation_json(Vacation.of(user), now),
        "relations": {
            kind: [other.username for other in related(user, kind)] for kind in RelationKind.values
        },
        "push_devices": [players.device_json(device) for device in user.push_devices.all()],
        "notices": [notice_json(notice) for notice in with_subjects(user.notices.all())],
        "notes": list(user.notes.values("match", "text")),
        "messages": [players.message_json(message) for message in user.messages.all()],
        "reports": [players.report_json(each) for each in user.reports.select_related("subject")],
        "tournaments_entered": list(entries),
        "tournaments_directed": list(user.directed.values("id", "name", "description")),
        **{name: own for game in GAMES.values() for name, own in game.export_player(user).items()},
        "matches": [
            {
                "match": match_json(as_loaded(match), user.pk),
                "history": [turn_json(match, turn) for turn in match.history.all()],
            }
            for match in with_people(matches).prefetch_related(history).iterator(200)
        ],
    }


def _keys_json(user: User) -> dict[str, Any]:
    return {
        "tokens": [integrations.token_json(token) for token in user.tokens.all()],
        "bots": [bot.username for bot in user.bots.filter(deleted_at=None)],
        "apps": [integrations.app_json(app) for app in Application.objects.filter(user=user)],
        "authorisations": [
            integrations.authorisation_json(*each) for each in authorised_apps(user)
        ],
        "webhooks": [integrations.webhook_json(webhook) for webhook in user.webhooks.all()],
    }
