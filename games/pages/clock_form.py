"""Choosing a clock in a form: a named pace, or a time for each turn and a reserve."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from games.core.paces import PACES, Pace
from games.serializers.wording import clock, span

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600
_TURNS = [
    *(minutes * _MINUTE for minutes in (1, 2, 5, 10)),
    *(hours * _HOUR for hours in (1, 12)),
    *(days * _DAY for days in (1, 2, 3, 5, 7, 14)),
]
_BANKS = [
    *(minutes * _MINUTE for minutes in (5, 10, 30)),
    *(hours * _HOUR for hours in (1, 12)),
    *(days * _DAY for days in (1, 2, 3, 7, 14, 28)),
]


def pace_field(initial: Pace) -> forms.Field:
    return forms.ChoiceField(
        label=gettext_lazy("Pace"),
        choices=_paces,
        initial=initial.name,
        required=False,
        widget=forms.RadioSelect,
        help_text=gettext_lazy("A late turn draws on your reserve, which lasts the whole match."),
    )


def turn_field(initial: Pace, *, may_be_unlimited: bool) -> forms.Field:
    unlimited = [("", gettext_lazy("No limit"))] if may_be_unlimited else []
    return forms.TypedChoiceField(
        label=gettext_lazy("Time for each turn"),
        choices=lambda: [*_spans(_TURNS), *unlimited],
        coerce=int,
        empty_value=None,
        required=not may_be_unlimited,
        initial=initial.turn_seconds,
    )


def bank_field(initial: Pace) -> forms.Field:
    return forms.TypedChoiceField(
        label=gettext_lazy("Reserve for each player"),
        choices=lambda: [(0, gettext_lazy("None")), *_spans(_BANKS)],
        coerce=int,
        required=False,
        initial=initial.bank_seconds,
    )


def chosen_clock(data: dict[str, Any]) -> dict[str, Any]:
    """From the fields `pace`, `turn_seconds` and `bank_seconds`, ignoring those that are hidden."""
    if pace := PACES.get(data["pace"]):
        return {"turn_seconds": pace.turn_seconds, "bank_seconds": pace.bank_seconds}
    bank_seconds = data["bank_seconds"] if data["turn_seconds"] and data["bank_seconds"] else 0
    return {"turn_seconds": data["turn_seconds"], "bank_seconds": bank_seconds}


def _paces() -> list[tuple[str, str]]:
    named = [
        (pace.name, gettext(pace.label), clock(pace.turn_seconds, pace.bank_seconds))
        for pace in PACES.values()
    ]
    rows = [*named, ("custom", gettext("Custom"), gettext("choose the times yourself"))]
    return [(name, format_html("{} <small>{}</small>", *words)) for name, *words in rows]


def _spans(choices: list[int]) -> list[tuple[int, str]]:
    return [(seconds, span(timedelta(seconds=seconds))) for seconds in choices]
