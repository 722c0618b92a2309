"""JSON in, JSON out, whatever the client's Accept header says."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from json import JSONDecoder
from typing import IO, Any

from django.utils.translation import gettext, ngettext
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.json import strict_constant

from games.errors import Invalid
from games.serializers.encoding import encode

MAX_DEPTH = 8
_decode = JSONDecoder(parse_constant=strict_constant).decode


class ShallowJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            # JSON is UTF-8 whatever charset is claimed; some Windows tools put a BOM first.
            data = _decode(stream.read().removeprefix(BOM_UTF8).decode())
            too_deep = _is_deeper(data, MAX_DEPTH)
        except ValueError as error:
            raise ParseError(f"JSON parse error - {error}") from None
        except RecursionError:
            too_deep = True
        if too_deep:
            detail = ngettext(
                "The JSON is nested more than %(count)s level deep.",
                "The JSON is nested more than %(count)s levels deep.",
                MAX_DEPTH,
            )
            raise Invalid(detail % {"count": MAX_DEPTH})
        if not isinstance(data, dict):
            raise Invalid(gettext("The body must be a JSON object."))
        return data


class Renderer(BaseRenderer):
    media_type, format, charset = "application/json", "json", None

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return b"" if data is None else encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def _is_deeper(value: object, levels: int) -> bool:
    level: list[Any] = [value]
    for _ in range(levels + 1):
        if not (level := [each for each in level if type(each) in (dict, list)]):
            return False
        level = [x for each in level for x in (each.values() if type(each) is dict else each)]
    return True
