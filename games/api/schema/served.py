"""The document that the site serves, made once for each language."""

from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

from django.utils.translation import get_language
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer2

_generating = Lock()  # drf-spectacular keeps state on the views while it works


class _Document(dict[str, Any]):
    @cached_property
    def text(self) -> Any:
        return OpenApiJsonRenderer2().render(self)


class CachingRenderer(OpenApiJsonRenderer2):
    def render(self, data: Any, *args: Any, **kwargs: Any) -> Any:
        return data.text if isinstance(data, _Document) else super().render(data, *args, **kwargs)


class CachingGenerator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with _generating:
            return _document(get_language())


@lru_cache(maxsize=16)
def _document(language: str) -> Any:
    generator: Any = SchemaGenerator
    return _Document(generator().get_schema(public=True))
