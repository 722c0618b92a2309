from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def hand_to_the_sweep(apps: Any, schema_editor: Any) -> None:
    """It stores their standings, and aborts the rest of a cancelled one's matches."""
    tournaments = apps.get_model("games", "Tournament").objects
    tournaments.exclude(started_at=None).update(needs_scoring=True)
    cancelling = tournaments.filter(status="cancelled").exclude(due_at=None)
    for tournament in cancelling:
        running = tournament.matches.filter(status="active").values_list("id", flat=True)
        tournament.chores.create(kind="abort", items=list(running))
    cancelling.update(due_at=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_notice_ids")]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                (
                    "items",
                    models.JSONField(help_text="Those still to do: tables, match ids or user ids."),
                ),
                ("terms", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="StoredStandings",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standings",
                        serialize=False,
                        to="games.tournament",
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The tournament's, when they were worked out."
                    ),
                ),
                ("size", models.PositiveIntegerField(help_text="Entrants times rounds.")),
                ("sheet", models.TextField(help_text="A `Scoresheet`, as JSON.")),
                (
                    "rests_until",
                    models.DateTimeField(help_text="They are not worked out again sooner."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="needs_scoring",
            field=models.BooleanField(
                default=False, help_text="It has changed since its standings were stored."
            ),
        ),
        migrations.AlterField(
            model_name="round",
            name="started_at",
            field=models.DateTimeField(help_text="Once all its matches have.", null=True),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="started_at",
            field=models.DateTimeField(
                help_text="When seeded, just before it is paired.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("needs_scoring", True)),
                fields=["id"],
                name="tournament_unscored",
            ),
        ),
        migrations.AddField(
            model_name="chore",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chores",
                to="games.tournament",
            ),
        ),
        migrations.RunPython(hand_to_the_sweep, migrations.RunPython.noop),
    ]
