from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_seat_history")]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="effects",
            field=models.JSONField(help_text="Null in a live game, and in old matches.", null=True),
        ),
    ]
