from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_squashed"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueuedMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recipient", models.TextField()),
                ("content", models.BinaryField(help_text="Headers and body, without the sender.")),
                (
                    "is_bulk",
                    models.BooleanField(default=False, help_text="It waits for all other mail."),
                ),
                ("created_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(db_index=True)),
                ("tries", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="pushdevice",
            name="retry_at",
            field=models.DateTimeField(
                help_text="Its service wants nothing until then.", null=True
            ),
        ),
        migrations.AddField(
            model_name="pushdevice",
            name="settled",
            field=models.JSONField(
                default=list, help_text="The latest notices that it is not owed."
            ),
        ),
    ]
