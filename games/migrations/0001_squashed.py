import datetime
import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.core.chance
import games.models.match
import games.models.webhook


class Migration(migrations.Migration):
    initial = True

    # The names under which the first release's databases and backups record this schema.
    replaces = [
        ("games", "0001_initial"),
        ("games", "0002_speedy_ants"),
        ("games", "0003_correspondence"),
        ("games", "0004_catch_up_stored_matches"),
        ("games", "0005_tournaments"),
        ("games", "0006_platform"),
        ("games", "0007_reviews"),
        ("games", "0008_indexes_for_growth"),
    ]

    dependencies = [
        ("accounts", "0001_squashed"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        # Each of its steps rebuilds every model that refers to a user: 4 s more, if ours exist.
        ("oauth2_provider", "0021_translatable_field_labels"),
    ]

    operations = [
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("last_number", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                (
                    "seed",
                    models.CharField(
                        default=games.core.chance.new_seed, editable=False, max_length=64
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("antsy", "Antsy"), ("speedy_ants", "Speedy Ants")], max_length=20
                    ),
                ),
                ("options", models.JSONField(default=dict, help_text="Of its matches.")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("knockout", "Knockout"),
                        ],
                        max_length=20,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField()),
                ("swiss_rounds", models.PositiveSmallIntegerField(null=True)),
                (
                    "double",
                    models.BooleanField(default=False, help_text="A round robin played twice."),
                ),
                (
                    "all_at_once",
                    models.BooleanField(default=False, help_text="Its rounds all start together."),
                ),
                ("rated", models.BooleanField(default=False)),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                (
                    "private",
                    models.BooleanField(default=False, help_text="Listed only for those in it."),
                ),
                (
                    "starts_at",
                    models.DateTimeField(help_text="Null if its director starts it.", null=True),
                ),
                ("check_in", models.BooleanField(default=False)),
                ("late_joining", models.BooleanField(default=False)),
                ("allow_bots", models.BooleanField(default=False)),
                ("max_entrants", models.PositiveSmallIntegerField()),
                ("min_rating", models.SmallIntegerField(null=True)),
                ("max_rating", models.SmallIntegerField(null=True)),
                ("entry_code", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for entries"),
                            ("active", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("paused_at", models.DateTimeField(null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When it starts, or its next round does.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "director",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="directed",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["status", "-created_at"], name="tournament_newest"),
                    models.Index(fields=["-created_at"], name="tournament_newest_of_all"),
                    models.Index(fields=["status", "-ended_at"], name="tournament_last_ended"),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="tournament_due",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("idempotency_key", ""), _negated=True),
                        fields=("director", "idempotency_key"),
                        name="tournament_created_once_per_key",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_match_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("antsy", "Antsy"), ("speedy_ants", "Speedy Ants")], max_length=20
                    ),
                ),
                ("ruleset", models.CharField(max_length=20)),
                ("options", models.JSONField(default=dict)),
                ("rated", models.BooleanField(default=False)),
                (
                    "private",
                    models.BooleanField(
                        default=False, help_text="Listed only for its own players."
                    ),
                ),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("turn_seconds", models.PositiveIntegerField(null=True)),
                (
                    "seed",
                    models.CharField(
                        default=games.core.chance.new_seed, editable=False, max_length=64
                    ),
                ),
                ("idempotency_key", models.CharField(blank=True, max_length=255)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                (
                    "queue",
                    models.CharField(
                        blank=True,
                        choices=[("people", "People"), ("bots", "Bots")],
                        help_text="If quick play.",
                        max_length=10,
                    ),
                ),
                (
                    "min_rating",
                    models.SmallIntegerField(help_text="Of those who join uninvited.", null=True),
                ),
                ("max_rating", models.SmallIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("seats_taken", models.PositiveSmallIntegerField(default=0)),
                (
                    "turn",
                    models.PositiveIntegerField(default=0, help_text="Entries in the history."),
                ),
                (
                    "position",
                    models.JSONField(
                        help_text="Secret: it holds the deck and every hand.", null=True
                    ),
                ),
                ("deadline", models.DateTimeField(null=True)),
                (
                    "warn_at",
                    models.DateTimeField(help_text="When the mover's time runs low.", null=True),
                ),
                (
                    "paused_until",
                    models.DateTimeField(help_text="The end of the mover's vacation.", null=True),
                ),
                (
                    "expires_at",
                    models.DateTimeField(help_text="When an open table stops waiting.", null=True),
                ),
                (
                    "bot_due_at",
                    models.DateTimeField(help_text="When the bot's job counts as lost.", null=True),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When a live table next moves by itself.", null=True
                    ),
                ),
                ("ended_by", models.CharField(blank=True, max_length=20)),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "creator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "to_move",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(fields=["-created_at"], name="match_newest"),
                    models.Index(fields=["status", "-created_at"], name="match_newest_by_status"),
                    models.Index(
                        condition=models.Q(("status", "open")),
                        fields=["game", "-created_at"],
                        name="match_open",
                    ),
                    models.Index(
                        condition=models.Q(("deadline__isnull", False)),
                        fields=["deadline"],
                        name="match_deadlines",
                    ),
                    models.Index(
                        condition=models.Q(("bot_due_at__isnull", False)),
                        fields=["bot_due_at"],
                        name="match_bots_due",
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="match_due",
                    ),
                    models.Index(
                        condition=models.Q(("warn_at__isnull", False)),
                        fields=["warn_at"],
                        name="match_warnings",
                    ),
                    models.Index(
                        condition=models.Q(("expires_at__isnull", False)),
                        fields=["expires_at"],
                        name="match_expiries",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status__in", ["open", "active", "finished", "aborted"])
                        ),
                        name="match_known_status",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("game", "antsy"), ("seat_count__range", (2, 4))),
                            models.Q(("game", "speedy_ants"), ("seat_count__range", (2, 6))),
                            models.Q(
                                ("game", "speedy_ants"),
                                ("private", True),
                                ("rated", False),
                                ("seat_count", 1),
                            ),
                            _connector="OR",
                        ),
                        name="match_seats_suit_game",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("seats_taken__lte", models.F("seat_count"))),
                        name="match_never_overfull",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status__in", ["open", "aborted"]),
                            models.Q(
                                ("position__isnull", False), ("seats_taken", models.F("seat_count"))
                            ),
                            _connector="OR",
                        ),
                        name="match_played_only_when_full",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status", "active"),
                            models.Q(
                                ("bot_due_at__isnull", True),
                                ("deadline__isnull", True),
                                ("to_move__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="match_waits_only_while_active",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("ended_at", None),
                                ("ended_by", ""),
                                ("status__in", ["open", "active"]),
                            ),
                            models.Q(
                                ("ended_at__isnull", False),
                                ("status__in", ["finished", "aborted"]),
                                models.Q(("ended_by", ""), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="match_end_is_recorded",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("rated", False), ("turn_seconds__isnull", True)),
                            models.Q(("game", "speedy_ants"), ("turn_seconds__isnull", True)),
                            models.Q(
                                ("turn_seconds__isnull", False),
                                ("turn_seconds__range", (5, 1209600)),
                            ),
                            _connector="OR",
                        ),
                        name="match_clock_in_range",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("idempotency_key", ""), _negated=True),
                        fields=("creator", "idempotency_key"),
                        name="match_created_once_per_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
                ("byes", models.JSONField(default=list, help_text="User ids.")),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField(help_text="Its time limit.", null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "number"), name="round_paired_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Happening",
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
                            ("edited", "Edited"),
                            ("rescheduled", "Rescheduled"),
                            ("invited", "Invited"),
                            ("round", "Round"),
                            ("joined_late", "Joined Late"),
                            ("withdrew", "Withdrew"),
                            ("not_checked_in", "Not Checked In"),
                            ("stayed_away", "Stayed Away"),
                            ("disqualified", "Disqualified"),
                            ("paused", "Paused"),
                            ("nobody_came", "Nobody Came"),
                            ("resumed", "Resumed"),
                            ("time_called", "Time Called"),
                            ("corrected", "Corrected"),
                            ("message", "Message"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("too_few", "Too Few"),
                        ],
                        max_length=20,
                    ),
                ),
                ("facts", models.JSONField(default=dict)),
                ("text", models.TextField(blank=True, help_text="The director's own words.")),
                ("at", models.DateTimeField()),
                (
                    "subject",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("id", 1)), name="heartbeat_single_row"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "room",
                    models.CharField(
                        choices=[("players", "Players"), ("spectators", "Spectators")],
                        max_length=10,
                    ),
                ),
                ("text", models.CharField(max_length=500)),
                ("at", models.DateTimeField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["match", "room", "id"], name="message_in_room")]
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "match"), name="note_one_each")
                ]
            },
        ),
        migrations.CreateModel(
            name="Notice",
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
                            ("your_turn", "My turn"),
                            ("time_low", "Time running low"),
                            ("invitation", "Invitation"),
                            ("result", "Result"),
                            ("tournament", "Tournament round"),
                            ("vacation", "Automatic vacation"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("is_read", models.BooleanField(default=False)),
                (
                    "match_seen",
                    models.BooleanField(default=False, help_text="They have looked at this turn."),
                ),
                (
                    "email_due_at",
                    models.DateTimeField(help_text="Null once sent, or if not wanted.", null=True),
                ),
                ("email_tries", models.PositiveIntegerField(default=0)),
                ("push_due_at", models.DateTimeField(null=True)),
                ("push_tries", models.PositiveIntegerField(default=0)),
                (
                    "happening",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="games.happening",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "-at"], name="notice_inbox"),
                    models.Index(
                        condition=models.Q(("email_due_at__isnull", False)),
                        fields=["email_due_at"],
                        name="notice_mail",
                    ),
                    models.Index(
                        condition=models.Q(("push_due_at__isnull", False)),
                        fields=["push_due_at"],
                        name="notice_push",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "match"), name="notice_latest_only")
                ],
            },
        ),
        migrations.CreateModel(
            name="PushDevice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("created_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[("antsy", "Antsy"), ("speedy_ants", "Speedy Ants")], max_length=20
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("games", models.PositiveIntegerField()),
                ("played_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["game", "-mu"], name="rating_leaders")],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="rating_one_a_game")
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("abuse", "Insults or harassment"),
                            ("cheating", "Cheating"),
                            ("spam", "Spam"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "quote",
                    models.TextField(blank=True, help_text="The message, in case it is deleted."),
                ),
                ("at", models.DateTimeField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("dismissed", "Dismissed"),
                            ("upheld", "Upheld"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "handled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.message",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="Dealt when the match starts.", null=True
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "no_show",
                    models.BooleanField(
                        default=False, help_text="At a tournament table. Not rated."
                    ),
                ),
                ("rating_before", models.IntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
                (
                    "bot_level",
                    models.CharField(
                        blank=True, help_text="Set for the site's bots.", max_length=10
                    ),
                ),
                ("burned_ants", models.BooleanField(default=False)),
                ("taken_at", models.DateTimeField(null=True)),
                (
                    "absent_since",
                    models.DateTimeField(help_text="At a live table, with no socket.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["user", "place", "match"], name="seat_by_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "user"), name="seat_one_per_player"),
                    models.UniqueConstraint(
                        fields=("match", "number"), name="seat_number_dealt_once"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("place__isnull", True),
                            models.Q(("number__isnull", False), ("place__gte", 1)),
                            _connector="OR",
                        ),
                        name="seat_placed_only_if_dealt",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="FairPlayFlag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("false_reports", "False reports"), ("too_fast", "Too fast")],
                        max_length=20,
                    ),
                ),
                ("evidence", models.CharField(max_length=200)),
                (
                    "made_unrated",
                    models.BooleanField(help_text="They won, so the match lost its rating."),
                ),
                ("at", models.DateTimeField()),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("seat", "reason"), name="flag_raised_once")
                ]
            },
        ),
        migrations.CreateModel(
            name="Connection",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "round_trip_ms",
                    models.PositiveIntegerField(help_text="Null until measured.", null=True),
                ),
                ("opened_at", models.DateTimeField()),
                ("renewed_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="connections",
                        to="games.match",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
                ("players", models.JSONField(help_text="User ids, in seat order.")),
                (
                    "places",
                    models.JSONField(
                        help_text="Likewise, once known. A no-show's is null.", null=True
                    ),
                ),
                ("corrected", models.BooleanField(default=False)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="games.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("places__isnull", True)),
                        fields=["round"],
                        name="table_unsettled",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "number"), name="table_laid_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="FeedEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveBigIntegerField(help_text="From 1, with no gaps.", null=True),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("match_started", "Match Started"),
                            ("your_turn", "Your Turn"),
                            ("match_finished", "Match Finished"),
                            ("table_closed", "Table Closed"),
                            ("tournament_invited", "Tournament Invited"),
                            ("tournament_round", "Tournament Round"),
                            ("tournament_news", "Tournament News"),
                            ("tournament_ended", "Tournament Ended"),
                            ("webhook_disabled", "Webhook Disabled"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "number"), name="event_numbered_once")
                ]
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("entered", "Entered"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "was_invited",
                    models.BooleanField(default=False, help_text="So needs no code or rating."),
                ),
                ("checked_in", models.BooleanField(default=False)),
                (
                    "seed",
                    models.PositiveIntegerField(
                        help_text="From 1, once in the running.", null=True
                    ),
                ),
                (
                    "credited_round",
                    models.PositiveSmallIntegerField(help_text="For joining late.", null=True),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "user"), name="entrant_enters_once"
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("turn", "Turn"),
                            ("resign", "Resign"),
                            ("timeout", "Timeout"),
                            ("round", "Round"),
                        ],
                        max_length=10,
                    ),
                ),
                ("steps", models.JSONField(default=list)),
                (
                    "verdict",
                    models.JSONField(
                        help_text="Of a round, whose `seat` is its winner.", null=True
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="games.match",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "number"), name="turn_stored_once"),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["turn", "resign", "timeout", "round"])),
                        name="turn_known_kind",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "round"), ("verdict__isnull", False)),
                            models.Q(
                                ("seat__isnull", False),
                                ("verdict__isnull", True),
                                models.Q(("kind", "round"), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="turn_is_a_round_or_has_a_seat",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="vacation",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("until", models.DateTimeField(null=True)),
                ("left", models.DurationField(default=datetime.timedelta(days=21))),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="To which `left` belongs."
                    ),
                ),
                (
                    "automatic",
                    models.BooleanField(default=False, help_text="It starts before a time-out."),
                ),
                (
                    "started_itself",
                    models.BooleanField(default=False, help_text="So it also ends itself."),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("until__isnull", False)),
                        fields=["until"],
                        name="vacation_ends",
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=2000)),
                (
                    "secret",
                    models.CharField(
                        default=games.models.webhook.new_webhook_secret, max_length=60
                    ),
                ),
                ("types", models.JSONField(help_text="Null is every type.", null=True)),
                ("active", models.BooleanField(default=True)),
                (
                    "cursor",
                    models.PositiveBigIntegerField(
                        help_text="The number of the last event dealt with."
                    ),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0, help_text="In a row.")),
                ("retry_at", models.DateTimeField(null=True)),
                ("wants_test", models.BooleanField(default=False)),
                (
                    "leased_until",
                    models.DateTimeField(help_text="While a job is sending.", null=True),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message_id", models.CharField(max_length=60)),
                ("type", models.CharField(max_length=20)),
                (
                    "status",
                    models.PositiveSmallIntegerField(
                        help_text="Null if there was no answer.", null=True
                    ),
                ),
                ("error", models.CharField(blank=True, max_length=20)),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="games.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PracticeRun",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "typing",
                    models.BooleanField(
                        help_text="Typing needs no search, so its times stand apart."
                    ),
                ),
                ("total_ms", models.PositiveIntegerField()),
                ("mistakes", models.PositiveSmallIntegerField()),
                ("fastest_ms", models.PositiveIntegerField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practice_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "typing", "total_ms"], name="practice_bests")
                ]
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("working", "Working"), ("done", "Done"), ("failed", "Failed")],
                        default="working",
                        max_length=10,
                    ),
                ),
                (
                    "examined",
                    models.PositiveIntegerField(default=0, help_text="Entries of the history."),
                ),
                (
                    "position",
                    models.JSONField(help_text="After those, until it is done.", null=True),
                ),
                (
                    "chances",
                    models.JSONField(default=list, help_text="Before each of those, by seat."),
                ),
                ("judgements", models.JSONField(default=list)),
                (
                    "lease",
                    models.CharField(
                        help_text="Only a job that names this may start.", max_length=32
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(help_text="When its job counts as lost.", null=True),
                ),
                (
                    "tries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Since it last made progress."
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="review_due",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("due_at__isnull", False), ("status", "working")),
                            models.Q(("due_at__isnull", True), ("status__in", ["done", "failed"])),
                            _connector="OR",
                        ),
                        name="review_due_while_working",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "user"), name="invitation_one_per_player"
                    )
                ],
            },
        ),
    ]
