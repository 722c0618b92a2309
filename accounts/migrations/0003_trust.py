from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_warn_of_seen_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="trust",
            field=models.CharField(
                choices=[
                    ("trusted", "Trusted"),
                    ("new", "New"),
                    ("unchecked", "Unchecked"),
                    ("withdrawn", "Withdrawn"),
                ],
                db_default="trusted",
                default="trusted",
                help_text="Only a trusted player's text reaches strangers.",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("trust", "new")),
                fields=["id"],
                name="user_newcomers",
            ),
        ),
        migrations.CreateModel(
            name="SpentProof",
            fields=[
                ("salt", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
