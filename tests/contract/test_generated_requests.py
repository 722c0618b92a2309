"""Schemathesis tries every route of the OpenAPI document, in this process."""

import os
import socket
from copy import deepcopy
from random import Random

import pytest
import schemathesis
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import Phase, settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from schemathesis.checks import not_a_server_error
from schemathesis.core import NOT_SET
from schemathesis.specs.openapi import checks

from tests.contract.world import World
from tests.support.openapi import openapi

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
IS_THOROUGH = bool(os.environ.get("ANTSITE_TEST_THOROUGH"))  # also every limit of every field
CONFIG = {
    "seed": 1,
    "generation": {"with-security-parameters": False},
    "phases": {"coverage": {"enabled": IS_THOROUGH, "unexpected-methods": []}},
    "analysis": {"constants": {"enabled": False}},
}
WRONG_SUBJECT = (403, 404, 409)

schema = schemathesis.openapi.from_dict(
    deepcopy(openapi()), config=schemathesis.Config.from_dict(CONFIG)
).exclude(operation_id="stream_events")
schema.app = WSGIHandler()


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """One for all the routes, in a transaction that is never committed, so no job is queued."""
    with django_db_blocker.unblock(), transaction.atomic():
        cache.clear()
        yield World()
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def no_network(monkeypatch, settings):
    def refuse(*args, **kwargs):
        raise OSError("A generated request may reach no address.")

    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    for name in ("getaddrinfo", "gethostbyname", "create_connection"):
        monkeypatch.setattr(socket, name, refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture(autouse=True)
def same_requests_in_any_run(monkeypatch):
    """Hypothesis would draw on the literals of whatever modules earlier tests had imported."""
    monkeypatch.setattr(providers, "_get_local_constants", Constants)
    providers.CONSTANTS_CACHE.cache.clear()
    yield
    providers.CONSTANTS_CACHE.cache.clear()


@pytest.fixture(autouse=True)
def connection_stays_open():
    """As it does under Django's test client. Closing it would end the transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.django_db
@schema.parametrize()
@settings(max_examples=10, phases=[Phase.explicit, Phase.generate])
def test_no_request_gets_an_undocumented_answer(case, world):
    body = None if case.body is NOT_SET else case.body
    seed = ascii((case.path, case.path_parameters, case.query, body))
    chance, subjects = Random(seed), world.subjects_of(case.path)
    for subject in chance.sample(subjects, len(subjects)):
        world.mix_in(case, subject, Random(seed))
        status = checked_status(case, {"Authorization": f"Bearer {world.caller.token}"})
        assert status != 401
        if status not in WRONG_SUBJECT:
            break
    if chance.random() < 0.15:
        checked_status(case, {})


def checked_status(case, headers):
    cache.clear()  # the rate limits
    with transaction.atomic():  # undone, so that each request meets the same world
        response = case.call(headers=headers)
        transaction.set_rollback(True)
    case.validate_response(response, checks=CHECKS)
    return response.status_code


def test_each_route_has_a_test_id_of_its_own(request):
    ids = [item.nodeid for item in request.session.items if item.path == request.path]
    assert len(set(ids)) == len(ids)
