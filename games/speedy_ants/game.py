"""Speedy Ants, as the site sees it."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import re_path, reverse
from django.utils.translation import gettext_noop

from accounts.models import User
from games.core.game_type import Checkbox, Deal, Entry, Json, Option, Progress
from games.core.live_game import Conditions, LiveGame
from games.models import Match, TurnKind
from games.models.match import ID_PATTERN
from games.outbound.broadcast import TableUpdate
from games.queries.match import LoadedMatch
from games.speedy_ants import NAME, actions
from games.speedy_ants.bots import plan_grab
from games.speedy_ants.daily.entering import adopt_runs
from games.speedy_ants.daily.running import count_under_way
from games.speedy_ants.daily.serializers import exported_runs
from games.speedy_ants.daily.socket import DailySocket
from games.speedy_ants.pages.review import review_page
from games.speedy_ants.racer import Racer, race_news
from games.speedy_ants.record import complete_record
from games.speedy_ants.rules import position as moves
from games.speedy_ants.rules.cards import ANTS, COLOURS
from games.speedy_ants.rules.position import PRACTICE_ANTS
from games.speedy_ants.rules.practice import MISTAKE_MS
from games.speedy_ants.rules.race import (
    COUNTDOWN_MS,
    DEFAULT_PAUSE_MS,
    PAUSES_MS,
    ROUND_MS,
    TOURNAMENT_READY_MS,
    Phase,
    Race,
)
from games.speedy_ants.rules.referee import Referee
from games.speedy_ants.rules.storage import (
    race_from_json,
    race_to_json,
    verdict_from_json,
    verdict_to_json,
)
from games.speedy_ants.rules.table import PLAYERS, Count, Ending
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.rules.verdict import Verdict
from games.speedy_ants.serializers.practice import run_json
from games.speedy_ants.serializers.review import ReviewJson, review_json
from games.speedy_ants.serializers.shapes import SHAPES
from games.speedy_ants.serializers.state import RaceStateJson, race_state_json, verdict_json

_USUAL_ANTS, _USUAL_GRAB_MS, _USUAL_READY_MS = 25, 3000, 20_000
_TYPING = Checkbox(
    gettext_noop("Allow typing the number"),
    gettext_noop("A player with a screen reader needs this. Unrated only."),
    gettext_noop("Typing the number is allowed."),
)


class SpeedyAnts(LiveGame[Race]):
    name, label = NAME, "Speedy Ants"
    seats = PLAYERS
    ruleset = moves.RULESET
    shapes = SHAPES
    public_pages = ("rules", "learn", "lobby")
    options = {
        "count": Option(Count.TABLE.value, [*map(str, Count)], "Whose won ants are added."),
        "pause_ms": Option(DEFAULT_PAUSE_MS, PAUSES_MS, "From a verdict to the next reveal."),
        "typing": Option(False, None, "The page lets players type the card.", checkbox=_TYPING),
    }
    rated_options = gettext_noop(
        "A rated race counts the whole table's ants, pauses for 2000 ms and has no typing."
    )
    public_fields = ("phase", "since", "ready", "left")

    def deal(self, deal: Deal) -> Race:
        position = moves.deal(deal.players, Count(deal.options["count"]), deal.seed)
        race = Race(position, deal.options["pause_ms"], deal.bots, since=deal.now_ms)
        race.ready, race.in_tournament = list(deal.bots), deal.in_tournament
        return race

    def dump(self, position: Race) -> Json:
        return race_to_json(position)

    def load(self, stored: Json) -> Race:
        return race_from_json(stored)

    def progress(self, position: Race) -> Progress:
        return position.table

    def has_begun(self, position: Race) -> bool:
        return any(position.table.won)

    def public_view(self, position: Race, *, is_over: bool) -> RaceStateJson:
        return race_state_json(position, is_over=is_over)

    def private_view(self, position: Race, seat: int) -> Json:
        grab = position.grab_of(seat)
        return {"grabbed": True, "card": grab.card} if grab else {}

    def referee(self, position: Race, seed: str, now: int, conditions: Conditions) -> Referee:
        return Referee(position, seed, now, *conditions)

    def play(self, referee: Referee, seat: int, move: Json) -> None:
        referee.grab(seat, Attempt(**move))

    def plan_bots(self, referee: Referee, levels: Mapping[int, str], rng: Random) -> None:
        for seat, level in levels.items():
            referee.plan_bot_grab(seat, *plan_grab(referee.race.table, seat, rng, level))

    def stored_entry(self, entry: moves.Move) -> Entry:
        if isinstance(entry, moves.Departure):
            return Entry(entry.seat, entry.cause)
        return Entry(entry.winner, TurnKind.ROUND, verdict=verdict_to_json(entry))

    def entry_details(self, entry: Entry) -> Mapping[str, object]:
        if not entry.verdict:
            return {}
        # Only the fields that were stored, so that a record's checksum never changes.
        shown = verdict_json(verdict_from_json(entry.verdict))
        return {name: value for name, value in shown.items() if name in entry.verdict}

    def socket_news(self, position: Race | None, *, is_over: bool) -> Json:
        return race_news(position, is_over=is_over)

    def player(
        self,
        match_id: str,
        user_id: int | None,
        send: Callable[[str], Awaitable[None]],
        first: TableUpdate,
    ) -> Racer:
        return Racer(match_id, user_id, send, first)

    def places(self, position: Race) -> Sequence[int]:
        return position.table.places()

    def replay(self, latest: Race, seed: str, entries: Iterable[Entry]) -> Race:
        """As it stood between rounds."""
        past = [_read_entry(entry) for entry in entries]
        position = moves.replay(
            moves.deal(latest.table.players, latest.table.count, seed), past, seed
        )
        verdict = next((entry for entry in reversed(past) if isinstance(entry, Verdict)), None)
        phase = Phase.OVER if position.table.ending else Phase.PAUSE if verdict else Phase.COUNTDOWN
        return replace(latest, position=position, phase=phase, verdict=verdict, grabs=[], coming=[])

    def complete_record(self, record: Json, position: Race | None) -> None:
        complete_record(record, position.table if position else None)

    def length(self, players: int, turn_seconds: int | None, options: Json) -> tuple[int, int]:
        usual = _USUAL_READY_MS + _USUAL_ANTS * (_USUAL_GRAB_MS + options["pause_ms"])
        longest = TOURNAMENT_READY_MS + COUNTDOWN_MS + len(ANTS) * (ROUND_MS + options["pause_ms"])
        return usual // 1000, longest // 1000

    def page_data(self, match: Match) -> Json:
        rules = {"colours": COLOURS, "practice_ants": PRACTICE_ANTS, "mistake_ms": MISTAKE_MS}
        return {"ruleset": rules, "links": {"lobby": reverse("speedy_ants:lobby")}}

    def after_play(self, loaded: LoadedMatch, now: datetime) -> None:
        is_practice = loaded.match.seat_count == 1
        (actions.score_practice if is_practice else actions.flag_unfair_play)(loaded, now)

    def review(self, loaded: LoadedMatch) -> ReviewJson:
        return review_json(loaded)

    def review_page(self, request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
        return review_page(request, loaded)

    def socket_routes(self) -> list[Any]:
        socket: Any = DailySocket.as_asgi()
        return [re_path(rf"^ws/daily-race/runs/(?P<run_id>{ID_PATTERN})/?$", socket)]

    def runs_under_way(self, now: datetime) -> int:
        return count_under_way(now)

    def export_player(self, user: User) -> Json:
        return {
            "practice": [run_json(run) for run in user.practice_runs.all()],
            "daily_races": exported_runs(user),
        }

    def forget_player(self, user: User) -> None:
        user.practice_runs.all().delete()
        user.daily_runs.all().delete()

    def adopt_guest(self, guest: User, user: User) -> None:
        adopt_runs(guest, user)


def _read_entry(stored: Entry) -> moves.Move:
    if stored.verdict:
        return verdict_from_json(stored.verdict)
    assert stored.seat is not None
    return moves.Departure(stored.seat, Ending(stored.kind))


GAME = SpeedyAnts()
