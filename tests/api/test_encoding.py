"""One encoder writes every answer and frame, whatever a client has made it quote."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from games.errors import Invalid
from games.models import Status
from games.serializers.encoding import as_text, encode, time_json
from games.serializers.frames import error_frame, pong_frame
from games.serializers.problems import problem_json


@pytest.mark.parametrize(
    "value", ["é🐜\u2028", '<"\\\n', 2**70, Status.OPEN, 0.25, None], ids=ascii
)
def test_a_value_reads_back_the_same(value):
    assert json.loads(as_text([value])) == [value]


def test_a_time_is_in_utc_to_the_millisecond():
    moment = datetime(2027, 1, 3, 11, tzinfo=timezone(timedelta(hours=1)))
    assert time_json(moment) == "2027-01-03T10:00:00.000Z"


def test_half_a_surrogate_pair_is_quoted_as_its_escape():
    problem = json.loads(encode(problem_json(Invalid.field("é\ud800", "No \ud800."))))
    assert problem["detail"] == "No \\ud800."
    assert problem["fields"] == {"é\\ud800": ["No \\ud800."]}
    assert json.loads(error_frame("invalid", "\ud800"))["detail"] == "\\ud800"
    assert json.loads(pong_frame("\ud800"))["id"] == "\\ud800"
