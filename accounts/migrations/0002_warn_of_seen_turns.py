from django.apps.registry import Apps
from django.db import migrations, models


def turn_on(apps: Apps, schema_editor: object) -> None:
    apps.get_model("accounts", "User").objects.update(mail_seen_turns=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_squashed"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="mail_seen_turns",
            field=models.BooleanField(default=True, help_text="When their time runs low."),
        ),
        migrations.RunPython(turn_on, migrations.RunPython.noop),
    ]
