from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_bot_presence"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="is_held",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="From strangers, until its author is trusted.",
            ),
        ),
    ]
