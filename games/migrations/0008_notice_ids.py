from typing import Any

from django.db import migrations, models

from games.models.notice import new_public_id


def keep_ids(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Notice").objects.update(public_id=models.F("id"))


class Migration(migrations.Migration):
    dependencies = [("games", "0007_any_game")]

    operations = [
        migrations.AddField("notice", "public_id", models.BigIntegerField(default=new_public_id)),
        migrations.RunPython(keep_ids, migrations.RunPython.noop),
    ]
