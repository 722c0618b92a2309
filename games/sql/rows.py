"""Model instances, filled in as unpickling does it. `Model.__init__` takes five times as long."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


def stored_row(model: type[M], columns: Iterable[tuple[str, object]]) -> M:
    row, state = object.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(columns, _state=state)
    return row


def new_row(model: type[M], **given: Any) -> M:
    """Equals `model(**given)`. Any row that it points to must have its key already."""
    row, (constants, makers) = object.__new__(model), _defaults(model)
    values = vars(row)
    values.update(constants, _state=ModelState())
    for name, make in makers:
        values[name] = make()
    for name, value in given.items():
        if isinstance(value, Model):
            link = getattr(model, name).field
            link.set_cached_value(row, value)
            row._state.db = DEFAULT_DB_ALIAS
            name, value = link.attname, value.pk
        values[name] = value
    return row


@cache
def _defaults(model: type[Model]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    fields = model._meta.concrete_fields
    makers = [f for f in fields if f.has_default() and callable(f.default)]
    constants = {f.attname: f.get_default() for f in fields if f not in makers}
    return constants, [(field.attname, field.default) for field in makers]
