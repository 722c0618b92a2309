from datetime import UTC, datetime

import icalendar

from tests.support.series import Repeating


def entries(client, series):
    answer = client.get(series.view()["calendar"])
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(answer.content).walk("VEVENT")


def test_the_feed_has_each_date_at_its_moment(al, time, client):
    text = "Tea; cake, too\nEND:VEVENT"
    series = Repeating(al, starts_at="2030-10-24T19:30", until="2030-10-31", description=text)
    first, second = entries(client, series)
    assert first.start == datetime(2030, 10, 24, 17, 30, tzinfo=UTC)
    assert second.start == datetime(2030, 10, 31, 18, 30, tzinfo=UTC)
    assert first["description"].startswith(text)
    assert first["uid"] != second["uid"]


def test_an_entry_keeps_its_id_and_its_sequence_rises_with_every_change(al, bo, time, client):
    series, day = Repeating(al, starts_at="2030-06-13T19:30"), "2030-06-13"
    changes = [
        lambda: None,
        lambda: series.order("move", date=day, starts_at="2030-06-14T19:30"),
        lambda: time.passes(days=5),
        lambda: series.event(day, [al, bo]),
        lambda: series.order("skip", date=day),
        lambda: series.order("restore", date=day),
        lambda: time.passes(days=6),
    ]
    seen = []
    for change in changes:
        change()
        seen.append(entries(client, series)[0])
    assert len({each["uid"] for each in seen}) == 1
    sequences = [each["sequence"] for each in seen]
    assert sequences == sorted(set(sequences))
    assert [each.start.day for each in seen] == [13, 14, 14, 14, 14, 13, 13]
    assert [n for n, each in enumerate(seen) if each["status"] == "CANCELLED"] == [4, 6]
    assert ["/tournaments/" in each["url"] for each in seen[1:3]] == [False, True]
