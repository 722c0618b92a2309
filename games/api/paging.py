"""Lists, and cursors over them."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.errors import Invalid

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")


def page_of(
    rows: QuerySet[Row], request: Request, ordering: str, size: int
) -> tuple[list[Row], str | None]:
    """A page, and the link to the next."""
    paginator = CursorPagination()
    paginator.ordering, paginator.page_size = (ordering, "id"), size
    try:
        page = paginator.paginate_queryset(rows, request)
    except (NotFound, ValidationError, OverflowError, DataError, ValueError):
        raise _bad_cursor() from None
    return page or [], paginator.get_next_link()


def slice_of(
    items: Sequence[Item], request: Request, size: int
) -> tuple[Sequence[Item], str | None]:
    """`page_of`, for a list that is not in the database."""
    if not re.fullmatch("[0-9]{1,9}", cursor := request.query_params.get("cursor") or "0"):
        raise _bad_cursor()
    stop = int(cursor) + size
    following = replace_query_param(request.build_absolute_uri(), "cursor", stop)
    return items[int(cursor) : stop], following if stop < len(items) else None


def _bad_cursor() -> Invalid:
    return Invalid.field("cursor", gettext("Use the cursor exactly as the next link gives it."))


def listed(results: Iterable[object], following: str | None = None, **more: object) -> Response:
    return Response({**more, "results": list(results), "next": following})
