"""Reading whole rows by one column."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import JSONField, Model
from django.db.transaction import TransactionManagementError

from games.sql.running import run

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Equals `filter(by=key).select_related("__".join(related)).order_by("pk")`."""

    def __init__(self, model: type[M], by: str | None = None, related: Sequence[str] = ()) -> None:
        self._by, self._tables = by, [_Table(model)]
        for name in related:
            link = self._tables[-1].model._meta.get_field(name)
            self._tables.append(_Table(link.related_model, link))

    def all(self, *key: str, lock: bool = False) -> list[M]:
        database, sql = connections[DEFAULT_DB_ALIAS], self._sql
        if lock and not database.in_atomic_block:
            raise TransactionManagementError("A row can be locked only in a transaction.")
        if lock and database.vendor == "postgresql":
            sql += " FOR NO KEY UPDATE OF t0"
        return [self._build(row, database) for row in run(database, sql, key)]

    def first(self, key: str, *, lock: bool = False) -> M | None:
        return next(iter(self.all(key, lock=lock)), None)

    @cached_property
    def _sql(self) -> str:
        meta, tables = self._tables[0].model._meta, list(enumerate(self._tables))
        columns = ", ".join(f't{n}."{f.column}"' for n, table in tables for f in table.fields)
        sql = f'SELECT {columns} FROM "{meta.db_table}" t0'
        for n, table in tables[1:]:
            ((near, far),) = table.link.get_joining_fields()
            sql += f' LEFT JOIN "{table.model._meta.db_table}" t{n}'
            sql += f' ON t{n}."{far.column}" = t{n - 1}."{near.column}"'
        if self._by:
            sql += f' WHERE t0."{meta.get_field(self._by).column}" = %s'
        return f'{sql} ORDER BY t0."{meta.pk.column}"'

    def _build(self, row: Sequence[Any], database: Any) -> Any:
        built: list[Any] = []
        for table in self._tables:
            instance = table.build(list(row[: len(table.fields)]), database)
            if built:
                table.link.set_cached_value(built[-1], instance)
            if instance is None:
                break
            if built and table.link.one_to_one:
                table.link.remote_field.set_cached_value(instance, built[-1])
            built.append(instance)
            row = row[len(table.fields) :]
        return built[0]


class _Table:
    def __init__(self, model: Any, link: Any = None) -> None:
        self.model, self.link, self.fields = model, link, model._meta.concrete_fields
        self._names = [field.attname for field in self.fields]
        self._key_index = self.fields.index(model._meta.pk)

    def build(self, values: list[Any], database: Any) -> Any:
        if values[self._key_index] is None:  # the join found nothing
            return None
        for index, column, convert in self._converters:
            if values[index] is not None:
                values[index] = convert(values[index], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        columns = (field.get_col(self.model._meta.db_table) for field in self.fields)
        return [
            (index, column, _load_json if isinstance(column.target, JSONField) else convert)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def _load_json(text: str, *context: object) -> Any:
    return msgspec.json.decode(text)
