"""The schema names no game any more."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

from games.core.registry import game_choices


def forget_digests(apps: Any, schema_editor: Any) -> None:
    """Requests are digested differently now, so a retry would pass for another request."""
    for model in ("Match", "Tournament"):
        apps.get_model("games", model).objects.exclude(request_digest="").update(request_digest="")


class Migration(migrations.Migration):
    dependencies = [("games", "0006_tournament_log")]

    operations = [
        migrations.RemoveConstraint("match", "match_seats_suit_game"),
        migrations.RemoveConstraint("match", "match_clock_in_range"),
        *(
            migrations.AlterField(
                model, "game", models.CharField(choices=game_choices, max_length=20)
            )
            for model in ("match", "rating", "tournament")
        ),
        migrations.AddConstraint(
            "match",
            models.CheckConstraint(
                name="match_alone_only_in_private",
                condition=Q(seat_count__gte=2) | Q(seat_count=1, rated=False, private=True),
            ),
        ),
        migrations.AddConstraint(
            "match",
            models.CheckConstraint(
                name="match_clock_in_range",
                condition=Q(turn_seconds__isnull=True) | Q(turn_seconds__range=(5, 1209600)),
            ),
        ),
        migrations.RunPython(forget_digests, migrations.RunPython.noop),
    ]
