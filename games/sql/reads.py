"""Reading whole rows by one column."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import JSONField, Model
from django.db.transaction import TransactionManagementError

from games.sql.rows import stored_row
from games.sql.running import run, run_after

M = TypeVar("M", bound=Model)

_AMONG = {
    "postgresql": "= ANY(ARRAY(SELECT json_array_elements_text(%s::json)))",
    "sqlite": "IN (SELECT value FROM json_each(%s))",
}
# Well short of a deadlock's second. And a plan made while a table was small would keep scanning it.
_IMPATIENT = "SET LOCAL lock_timeout = '100ms'; SET LOCAL enable_seqscan = off"


class Lookup(Generic[M]):
    """Equals `filter(by=key).select_related("__".join(related)).order_by("pk")`."""

    def __init__(self, model: type[M], by: str | None = None, related: Sequence[str] = ()) -> None:
        self._by, self._tables = by, [_Table(model)]
        for name in related:
            last = self._tables[-1]
            link = last.model._meta.get_field(name)
            self._tables.append(_Table(link.related_model, link, last.columns.stop))

    def all(self, *key: str) -> list[M]:
        database = connections[DEFAULT_DB_ALIAS]
        return [_build(self._tables, row, database) for row in run(database, self._sql, key)]

    def first(self, key: str) -> M | None:
        return next(iter(self.all(key)), None)

    def among(self, keys: Collection[str], *, lock: bool = False) -> list[M]:
        """Rows with any of these keys. With `lock` it leaves out those that are locked already,
        and the rest of the transaction fails sooner than wait long for any other."""
        database, listed = connections[DEFAULT_DB_ALIAS], msgspec.json.encode(list(keys)).decode()
        sql = self._among_sql[database.vendor]
        if _locks_rows(database, lock):
            rows = run_after(database, _IMPATIENT, f"{sql} FOR NO KEY UPDATE SKIP LOCKED", listed)
        else:
            rows = run(database, sql, [listed])
        return [_build(self._tables, row, database) for row in rows]

    def with_children(self, key: str, *, lock: bool = False) -> tuple[M | None, list[Any]]:
        """One row, and all that point to it through the first of `related`."""
        database, (own, *others) = connections[DEFAULT_DB_ALIAS], self._tables
        if _locks_rows(database, lock):
            # Two statements: one that had waited for the lock would join the old children.
            rows = run_after(database, self._lock_sql, self._sql, key)
        else:
            rows = run(database, self._sql, [key])
        if not rows:
            return None, []
        parent = own.build(rows[0], database)
        children = [child for row in rows if (child := _build(others, row, database))]
        for child in children:
            others[0].link.remote_field.set_cached_value(child, parent)
        return parent, children

    @cached_property
    def _sql(self) -> str:
        tables = list(enumerate(self._tables))
        columns = ", ".join(f't{n}."{f.column}"' for n, table in tables for f in table.fields)
        sql = f'SELECT {columns} FROM "{self._tables[0].model._meta.db_table}" t0'
        last_key = f't0."{self._tables[0].model._meta.pk.column}"'
        for n, table in tables[1:]:
            ((near, far),) = table.link.get_joining_fields()
            sql += f' LEFT JOIN "{table.model._meta.db_table}" t{n}'
            sql += f' ON t{n}."{far.column}" = t{n - 1}."{near.column}"'
            if table.link.one_to_many:
                last_key = f't{n}."{table.model._meta.pk.column}"'
        return f"{sql}{self._where} ORDER BY {last_key}"

    @cached_property
    def _among_sql(self) -> dict[str, str]:
        return {vendor: self._sql.replace("= %s", test) for vendor, test in _AMONG.items()}

    @cached_property
    def _lock_sql(self) -> str:
        table = self._tables[0].model._meta.db_table
        return f'SELECT FROM "{table}" t0{self._where} FOR NO KEY UPDATE'

    @property
    def _where(self) -> str:
        meta = self._tables[0].model._meta
        return f' WHERE t0."{meta.get_field(self._by).column}" = %s' if self._by else ""


def _locks_rows(database: Any, lock: bool) -> bool:
    """A transaction on SQLite has the whole file."""
    if lock and not database.in_atomic_block:
        raise TransactionManagementError("A row can be locked only in a transaction.")
    return lock and database.vendor == "postgresql"


def _build(tables: Sequence["_Table"], row: Sequence[Any], database: Any) -> Any:
    first = last = tables[0].build(row, database)
    for table in tables[1:]:
        if last is None:
            break
        table.link.set_cached_value(last, instance := table.build(row, database))
        if instance is not None and table.link.one_to_one:
            table.link.remote_field.set_cached_value(instance, last)
        last = instance
    return first


class _Table:
    def __init__(self, model: Any, link: Any = None, start: int = 0) -> None:
        self.model, self.link, self.fields = model, link, model._meta.concrete_fields
        self.columns = slice(start, start + len(self.fields))
        self._names = [field.attname for field in self.fields]
        self._key_index = start + self.fields.index(model._meta.pk)

    def build(self, row: Sequence[Any], database: Any) -> Any:
        if row[self._key_index] is None:  # the join found nothing
            return None
        instance = stored_row(self.model, zip(self._names, row[self.columns], strict=True))
        values = vars(instance)
        for name, column, convert in self._converters:
            if values[name] is not None:
                values[name] = convert(values[name], column, database)
        return instance

    @cached_property
    def _converters(self) -> list[tuple[str, Any, Any]]:
        columns = (field.get_col(self.model._meta.db_table) for field in self.fields)
        return [
            (name, column, _load_json if isinstance(column.target, JSONField) else convert)
            for name, column in zip(self._names, columns, strict=True)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def _load_json(text: str, *context: object) -> Any:
    return msgspec.json.decode(text)
