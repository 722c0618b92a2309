"""Routes that take a list of people, as text in JSON or as an uploaded file."""

from typing import Annotated, Any, TypedDict

from django.core.exceptions import SuspiciousOperation
from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.lists.reading import Invite, LineStatus, SentList
from games.api.base import Endpoint
from games.api.fields import Body, Text, Whole
from games.api.paging import listed
from games.api.parsing import ShallowJSONParser
from games.api.schema.answers import answers, list_of
from games.api.schema.problems import Refusals
from games.core.shapes import doc, words
from games.errors import Invalid
from games.rosters.files import MAX_FILE_BYTES
from games.rosters.roster import MAX_COLUMNS
from games.serializers.encoding import from_row

_COLUMN: dict[str, Any] = {
    "min_value": 0,
    "max_value": MAX_COLUMNS,
    "allow_null": True,
    "default": None,
    "help_text": "Which holds the usernames, from 1, or 0 for all. Needed only if several do.",
}


class ClubList(Body):
    list = Text(trim_whitespace=False, help_text="Names or addresses: pasted, or a CSV's text.")
    column = Whole(**_COLUMN)


@extend_schema_field(OpenApiTypes.BINARY)
class _File(serializers.FileField):
    pass


class ListFile(Body):
    file = _File(
        allow_empty_file=True,
        help_text=f".xlsx, .ods, CSV or plain text, up to {MAX_FILE_BYTES // 1024} KB.",
    )
    sheet = Text(
        max_length=100, default="", help_text="Its name. Needed only if several list people."
    )
    column = serializers.IntegerField(**_COLUMN)


class ClubRowJson(TypedDict):
    line: int
    text: str
    finding: Annotated[str, words("ClubFinding", LineStatus)]
    username: Annotated[str | None, doc("Null for an address, whoever has it.")]
    name: Annotated[str | None, doc("In person: of an entrant with no account.")]
    mailed: Annotated[
        bool | None,
        doc(
            "For an address: whether its holder is told even if they have no account. "
            "False past the daily cap, or if you have no verified address."
        ),
    ]


_READ_FROM = Annotated[int, doc("That the usernames were read from, or 0 for all.")]
_FINDINGS = list_of("Club", ClubRowJson, column=_READ_FROM)


def list_route(
    name: str, invite: Invite, description: str, refusals: Refusals = (), *, preview: bool
) -> type[Endpoint]:
    class List(Endpoint):
        scope = Scope.ORGANISE
        parser_classes = [ShallowJSONParser, MultiPartParser]

        @extend_schema(
            operation_id=name,
            description=description,
            request={"application/json": ClubList, "multipart/form-data": ListFile},
            responses=answers(_FINDINGS, refusals=refusals),
        )
        def post(self, request: Request, id: str) -> Response:
            found = invite(id, signed_in(request), timezone.now(), _sent(request), preview=preview)
            rows = [
                from_row(
                    ClubRowJson,
                    each,
                    line=each.row.line,
                    text=each.row.text,
                    name=each.row.name or None,
                )
                for each in found.lines
            ]
            return listed(rows, column=found.column)

    return List


def _sent(request: Request) -> SentList:
    if not request.content_type.lower().startswith("multipart/"):
        fields = ClubList.read(request.data)
        return SentList(fields["list"], fields["column"])
    try:
        fields = ListFile.read(request.data)
    except SuspiciousOperation:
        raise Invalid(gettext("The form has too many parts.")) from None
    return SentList(fields["file"].read(), fields["column"], fields["sheet"])
