"""Lists, and cursors over them."""

from collections.abc import Iterable
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Invalid

Row = TypeVar("Row", bound=Model)


def page_of(
    rows: QuerySet[Row], request: Request, ordering: str, size: int
) -> tuple[list[Row], str | None]:
    """A page, and the link to the next."""
    paginator = CursorPagination()
    paginator.ordering, paginator.page_size = (ordering, "id"), size
    try:
        page = paginator.paginate_queryset(rows, request)
    except (NotFound, ValidationError, OverflowError, DataError, ValueError):
        detail = gettext("Use the cursor exactly as the next link gives it.")
        raise Invalid.field("cursor", detail) from None
    return page or [], paginator.get_next_link()


def listed(results: Iterable[object], following: str | None = None, **more: object) -> Response:
    return Response({**more, "results": list(results), "next": following})
