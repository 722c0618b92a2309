"""The caller's own account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.limits import EXPORTS
from games.actions.players.account_deletion import delete_account
from games.actions.players.preferences import OLDEST_BIRTH_YEAR, set_preferences
from games.actions.turn_based.vacations import end_vacation, start_vacation
from games.api.base import OwnEndpoint, has_scope, require_scope
from games.api.downloads import EXPORT, download
from games.api.fields import Body, Flag, Text, Whole
from games.api.schema.answers import answers
from games.models import NoticeKind, Vacation
from games.serializers.export import export_text
from games.serializers.match import UserJson, user_json
from games.serializers.players import PreferencesJson, VacationJson, preferences_json, vacation_json


# OpenAPI's own `time` format needs seconds and an offset.
@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3])(:[0-5][0-9]){1,2}$"})
class TimeOfDay(serializers.TimeField):
    pass


def _time_of_day(help_text: str) -> TimeOfDay:
    formats = ["%H:%M", "%H:%M:%S"]
    return TimeOfDay(input_formats=formats, allow_null=True, required=False, help_text=help_text)


class ChannelWishes(Body):
    inbox = Flag(required=False)
    email = Flag(required=False)
    push = Flag(required=False)


NoticeWishes = type(
    "NoticeWishes", (Body,), {kind: ChannelWishes(required=False) for kind in NoticeKind.values}
)


class NewPreferences(Body):
    time_zone = Text(max_length=100, allow_null=True, required=False, help_text="An IANA name.")
    birth_year = Whole(min_value=OLDEST_BIRTH_YEAR, allow_null=True, required=False)
    auto_vacation = Flag(required=False)
    notices = NoticeWishes(required=False)
    digest_at = _time_of_day("HH:MM in your zone, or null for mail as things happen.")
    quiet_from = _time_of_day("No mail or push from this time...")
    quiet_until = _time_of_day("...until this one.")
    mail_seen_turns = Flag(required=False, help_text="Mail of low time even in a turn I have seen.")


class Farewell(Body):
    username = Text(max_length=100, help_text="Your own, to confirm.")
    password = Text(default="", allow_blank=True, trim_whitespace=False, help_text="If any.")


@extend_schema(tags=["account"])
class Me(OwnEndpoint):
    read_scope = None

    @extend_schema(operation_id="get_me", responses=answers(UserJson))
    def get(self, request: Request) -> Response:
        """Who the token or session belongs to."""
        return Response(user_json(signed_in(request)))


@extend_schema(tags=["account"], responses=answers(PreferencesJson))
class Preferences(OwnEndpoint):
    scope = Scope.ACCOUNT
    read_scope = Scope.ACCOUNT

    @extend_schema(operation_id="get_preferences")
    def get(self, request: Request) -> Response:
        """Your time zone, and what you want to be told, how and when."""
        return Response(preferences_json(signed_in(request)))

    @extend_schema(operation_id="set_preferences", request=NewPreferences)
    def patch(self, request: Request) -> Response:
        """Changes those that you name."""
        changes = NewPreferences.read(request.data)
        user = set_preferences(signed_in(request).pk, timezone.now(), **changes)
        return Response(preferences_json(user))


@extend_schema(tags=["account"], request=None, responses=answers(VacationJson))
class MyVacation(OwnEndpoint):
    scope = Scope.PLAY

    @extend_schema(operation_id="get_vacation")
    def get(self, request: Request) -> Response:
        """Whether you are on vacation, and your balance."""
        return Response(vacation_json(Vacation.of(signed_in(request)), timezone.now()))

    @extend_schema(operation_id="start_vacation")
    def put(self, request: Request) -> Response:
        """Pauses your clocks of a day or more, until you end it or the balance is spent."""
        Body.read(request.data)
        now = timezone.now()
        return Response(vacation_json(start_vacation(signed_in(request), now), now))

    @extend_schema(operation_id="end_vacation")
    def delete(self, request: Request) -> Response:
        """Your clocks run on from where they stopped."""
        now = timezone.now()
        return Response(vacation_json(end_vacation(signed_in(request), now), now))


@extend_schema(tags=["account"])
class Export(OwnEndpoint):
    read_scope = Scope.ACCOUNT

    @extend_schema(operation_id="export_my_data", responses=answers("Export"))
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that the site holds about you. It needs `read` too, and `keys` for those."""
        user, now = signed_in(request), timezone.now()
        require_scope(request, Scope.READ)
        EXPORTS.spend(user, now)
        pieces = export_text(user, now, with_keys=has_scope(request, Scope.KEYS))
        return download(request, pieces, EXPORT, "antsite.json")


@extend_schema(tags=["account"])
class Deletion(OwnEndpoint):
    scope = Scope.KEYS

    @extend_schema(operation_id="delete_me", request=Farewell, responses=answers(UserJson))
    def post(self, request: Request) -> Response:
        """Resigns your matches and deletes your account, for good. Answers with what is left."""
        user = signed_in(request)
        delete_account(user, now=timezone.now(), **Farewell.read(request.data))
        if request.session.session_key:
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
        return Response(user_json(User.objects.get(pk=user.pk)))
