from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q, Subquery


def count_ended_matches(apps: Any, schema_editor: Any) -> None:
    matches, seats, turns = (apps.get_model("games", n).objects for n in ("Match", "Seat", "Turn"))
    ended = seats.filter(match__ended_at__isnull=False)
    ended.filter(pk__in=turns.filter(kind="timeout").values("seat")).update(timed_out=True)
    people = seats.filter(match=OuterRef("match"), user__is_bot=False).exclude(pk=OuterRef("pk"))
    counted = ended.filter(Q(timed_out=True) | Q(place__isnull=False), Exists(people), bot_level="")
    secret = Q(match__private=True, match__rated=False, match__unrated_reason__in=["", "bots"])
    counted.exclude(Q(match__ended_by="annulled") | secret).update(
        counted_at=Subquery(matches.filter(pk=OuterRef("match")).values("ended_at"))
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0013_turn_effects")]

    operations = [
        migrations.AddField(
            "match",
            "bank_seconds",
            models.PositiveIntegerField(default=0, help_text="Each player's reserve."),
        ),
        migrations.AddField(
            "match", "bank_used", models.JSONField(null=True, help_text="Milliseconds, by user id.")
        ),
        migrations.AddField("match", "needs_good_record", models.BooleanField(default=False)),
        migrations.AddField("tournament", "bank_seconds", models.PositiveIntegerField(default=0)),
        migrations.AddField("tournament", "needs_good_record", models.BooleanField(default=False)),
        migrations.AddField(
            "turn",
            "overrun_ms",
            models.BigIntegerField(null=True, help_text="Of the bank: an outage may owe it."),
        ),
        migrations.AddField(
            "seat",
            "timed_out",
            models.BooleanField(default=False, help_text="Set when the match ends."),
        ),
        migrations.AddField(
            "seat",
            "counted_at",
            models.DateTimeField(null=True, help_text="If it counts towards their completion."),
        ),
        migrations.AddIndex(
            "match",
            models.Index(
                fields=["game", "-ended_at"],
                name="match_last_clocked",
                condition=Q(status="finished", turn_seconds__isnull=False),
            ),
        ),
        migrations.AddIndex(
            "turn",
            models.Index(
                fields=["at"], name="turn_overruns", condition=Q(overrun_ms__isnull=False)
            ),
        ),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["user", "-counted_at", "timed_out"],
                name="seat_completion",
                condition=Q(counted_at__isnull=False),
            ),
        ),
        migrations.RunPython(count_ended_matches, migrations.RunPython.noop),
    ]
