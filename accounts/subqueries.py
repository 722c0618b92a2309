"""A faster `IN`, for a subquery that finds few rows of a large table."""

from typing import Any

from django.db.models import BooleanField, F, Func, Q, QuerySet, Subquery


def in_subquery(field: str, few: QuerySet[Any, Any]) -> Q:
    """`few` selects one column. It is read first, and then each of its values is looked up.

    Given a plain `IN`, PostgreSQL often scans the whole outer table, and under an `OR` it must.
    """
    return Q(_Among(F(field), Subquery(few.order_by())))


class _Among(Func):
    template, arg_joiner, output_field = "(%(expressions)s)", " IN ", BooleanField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="(%(expressions)s))", arg_joiner=" = ANY(ARRAY"
        )
