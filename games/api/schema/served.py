"""The document that the site serves, made once for each language."""

from functools import lru_cache
from threading import Lock
from typing import Any

from django.utils.translation import get_language
from drf_spectacular.generators import SchemaGenerator

_generating = Lock()  # drf-spectacular keeps state on the views while it works


class CachingGenerator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with _generating:
            return _document(get_language())


@lru_cache(maxsize=16)
def _document(language: str) -> Any:
    generator: Any = SchemaGenerator
    return generator().get_schema(public=True)
