"""The quick encoder changes no byte of an answer or a frame."""

import json
from datetime import UTC, datetime

import pytest
from django.utils.translation import gettext_lazy
from rest_framework.renderers import JSONRenderer

from games.antsy.rules.table import Invasion
from games.api.parsing import QuickJSONRenderer
from games.models import Status
from games.serializers.frames import compact

PLAIN = ["é🐜\u2028", "\ud800", '<"\\\n', 2**70, {1: 2}, Invasion(0, 1), Status.OPEN, 0.25, None]


@pytest.mark.parametrize("value", PLAIN, ids=ascii)
def test_frames(value):
    assert compact([value]) == json.dumps([value], separators=(",", ":"))


def test_answers():
    for value in [*PLAIN, datetime(2030, 1, 2, tzinfo=UTC), gettext_lazy("Result")]:
        assert QuickJSONRenderer().render(value) == JSONRenderer().render(value)
