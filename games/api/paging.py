"""Cursors over lists of matches."""

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from games.errors import Invalid
from games.models import Match


def page_of(
    matches: QuerySet[Match], request: Request, ordering: str, size: int
) -> tuple[list[Match], str | None]:
    """A page, and the link to the next."""
    paginator = CursorPagination()
    paginator.ordering, paginator.page_size = (ordering, "id"), size
    try:
        page = paginator.paginate_queryset(matches, request)
    except (NotFound, ValidationError, OverflowError, DataError):
        raise Invalid.field("cursor", "Use the cursor exactly as the next link gives it.") from None
    return page or [], paginator.get_next_link()
