from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.SmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "contact",
                    models.EmailField(
                        blank=True,
                        help_text="Shown to everybody. Replies to the site's mail go there too.",
                        max_length=254,
                        verbose_name="contact address",
                    ),
                ),
                (
                    "welcome",
                    models.TextField(
                        blank=True,
                        help_text="A few lines of Markdown, for the front page and shared links.",
                        max_length=500,
                        verbose_name="welcome",
                    ),
                ),
                ("logo", models.BinaryField(default=b"")),
                ("icon_192", models.BinaryField(default=b"")),
                ("icon_512", models.BinaryField(default=b"")),
                ("logo_version", models.CharField(blank=True, editable=False, max_length=12)),
            ],
            options={
                "verbose_name": "logo, contact and welcome",
                "verbose_name_plural": "logo, contact and welcome",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_identity")
                ],
            },
        ),
        migrations.CreateModel(
            name="LegalPage",
            fields=[
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("terms", "Terms"),
                            ("privacy", "Privacy"),
                            ("imprint", "Imprint"),
                            ("conduct", "Conduct"),
                        ],
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                        verbose_name="page",
                    ),
                ),
                ("text", models.TextField(max_length=50000, verbose_name="text")),
                ("changed_at", models.DateTimeField(auto_now=True, verbose_name="changed")),
            ],
            options={"verbose_name": "legal page", "verbose_name_plural": "legal pages"},
        ),
    ]
