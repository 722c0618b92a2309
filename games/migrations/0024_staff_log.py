import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_held_chat"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HiddenText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(help_text="A key of `SOURCES`.", max_length=30)),
                ("row", models.CharField(help_text="Its primary key.", max_length=20)),
                ("original", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hide", "Hid text"),
                            ("clear", "Hid all their text"),
                            ("rename", "Renamed"),
                            ("mute", "Muted"),
                            ("suspend", "Suspended"),
                            ("trust", "Granted trust"),
                            ("distrust", "Withdrew trust"),
                            ("unlock", "Turned safe mode off"),
                            ("factor", "Removed a second factor"),
                            ("appoint", "Appointed a club's owner"),
                            ("strike", "Took a result off the boards"),
                            ("annul", "Annulled a match"),
                            ("close", "Closed or cancelled"),
                            ("dismiss", "Dismissed a report"),
                            ("uphold", "Upheld a report"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "path",
                    models.CharField(
                        blank=True, help_text="The page that it is about.", max_length=100
                    ),
                ),
                ("facts", models.JSONField(default=dict)),
                ("at", models.DateTimeField()),
                ("until", models.DateTimeField(help_text="When a mute ends.", null=True)),
                ("is_undoing", models.BooleanField(default=False)),
                (
                    "is_working",
                    models.BooleanField(default=False, help_text="It has batches of text left."),
                ),
            ],
            options={
                "verbose_name": "staff action",
                "verbose_name_plural": "staff log",
            },
        ),
        migrations.AddField(
            model_name="report",
            name="topic",
            field=models.CharField(
                blank=True,
                choices=[
                    ("tournament", "Event"),
                    ("club", "Club"),
                    ("league", "League"),
                    ("series", "Series"),
                    ("announcement", "Announcement"),
                ],
                db_default="",
                default="",
                max_length=15,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="topic_id",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="notice",
            name="club_news",
            field=models.CharField(
                blank=True,
                choices=[
                    ("requested", "Requested"),
                    ("invited", "Invited"),
                    ("admitted", "Admitted"),
                    ("refused", "Refused"),
                    ("removed", "Removed"),
                    ("new_role", "New Role"),
                    ("announced", "Announced"),
                    ("webhook", "Webhook"),
                    ("safe", "Safe"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("your_turn", "My turn"),
                    ("time_low", "Time running low"),
                    ("invitation", "Invitation"),
                    ("result", "Result"),
                    ("tournament", "Tournament round"),
                    ("vacation", "Automatic vacation"),
                    ("club", "Club news"),
                    ("staff", "From the site's staff"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="quote",
            field=models.TextField(blank=True, help_text="What it said when it was reported."),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.CharField(
                choices=[
                    ("abuse", "Insults or harassment"),
                    ("cheating", "Cheating"),
                    ("spam", "Spam"),
                    ("name", "An offensive or misleading name"),
                    ("other", "Something else"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("outcome", "open")), fields=["at"], name="report_open"
            ),
        ),
        migrations.AddField(
            model_name="hiddentext",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hidden_texts",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="staffaction",
            name="by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="staffaction",
            name="report",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.report",
            ),
        ),
        migrations.AddField(
            model_name="staffaction",
            name="subject",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="staff_actions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="staffaction",
            name="undoes",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="undoing",
                to="games.staffaction",
            ),
        ),
        migrations.AddField(
            model_name="hiddentext",
            name="action",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="texts",
                to="games.staffaction",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="staff_action",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.staffaction",
            ),
        ),
        migrations.AddIndex(
            model_name="staffaction",
            index=models.Index(
                condition=models.Q(("is_working", True)), fields=["id"], name="staff_action_working"
            ),
        ),
        migrations.AddIndex(
            model_name="hiddentext",
            index=models.Index(fields=["source", "row"], name="hidden_text_of_row"),
        ),
    ]
