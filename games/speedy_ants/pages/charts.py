"""Charts of speed and accuracy, from the JSON of a race's review or of a trend."""

from collections.abc import Iterable
from datetime import datetime
from math import ceil

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext

from games.core.game_type import Json
from games.pages.charts import Chart, Mark, chart, date_ticks
from games.serializers.wording import percent, seconds


def by_round(shown: Json, players: list[Json]) -> Chart | None:
    """One player's grabs, over the time that won each round."""
    rounds = shown["rounds"]
    winning = {a["round"]: a["reaction_ms"] for p in players for a in p["rounds"] if a["won"]}
    times = [*winning.values(), *(answer["reaction_ms"] for answer in rounds)]
    if all(time is None for time in times):
        return None
    line = [winning.get(answer["round"]) for answer in rounds]
    every = 1 if len(rounds) <= 10 else 5
    numbers = enumerate(answer["round"] for answer in rounds)
    ticks = {index: str(number) for index, number in numbers if number % every == 0 or not index}
    return chart(line, _time_span(times), _time_label, ticks, [_grab_mark(a) for a in rounds])


def size_rows(sizes: list[Json]) -> list[Json]:
    """Each with a bar's length, as a percentage of the slowest."""
    slowest = max(size["median_ms"] or 1 for size in sizes)
    return [{**size, "bar": 100 * (size["median_ms"] or 0) // slowest} for size in sizes]


def dated(matches: list[Json]) -> list[Json]:
    return [{**match, "at": datetime.fromisoformat(match["at"])} for match in matches]


def speed_trend(matches: list[Json]) -> Chart | None:
    times = [match["median_ms"] for match in matches]
    if all(time is None for time in times):
        return None
    marks = [None if time is None else Mark(time, title=seconds(time)) for time in times]
    return chart(times, _time_span(times), _time_label, _dates(matches), marks)


def accuracy_trend(matches: list[Json]) -> Chart | None:
    shares = [match["accuracy"] for match in matches]
    if all(share is None for share in shares):
        return None
    line = [None if share is None else 100 * share for share in shares]
    marks = [None if share is None else Mark(100 * share, title=percent(share)) for share in shares]
    return chart(line, (0, 100), lambda value: percent(value / 100), _dates(matches), marks)


def _grab_mark(answer: Json) -> Mark | None:
    if answer["card"] is None:
        return None
    look = "won" if answer["won"] else "beaten" if answer["right"] else "wrong"
    values = {"number": answer["round"], "time": seconds(answer["reaction_ms"])}
    return Mark(answer["reaction_ms"], look, gettext("Round %(number)s: %(time)s") % values)


def _time_span(times: Iterable[int | None]) -> tuple[int, int]:
    return 0, 1000 * ceil(max(time or 1 for time in times) / 1000)


def _time_label(ms: int) -> str:
    return gettext("%(seconds)s s") % {"seconds": floatformat(ms / 1000, -1)}


def _dates(matches: list[Json]) -> dict[int, str]:
    return date_ticks([match["at"] for match in matches])
