from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_fair_shares"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("renewed_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="queued_at",
            field=models.DateTimeField(help_text="While a live table waits for room.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="referee",
            field=models.UUIDField(help_text="The lease of the process that runs it.", null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("referee__isnull", False)),
                fields=["referee"],
                name="match_refereed",
            ),
        ),
        migrations.DeleteModel(
            name="Connection",
        ),
        # A live table's bots are no longer jobs.
        migrations.RunSQL(
            "UPDATE games_match SET bot_due_at = NULL WHERE due_at IS NOT NULL",
            migrations.RunSQL.noop,
        ),
    ]
