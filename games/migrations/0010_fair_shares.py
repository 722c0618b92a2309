import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_chores_and_standings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rerating",
            fields=[
                ("game", models.CharField(max_length=20, primary_key=True, serialize=False)),
                (
                    "lease",
                    models.CharField(
                        help_text="Only a job that names this may write.", max_length=32
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="When its job counts as lost.")),
            ],
        ),
        migrations.AddField(
            model_name="queuedmail",
            name="sent_for",
            field=models.BigIntegerField(help_text="The id of a bulk mail's director.", null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="asked_by",
            field=models.ForeignKey(
                help_text="Only while it is working.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("rated", True), ("status", "finished")),
                fields=["game", "ended_at"],
                name="match_rated_in_order",
            ),
        ),
    ]
