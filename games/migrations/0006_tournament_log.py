from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0005_redo_reviews")]

    operations = [
        migrations.RenameModel("Happening", "LogEntry"),
        migrations.RenameField("notice", "happening", "log_entry"),
    ]
