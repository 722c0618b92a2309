"""Answers too long to hold in memory."""

from collections.abc import Iterable, Iterator
from threading import Lock

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext

from accounts.requests import network_of, viewer
from games.errors import RateLimited

RECORDS, EXPORT = "application/x-ndjson", "application/json"
# A stream keeps one of the few request threads until it is read, and play needs the rest.
_PLACES = 2
_readers: dict[str, set[int | str]] = {RECORDS: set(), EXPORT: set()}
_claiming = Lock()


def download(
    request: HttpRequest, pieces: Iterable[str], media_type: str, name: str
) -> StreamingHttpResponse:
    reader = user.person_id if (user := viewer(request)) else network_of(request)
    stream = _in_a_place(_readers[media_type], reader, pieces)
    next(stream)  # claims a place or refuses, while the status can still be chosen
    return StreamingHttpResponse(stream, content_type=media_type, headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def _in_a_place(readers: set[int | str], reader: int | str, pieces: Iterable[str]) -> Iterator[str]:
    with _claiming:
        if reader in readers:
            raise RateLimited(gettext("Let your last download finish first."), retry_after=5)
        if len(readers) >= _PLACES:
            detail = gettext("Others are downloading records just now. Try again in a moment.")
            raise RateLimited(detail, retry_after=5)
        readers.add(reader)
    try:
        yield ""
        yield from pieces
    finally:
        readers.discard(reader)
