from django.utils.translation import override
from rest_framework.exceptions import ValidationError

from games.api.fields import Page


def refusal(language):
    with override(language):
        try:
            Page.read({"limit": 0})
        except ValidationError as error:
            return str(error.detail["limit"][0])


def test_one_callers_language_does_not_stick_to_a_field():
    english, german = refusal("en-gb"), refusal("de")
    assert "greater than" in english
    assert "größer" in german
