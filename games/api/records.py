"""Records to download: of one match, or of all of a player's."""

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import viewer
from games.api.base import Endpoint
from games.api.downloads import RECORDS, download, saved_as
from games.api.schema.answers import answers
from games.core.shapes import ref
from games.queries.history import histories, history
from games.queries.lists import listed_for, played_by
from games.queries.match import load_match
from games.queries.players import profile_named
from games.serializers.encoding import as_text
from games.serializers.records import record_json


class MatchRecord(Endpoint):
    @extend_schema(operation_id="get_record", responses=answers("MatchRecord"))
    def get(self, request: Request, id: str) -> Response:
        """The match as a file. Once it is over, `antsite verify` can check it."""
        loaded = load_match(id)
        record = record_json(loaded, history(loaded.match))
        return Response(record, headers=saved_as(f"antsite-{loaded.match.id}.json"))


class PlayerRecords(Endpoint):
    @extend_schema(operation_id="stream_records", responses={(200, RECORDS): ref("MatchRecord")})
    def get(self, request: Request, username: str) -> StreamingHttpResponse:
        """A record on each line, oldest first, for each of their matches that you may list."""
        player = profile_named(username, viewer(request))
        matches = listed_for(viewer(request)).filter(played_by(player))
        lines = (as_text(record_json(*each)) + "\n" for each in histories(matches))
        return download(request, lines, RECORDS, f"antsite-{player.username}.ndjson")
