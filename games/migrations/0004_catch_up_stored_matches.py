"""Gives stored matches what new ones get: warnings, expiry and ratings."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

from games.scoring.ratings import Skill, after_match


def plan_ahead(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games.Match").objects
    invited = matches.filter(status="open", invitations__isnull=False).values("pk")
    matches.filter(pk__in=invited).update(expires_at=timezone.now() + timedelta(days=7))
    clocked = matches.filter(game="antsy", deadline__isnull=False, to_move__is_bot=False)
    for pk, deadline, seconds in list(clocked.values_list("pk", "deadline", "turn_seconds")):
        lead = timedelta(seconds=min(seconds / 5, 24 * 3600))
        matches.filter(pk=pk).update(warn_at=deadline - lead)


def rate_the_past(apps: Any, schema_editor: Any) -> None:
    finished = apps.get_model("games.Match").objects.filter(rated=True, status="finished")
    skills: dict[tuple[str, int], Skill] = defaultdict(Skill)
    played_at = {}
    for match in finished.order_by("ended_at", "id").only("game", "ended_at"):
        seats = list(match.seats.all())
        before = [skills[match.game, seat.user_id] for seat in seats]
        after = after_match(before, [seat.place for seat in seats])
        for seat, old, new in zip(seats, before, after, strict=True):
            seat.rating_before, seat.rating_after = old.rating, new.rating
            seat.save()
            skills[match.game, seat.user_id] = new
            played_at[match.game, seat.user_id] = match.ended_at
    for (game, user_id), skill in skills.items():
        apps.get_model("games.Rating").objects.create(
            user_id=user_id, game=game, played_at=played_at[game, user_id], **skill._asdict()
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0003_correspondence")]
    operations = [
        migrations.RunPython(plan_ahead, migrations.RunPython.noop),
        migrations.RunPython(rate_the_past, migrations.RunPython.noop),
    ]
