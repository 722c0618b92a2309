from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_former_names")]

    operations = [
        migrations.AddField(
            "user",
            "safe_mode",
            models.CharField(blank=True, choices=[("own", "Own"), ("club", "Club")], max_length=4),
        ),
        migrations.AddField(
            "user",
            "safe_lock",
            models.CharField(
                blank=True, help_text="`password`, when safe mode went on.", max_length=128
            ),
        ),
        migrations.AddIndex(
            "user",
            models.Index(fields=["is_staff"], name="user_staff", condition=models.Q(is_staff=True)),
        ),
    ]
