from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Q, Subquery


def file_results(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    with_result = matches.filter(Q(status="finished") | Q(corrected=True), seat_count__gt=1)
    own = matches.filter(pk=OuterRef("match"))
    apps.get_model("games", "Seat").objects.filter(match__in=with_result).update(
        finished_at=Subquery(own.values("ended_at")),
        game=Subquery(own.values("game")),
        private=Subquery(own.values("private")),
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0011_referees")]

    operations = [
        migrations.AddField("seat", "finished_at", models.DateTimeField(null=True)),
        migrations.AddField("seat", "game", models.CharField(blank=True, max_length=20)),
        migrations.AddField("seat", "private", models.BooleanField(default=False)),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=[
                    "user",
                    "-finished_at",
                    "match",
                    "game",
                    "private",
                    "place",
                    "rating_after",
                ],
                name="seat_history",
                condition=Q(finished_at__isnull=False),
            ),
        ),
        migrations.RunPython(file_results, migrations.RunPython.noop),
    ]
