"""How input is read. JSON types are strict; the case and spacing of words are not."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any

from django.utils.translation import get_language, gettext
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

MAX_ID = 2**63 - 1


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        if value != day.isoformat():
            self.fail("invalid", format="YYYY-MM-DD")
        return day


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Word(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (word := data.strip().lower()) in self.choices:
            return word
        message = gettext("Must be one of: %(words)s.")
        raise serializers.ValidationError(message % {"words": ", ".join(self.choices)})


class ShortList(serializers.ListField):
    def run_child_validation(self, data: Any) -> list[Any]:
        # DRF counts the items only after it has checked each one.
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)  # type: ignore[no-any-return]


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        return dict(_reader(cls, get_language()).run_validation(data))


@cache
def _reader(shape: type[Input], language: str) -> Input:
    """Making one copies all its fields. It keeps no input, but does keep messages once worded."""
    return shape()


@extend_schema_serializer(extensions={"x-closed": True})
class Body(Input):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt field would otherwise be dropped in silence.
        for name in data if isinstance(data, Mapping) else ():
            if name not in self.fields:
                message = gettext("There is no such field. Known: %(names)s.")
                known = {"names": ", ".join(self.fields)}
                raise serializers.ValidationError({name[:40]: [message % known]})
        return super().to_internal_value(data)


class Page(Input):
    limit = serializers.IntegerField(min_value=1, max_value=100, default=50)
    cursor = serializers.CharField(required=False, help_text="Comes in the `next` link.")
