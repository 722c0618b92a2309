"""Checks what the site sends against its OpenAPI document."""

import json
import re
from functools import cache
from threading import Lock
from urllib.parse import urlsplit

from drf_spectacular.generators import SchemaGenerator
from jsonschema_rs import Draft202012Validator

_generating = Lock()  # drf-spectacular fails if two threads do so at once


def openapi():
    with _generating:
        return _document()


@cache
def _document():
    document = json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))
    # Closed here only, so that a field which is sent but not documented fails a test.
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return document


def validate(schema, value):
    # An error may quote half a surrogate pair, which the validator cannot read.
    readable = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    _validator(json.dumps(schema)).validate(json.loads(readable))


@cache
def _validator(schema):
    return Draft202012Validator({**json.loads(schema), "components": openapi()["components"]})


def check_against_openapi(method, path, status, media_type, body):
    if status >= 400:
        assert (media_type, body["status"]) == ("application/problem+json", status)
    operation = _route("paths", path).get(method.lower())
    if operation is None:
        assert status >= 400, f"{method} {path} is not documented."
        return validate({"$ref": "#/components/schemas/Problem"}, body)
    hint = f"{operation['operationId']} does not document this answer: {status} {body}"
    answer = operation["responses"].get(str(status))
    assert answer, hint
    if "$ref" in answer:
        answer = openapi()["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    assert status < 400 or f"`{body['code']}`" in answer["description"], hint
    return validate(answer["content"][media_type]["schema"], body)


def check_frame(url, sender, frame):
    validate(_route("x-sockets", urlsplit(url).path)[sender], frame)


@cache
def _route(section, path):
    routes = openapi()[section]
    fitting = (r for r in routes if re.fullmatch(re.sub(r"{\w+}", "[^/]+", r) + "/?", path))
    return routes.get(min(fitting, key=lambda route: route.count("{"), default=None), {})
