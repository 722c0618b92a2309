"""Everything that the site holds about a player. Matches are as that player may see them."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Annotated, Any, TypedDict

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db.models import Exists, OuterRef, Q
from oauth2_provider.models import Application

from accounts.models import RelationKind, User
from accounts.relations import related
from games.core.game_type import Json
from games.core.registry import GAMES
from games.core.shapes import GameName, Time, doc, keyed, like
from games.models import Admission, Club, LogEntry, LogKind, Match, Presence, Tournament, Vacation
from games.queries.club_access import in_sight
from games.queries.clubs import admissions_of
from games.queries.free_text import reaching
from games.queries.history import histories
from games.queries.lists import awaiting, played_by
from games.queries.notices import with_subjects
from games.queries.players import authorised_apps
from games.queries.strangers import clubs_shown_to, unnamed_events
from games.queries.texts import with_bots
from games.serializers import integrations, players
from games.serializers.clubs import AdmissionName, RoleName
from games.serializers.encoding import as_text, from_row, time_json
from games.serializers.leagues import ExportedLeagueJson, exported_leagues
from games.serializers.match import HistoryEntry, MatchJson, history_json, match_json
from games.serializers.notices import NoticeJson, notice_json
from games.serializers.safe_mode import SafeModeJson, safe_mode_json
from games.serializers.sessions import PasskeyJson, SessionJson, passkeys_json, sessions_json
from games.serializers.staff_actions import TOLD, StaffActionJson, staff_action_json
from games.serializers.tournaments import EntryStateName
from games.serializers.trust import TrustJson, trust_json


class ExportedEmailJson(TypedDict):
    email: str
    verified: bool


class ExportedNoteJson(players.NoteJson):
    match: str


class ExportedEntryJson(TypedDict):
    tournament: str
    name: str
    state: EntryStateName


class ExportedTournamentJson(TypedDict):
    id: str
    name: str
    description: str


class ExportedEventMessageJson(TypedDict):
    tournament: str
    text: str
    at: Time


class ExportedClubJson(TypedDict):
    club: str
    name: str


class ExportedMembershipJson(ExportedClubJson):
    role: RoleName
    joined_at: Time


class ExportedCandidacyJson(ExportedClubJson):
    state: AdmissionName
    at: Time


class ExportedAnnouncementJson(TypedDict):
    club: str
    text: str
    at: Time


class ExportedPresenceJson(TypedDict):
    bot: str
    online_until: Time
    game: GameName
    max_matches: int
    challenges: bool
    turn_seconds: int
    ladder: bool


class ExportedMatchJson(TypedDict):
    match: MatchJson
    history: list[HistoryEntry]


class _Keys(TypedDict, total=False):
    tokens: Annotated[list[integrations.TokenJson], doc("With `keys`, like all that is optional.")]
    bots: list[str]
    apps: list[integrations.AppJson]
    authorisations: list[integrations.AuthorisationJson]
    webhooks: list[integrations.WebhookJson]
    sessions: list[SessionJson]
    passkeys: list[PasskeyJson]


class ExportJson(_Keys):
    format: Annotated[str, doc("`antsite-export-1`.")]
    exported_at: Time
    profile: players.ProfileJson
    former_names: Annotated[list[str], doc("Those that staff changed, in lower case.")]
    emails: list[ExportedEmailJson]
    last_sign_in: Time | None
    language: str | None
    second_factors: list[str]
    trust: TrustJson
    preferences: players.PreferencesJson
    safe_mode: SafeModeJson
    vacation: players.VacationJson
    relations: Annotated[Json, like(keyed("NamesByRelation", RelationKind.values, list[str]))]
    presence: Annotated[list[ExportedPresenceJson], doc("What your bots last said of themselves.")]
    push_devices: list[players.DeviceJson]
    notices: list[NoticeJson]
    notes: list[ExportedNoteJson]
    messages: list[players.MessageJson]
    reports: list[players.ReportJson]
    staff_actions: list[StaffActionJson]
    tournaments_entered: list[ExportedEntryJson]
    tournaments_directed: list[ExportedTournamentJson]
    tournament_messages: list[ExportedEventMessageJson]
    series_created: list[ExportedTournamentJson]
    leagues: list[ExportedLeagueJson]
    clubs: list[ExportedMembershipJson]
    clubs_founded: list[ExportedTournamentJson]
    club_admissions: list[ExportedCandidacyJson]
    club_announcements: list[ExportedAnnouncementJson]
    matches: list[ExportedMatchJson]


def export_text(user: User, now: datetime, *, with_keys: bool) -> Iterator[str]:
    """An `ExportJson` in pieces, since a player may have more matches than memory holds."""
    rest = _all_but_matches(user, now, with_keys=with_keys)
    del rest["matches"]
    return chain([as_text(rest).removesuffix("}") + ',"matches":['], _matches_text(user), ["]}"])


def _matches_text(user: User) -> Iterator[str]:
    matches = Match.objects.filter(played_by(user) | awaiting(user))
    for index, (loaded, turns) in enumerate(histories(matches)):
        history = history_json(loaded, turns)
        one = ExportedMatchJson(match=match_json(loaded, user.pk), history=history)
        yield ("," if index else "") + as_text(one)


def _all_but_matches(user: User, now: datetime, *, with_keys: bool) -> dict[str, Any]:
    entries = user.entries.filter(in_sight(user, "tournament__club"))
    known = Exists(Tournament.objects.filter(reaching(Tournament, user), pk=OuterRef("tournament")))
    entries = entries.filter(known)
    entered = entries.values_list("tournament", "tournament__name", "state")
    unnamed = unnamed_events([pk for pk, *_ in entered], user)
    findable = Club.objects.filter(in_sight(None, "pk"), clubs_shown_to(user))
    admissions = admissions_of(user).filter(~Q(state=Admission.BANNED) | Q(club__in=findable))
    factors = Authenticator.objects.filter(user=user)
    founded = Club.objects.filter(in_sight(user, "pk"), clubs_shown_to(user), creator=user)
    sent = LogEntry.objects.filter(kind=LogKind.MESSAGE, subject=user).order_by("pk")
    presence = Presence.objects.filter(user__in=with_bots(user)).select_related("user")
    keys: _Keys = _keys_json(user) if with_keys else {}
    held: ExportJson = {
        "format": "antsite-export-1",
        "exported_at": time_json(now),
        "profile": players.profile_json(user, user),
        "former_names": list(user.former_names.values_list("name", flat=True)),
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "last_sign_in": time_json(user.last_login),
        "language": user.language or None,
        "second_factors": list(factors.values_list("type", flat=True)),
        **keys,
        "trust": trust_json(user),
        "preferences": players.preferences_json(user),
        "safe_mode": safe_mode_json(user),
        "vacation": players.vacation_json(Vacation.of(user), now),
        "relations": {
            kind: [other.username for other in related(user, kind)] for kind in RelationKind.values
        },
        "presence": [
            from_row(ExportedPresenceJson, each, bot=each.user.username) for each in presence
        ],
        "push_devices": [players.device_json(device) for device in user.push_devices.all()],
        "notices": [notice_json(notice) for notice in with_subjects(user.notices.all(), user)],
        "notes": list(user.notes.values("match", "text")),
        "messages": [players.message_json(message) for message in user.messages.all()],
        "reports": [players.report_json(each) for each in user.reports.select_related("subject")],
        "staff_actions": list(map(staff_action_json, user.staff_actions.filter(kind__in=TOLD))),
        "tournaments_entered": [
            ExportedEntryJson(tournament=pk, name="" if pk in unnamed else name, state=state)
            for pk, name, state in entered
        ],
        "series_created": list(
            user.series.filter(in_sight(user)).values("id", "name", "description")
        ),
        "leagues": exported_leagues(user),
        "tournaments_directed": list(
            user.directed.filter(in_sight(user), league=None).values("id", "name", "description")
        ),
        "tournament_messages": [
            from_row(ExportedEventMessageJson, each, tournament=each.tournament_id) for each in sent
        ],
        "clubs_founded": list(founded.values("id", "name", "description")),
        "clubs": [
            from_row(ExportedMembershipJson, each, club=each.club_id, name=each.club.name)
            for each in user.memberships.select_related("club")
        ],
        "club_admissions": [
            from_row(ExportedCandidacyJson, each, club=each.club_id, name=each.club.name)
            for each in admissions.select_related("club")
        ],
        "club_announcements": [
            from_row(ExportedAnnouncementJson, each, club=each.club_id)
            for each in user.announcements.all()
        ],
        "matches": [],
    }
    own = {name: part for game in GAMES.values() for name, part in game.export_player(user).items()}
    return {**held, **own}


def _keys_json(user: User) -> _Keys:
    return {
        "tokens": [integrations.token_json(token) for token in user.tokens.all()],
        "bots": [bot.username for bot in user.bots.filter(deleted_at=None)],
        "apps": [integrations.app_json(app) for app in Application.objects.filter(user=user)],
        "authorisations": [
            integrations.authorisation_json(*each) for each in authorised_apps(user)
        ],
        "webhooks": [integrations.webhook_json(webhook) for webhook in user.webhooks.all()],
        "sessions": sessions_json(user),
        "passkeys": passkeys_json(user),
    }
