"""A faster `IN` and `EXISTS`, for large tables."""

from typing import Any

from django.db.models import BooleanField, F, Func, Model, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce


def in_subquery(field: str, few: QuerySet[Any, Any]) -> Q:
    """`few` selects one column. It is read first, and then each of its values is looked up.

    Given a plain `IN`, PostgreSQL often scans the whole outer table, and under an `OR` it must.
    """
    return Q(_Among(F(field), Subquery(few.order_by())))


def row_by_row(related: QuerySet[Any, Any]) -> Q:
    """`Exists`, for a list of which only a page is read.

    Given that under an `OR`, PostgreSQL answers it for the whole table before the first row.
    """
    return Q(Coalesce(Subquery(related.order_by().values(found=Value(True))[:1]), False))


def until_page_is_full(model: type[Model], wanted: Q) -> Q:
    """`wanted`, asked of one row at a time, so that an ordered index can stop at the page's end.

    Given joins under an `OR`, PostgreSQL joins the whole tables and then sorts.
    """
    return row_by_row(model._default_manager.filter(wanted, pk=OuterRef("pk")))


class _Among(Func):
    template, arg_joiner, output_field = "(%(expressions)s)", " IN ", BooleanField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="(%(expressions)s))", arg_joiner=" = ANY(ARRAY"
        )
