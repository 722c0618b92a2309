from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0024_staff_log")]

    operations = [
        migrations.AddField(
            "club",
            "safe",
            models.BooleanField(default=False, help_text="It keeps its members in safe mode."),
        ),
        migrations.AddField(
            "message",
            "phrase",
            models.CharField(blank=True, help_text="If it is a set phrase, which.", max_length=20),
        ),
    ]
