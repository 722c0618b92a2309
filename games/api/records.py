"""Records to download: of one match, or of all of a player's."""

from collections.abc import Iterator
from threading import BoundedSemaphore

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.requests import viewer
from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.core.shapes import ref
from games.errors import RateLimited
from games.queries.history import histories_of, history
from games.queries.match import load_match
from games.queries.players import player_named
from games.serializers.encoding import as_text
from games.serializers.records import record_json

_NDJSON = "application/x-ndjson"
# A stream keeps one of the few request threads until it is read, and play needs the rest.
_streams = BoundedSemaphore(2)


class MatchRecord(Endpoint):
    @extend_schema(operation_id="get_record", responses=answers("MatchRecord"))
    def get(self, request: Request, id: str) -> Response:
        """The match as a file. Once it is over, `antsite verify` can check it."""
        loaded = load_match(id)
        record = record_json(loaded, history(loaded.match))
        return Response(record, headers=_saved_as(f"antsite-{loaded.match.id}.json"))


class PlayerRecords(Endpoint):
    @extend_schema(operation_id="stream_records", responses={(200, _NDJSON): ref("MatchRecord")})
    def get(self, request: Request, username: str) -> StreamingHttpResponse:
        """A record on each line, oldest first, for each of their matches that you may list."""
        player = player_named(username)
        lines = _lines(player, viewer(request))
        next(lines)  # claims a place or refuses, while the status can still be chosen
        headers = _saved_as(f"antsite-{player.username}.ndjson")
        return StreamingHttpResponse(lines, content_type=_NDJSON, headers=headers)


def _lines(player: User, reader: User | None) -> Iterator[str]:
    if not _streams.acquire(blocking=False):
        detail = gettext("Others are downloading records just now. Try again in a moment.")
        raise RateLimited(detail, retry_after=5)
    try:
        yield ""
        for loaded, turns in histories_of(player, reader):
            yield as_text(record_json(loaded, turns)) + "\n"
    finally:
        _streams.release()


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}
