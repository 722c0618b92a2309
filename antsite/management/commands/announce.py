import re
import time
from argparse import ArgumentParser
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand
from django.utils import timezone

from antsite.environment import SetupError
from antsite.hosting.startup import require_database
from games.queries.races import is_stop_known_everywhere, races_under_way
from venue.models import Banner

_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


class Command(BaseCommand):
    help = (
        "Shows a banner on every page, or plans a stop in which no race starts. With no argument, "
        "lists them. A TIME is `now`, a while from now such as 90m, 2h or 3d, or a time with its "
        "offset such as 2027-03-01T18:00+01:00."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("text", nargs="?", default="", metavar="TEXT")
        parser.add_argument("--from", dest="start", metavar="TIME", help="by default now")
        parser.add_argument("--stop", metavar="TIME", help="no race starts from then to the end")
        parser.add_argument("--until", metavar="TIME", help="the end")
        parser.add_argument(
            "--wait", action="store_true", help="until the stop's last race is over"
        )
        parser.add_argument("--end", type=int, metavar="NUMBER", help="takes that one down")

    def handle(self, *, text: str, end: int | None, wait: bool, **options: Any) -> None:
        require_database()
        now = timezone.now()
        start, stop, until = (_moment(options[name], now) for name in ("start", "stop", "until"))
        if text or start or stop or until:
            _announce(text, start or now, stop and max(stop, now), until, now)
        if end is not None and not Banner.objects.filter(pk=end).delete()[0]:
            raise SetupError(f"There is no announcement {end}. `antsite announce` lists them.")
        coming = Banner.objects.filter(ends_at__gt=now).order_by("starts_at", "pk")
        self.stdout.write("\n".join(map(_line, coming)) or "Nothing is announced.")
        if wait:
            self._wait()
        elif coming.exclude(stops_at=None):
            self.stdout.write(f"Races under way: {races_under_way(now)}.")

    def _wait(self) -> None:
        told = None
        while Banner.objects.filter(ends_at__gt=(now := timezone.now()), stops_at__isnull=False):
            is_known, races = is_stop_known_everywhere(now), races_under_way(now)
            if is_known and not races:
                self.stdout.write("The last race has ended. You can stop the site.")
                return
            if races != told:
                self.stdout.write(f"Races under way: {(told := races)}. Waiting.")
                self.stdout.flush()
            time.sleep(1)
        raise SetupError("No stop is planned, or it has ended, so races may be starting.")


def _announce(
    text: str, start: datetime, stop: datetime | None, until: datetime | None, now: datetime
) -> None:
    if until is None or until <= now:
        raise SetupError("Give an end that is still to come, such as --until 2h.")
    if not text.isprintable():
        raise SetupError("The text should be one line of printable characters.")
    banner = Banner(text=text.strip(), starts_at=start, stops_at=stop, ends_at=until)
    try:
        banner.full_clean()
    except ValidationError as error:
        raise SetupError(" ".join(error.messages)) from None
    banner.save()


def _moment(typed: str | None, now: datetime) -> datetime | None:
    if typed is None:
        return None
    if typed == "now":
        return now
    if later := re.fullmatch(r"([0-9]{1,4})([mhd])", typed):
        return now + timedelta(**{_UNITS[later[2]]: int(later[1])})
    try:
        if (moment := datetime.fromisoformat(typed)).tzinfo and 2000 < moment.year < 9000:
            return moment.astimezone(UTC)
    except ValueError:
        pass
    raise SetupError(
        f"{typed!r} is not a time. Give now, 90m, 2h, 3d, or one with its offset, "
        "like 2027-03-01T18:00+01:00."
    )


def _line(banner: Banner) -> str:
    stop = f", no race starts from {banner.stops_at:%Y-%m-%d %H:%M}" if banner.stops_at else ""
    shown = f"{banner.starts_at:%Y-%m-%d %H:%M} to {banner.ends_at:%Y-%m-%d %H:%M} UTC"
    return f"{banner.pk}. {shown}{stop}: {banner}"
