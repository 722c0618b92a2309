from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def hide_unanswered(apps: Any, schema_editor: Any) -> None:
    """Nothing says which of them came from an address, so any may have."""
    invited = apps.get_model("games", "Entrant").objects.filter(was_invited=True, seed=None)
    invited.filter(state__in=["invited", "withdrawn"]).update(is_hidden=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_mail_queue"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="is_hidden",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Invited by address, and yet to join."
            ),
        ),
        migrations.CreateModel(
            name="AddressInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(help_text="HMAC of the address in lower case.", max_length=64),
                ),
                (
                    "mailed_at",
                    models.DateTimeField(
                        help_text="When it counted towards the daily cap.", null=True
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="address_invitations",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("digest", "tournament"), name="address_invited_once"
                    )
                ],
            },
        ),
        migrations.RunPython(hide_unanswered, migrations.RunPython.noop),
    ]
