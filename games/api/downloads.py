"""Answers too long to hold in memory."""

from collections.abc import Iterable, Iterator
from threading import BoundedSemaphore

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext

from games.errors import RateLimited

RECORDS, EXPORT = "application/x-ndjson", "application/json"
# A stream keeps one of the few request threads until it is read, and play needs the rest.
_places = {each: BoundedSemaphore(2) for each in (RECORDS, EXPORT)}


def download(pieces: Iterable[str], media_type: str, name: str) -> StreamingHttpResponse:
    stream = _in_a_place(_places[media_type], pieces)
    next(stream)  # claims a place or refuses, while the status can still be chosen
    return StreamingHttpResponse(stream, content_type=media_type, headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def _in_a_place(places: BoundedSemaphore, pieces: Iterable[str]) -> Iterator[str]:
    if not places.acquire(blocking=False):
        detail = gettext("Others are downloading records just now. Try again in a moment.")
        raise RateLimited(detail, retry_after=5)
    try:
        yield ""
        yield from pieces
    finally:
        places.release()
