"""Tells the place that counts from the place played for, and says why a match is unrated."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations, models
from django.db.models import F, Q

_REASONS = [
    ("fair_play", "Fair Play"),
    ("repeat", "Repeat"),
    ("no_show", "No Show"),
    ("not_played", "Not Played"),
    ("director", "Director"),
    ("bots", "Bots"),
    ("annulled", "Annulled"),
    ("called_off", "Called Off"),
]


def note_rated_matches(apps: Any, schema_editor: Any) -> None:
    """No rating changes: what was rated stays rated."""
    seats, ratings = apps.get_model("games.Seat").objects, apps.get_model("games.Rating").objects
    seats.exclude(place=None).update(played_place=F("place"))
    rated = seats.filter(match__rated=True, match__status="finished")
    rated.filter(no_show=True).update(unrated_reason="no_show")
    rated = rated.filter(no_show=False)

    turns = apps.get_model("games.Turn").objects.filter(match=models.OuterRef("match"))
    own = Q(seat=models.OuterRef("pk"))
    moves = turns.filter(own & Q(kind="turn") | Q(kind="round", seat__isnull=False))
    leaving = turns.filter(own, kind__in=["resign", "timeout"])
    timed = rated.alias(
        fifth_move=models.Subquery(moves.order_by("number").values("number")[4:5]),
        left=models.Subquery(leaving.order_by("number").values("number")[:1]),
    )
    timed.filter(Q(fifth_move__isnull=True) | Q(left__lt=F("fifth_move"))).update(
        barely_played=True
    )

    met: dict[tuple[str, int], set[int]] = defaultdict(set)
    rows = (
        rated.order_by("match")
        .values_list("match", "match__game", "user", "user__owner")
        .iterator()
    )
    for (_, game), table in groupby(rows, lambda row: row[:2]):
        people = {user: owner or user for _, _, user, owner in table}
        for user, person in people.items():
            if len(met[game, user]) < 3:
                met[game, user] |= {*people.values()} - {person}
    for (game, user), others in met.items():
        ratings.filter(game=game, user=user).update(opponents=min(len(others), 3))

    flagged = apps.get_model("games.Match").objects.filter(seats__flags__made_unrated=True)
    flagged.update(unrated_reason="fair_play")


def settle_tables(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games.Table").objects.select_related("match__tournament")
    for table in tables.prefetch_related("match__seats__user").iterator(200):
        match = table.match
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        unplayed = _why_unplayed(match, seats)
        if match.tournament.rated and not match.rated and not match.unrated_reason:
            match.unrated_reason = "bots" if _has_bots(seats) else unplayed or "director"
            match.save(update_fields=["unrated_reason"])

        if table.corrected and match.ended_by != "annulled":
            match.corrected = True
            match.save(update_fields=["corrected"])
            was_played = sum(place is not None for place in table.places) > 1
            for seat, place in zip(seats, table.places, strict=True):
                seat.place, seat.no_show = place if was_played else None, place is None
                seat.save(update_fields=["place", "no_show"])
        elif unplayed or any(seat.no_show for seat in seats):
            match.seats.filter(Q() if unplayed else Q(no_show=True)).update(place=None)


def _why_unplayed(match: Any, seats: list[Any]) -> str:
    if match.status == "finished" and sum(not seat.no_show for seat in seats) < 2:
        return "no_show"
    if match.ended_by != "time_limit":
        return ""
    has_begun = match.position["round"] if match.game == "antsy" else any(match.position["won"])
    return "" if has_begun else "not_played"


def _has_bots(seats: list[Any]) -> bool:
    is_mixed = len({seat.user.is_bot for seat in seats}) > 1
    return is_mixed or len({seat.user.owner_id or -seat.user_id for seat in seats}) < len(seats)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_address_invitations"),
        ("accounts", "0001_squashed"),
    ]
    operations = [
        migrations.AddField(
            "match", "unrated_reason", models.CharField(blank=True, choices=_REASONS, max_length=20)
        ),
        migrations.AddField(
            "match",
            "corrected",
            models.BooleanField(default=False, help_text="A director has set the places."),
        ),
        migrations.AddField(
            "rating",
            "opponents",
            models.PositiveSmallIntegerField(
                default=0, help_text="Different ones, counted only as far as a leaderboard asks."
            ),
        ),
        migrations.AddField(
            "seat", "unrated_reason", models.CharField(blank=True, choices=_REASONS, max_length=20)
        ),
        migrations.AddField(
            "seat",
            "barely_played",
            models.BooleanField(default=False, help_text="In a rated match."),
        ),
        migrations.AddField(
            "seat",
            "played_place",
            models.PositiveSmallIntegerField(
                help_text="By the rules, as in the record and the ratings.", null=True
            ),
        ),
        migrations.AlterField(
            "seat",
            "place",
            models.PositiveSmallIntegerField(
                help_text="As it counts: after any correction, and null if they did not play.",
                null=True,
            ),
        ),
        migrations.AlterField(
            "seat",
            "no_show",
            models.BooleanField(default=False, help_text="At a tournament table."),
        ),
        migrations.RunPython(note_rated_matches, migrations.RunPython.noop),
        migrations.RunPython(settle_tables, migrations.RunPython.noop),
    ]
