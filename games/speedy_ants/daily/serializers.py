"""The daily race as JSON. Only `run_frame`, for the run's own socket, holds an ant or a card."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated, Literal, TypedDict

from django.utils.translation import gettext

from accounts.models import User
from games.core.instants import to_ms
from games.core.shapes import Day, Link, Time, doc, words
from games.core.streaks import StreakJson
from games.serializers import wording
from games.serializers.encoding import as_text, time_json
from games.serializers.match import UserJson, user_json
from games.speedy_ants.daily.queries import Board, answers_to, rival_of
from games.speedy_ants.daily.running import position_of
from games.speedy_ants.models import DailyRun, RunKind
from games.speedy_ants.rules.daily import PAUSE_MS
from games.speedy_ants.rules.practice import cost
from games.speedy_ants.rules.race import COUNTDOWN_MS, ROUND_MS, Phase, Race
from games.speedy_ants.serializers.state import RaceStateJson, race_state_json

_QUICK_MS = 2000
_MARKS_A_LINE = 10


class SplitJson(TypedDict):
    ms: Annotated[int, doc("What this ant added to the total, with any penalty.")]
    right: bool


class DailyResultJson(TypedDict):
    date: Day
    player: UserJson
    kind: Annotated[str, words("RunKind", RunKind.values, "Only `counted` is for the board.")]
    typing: bool
    splits: Annotated[list[SplitJson], doc("For each ant so far.")]
    total_ms: Annotated[int | None, doc("Null until it is finished.")]
    mistakes: int | None
    finished_at: Time | None
    struck: Annotated[bool, doc("Kept off the boards, by the fair-play checks or by staff.")]


class DailyRunJson(DailyResultJson):
    id: Annotated[str, doc("Whoever has it can race the finished run, as a `challenge`.")]
    url: Annotated[Link, doc("Its page, which is the challenge to others.")]
    share: Annotated[str | None, doc("The result in a few lines that spoil nothing.")]
    rival: Annotated[DailyResultJson | None, doc("The run that it races. For its owner only.")]
    answers: Annotated[list[DailyResultJson], doc("The runs that raced it. For its owner only.")]


class DailyRaceJson(TypedDict):
    date: Day
    ants: int
    run: Annotated[DailyRunJson | None, doc("Your first on that day's deal.")]
    streak: Annotated[StreakJson | None, doc("Null if you are signed out.")]


class DailyPlaceJson(TypedDict):
    place: int
    player: UserJson
    total_ms: int
    mistakes: int


class DailyBoardJson(TypedDict):
    date: Day
    runs: Annotated[int, doc("On this board in all.")]
    leaders: Annotated[list[DailyPlaceJson], doc("The best 100.")]
    you: DailyPlaceJson | None


class RunFrame(TypedDict):
    """At once, and after each change. In the phase `ready`, the anthill and the ant are hidden."""

    type: Literal["run"]
    state: RaceStateJson
    splits: list[SplitJson]
    ms_left: Annotated[int | None, doc("Of the countdown, or of an ant that is out, even unseen.")]


def result_json(run: DailyRun) -> DailyResultJson:
    return {
        "date": run.deal_id.isoformat(),
        "player": user_json(run.user),
        "kind": run.kind,
        "typing": run.typing,
        "splits": _splits(run),
        "total_ms": run.total_ms,
        "mistakes": run.mistakes,
        "finished_at": time_json(run.finished_at),
        "struck": run.struck,
    }


def daily_run_json(run: DailyRun, viewer: User | None, url: str) -> DailyRunJson:
    is_own = viewer is not None and viewer.pk == run.user_id
    rival = rival_of(run) if is_own else None
    return {
        **result_json(run),
        "id": run.id,
        "url": url,
        "share": _share_text(run, url) if run.finished_at else None,
        "rival": result_json(rival) if rival else None,
        "answers": [*map(result_json, answers_to(run))] if is_own else [],
    }


def exported_runs(user: User) -> list[DailyResultJson]:
    return [result_json(run) for run in user.daily_runs.order_by("created_at")]


def board_json(day: date, board: Board) -> DailyBoardJson:
    return {
        "date": day.isoformat(),
        "runs": board.runs,
        "leaders": [_place_json(*each) for each in board.leaders],
        "you": _place_json(*board.own) if board.own else None,
    }


def run_frame(run: DailyRun, phase: Phase, now: datetime) -> str:
    position, verdicts = position_of(run), run.verdicts
    if phase == Phase.READY:
        position = replace(position, table=replace(position.table, anthill=(), ant=None))
    race = Race(position, PAUSE_MS, [], 0, phase, verdict=verdicts[-1] if verdicts else None)
    ms_left = COUNTDOWN_MS if phase == Phase.COUNTDOWN else None
    if run.ant_out_at:
        ms_left = max(to_ms(run.ant_out_at) + ROUND_MS - to_ms(now), 0)
    state = race_state_json(race, is_over=run.finished_at is not None)
    return as_text(RunFrame(type="run", state=state, splits=_splits(run), ms_left=ms_left))


def _splits(run: DailyRun) -> list[SplitJson]:
    played = (verdict for verdict in run.verdicts if not verdict.void)
    return [{"ms": cost(verdict), "right": verdict.winner is not None} for verdict in played]


def _place_json(place: int, run: DailyRun) -> DailyPlaceJson:
    time, mistakes = run.total_ms or 0, run.mistakes or 0
    return {"place": place, "player": user_json(run.user), "total_ms": time, "mistakes": mistakes}


def _share_text(run: DailyRun, url: str) -> str:
    marks = "".join(map(_mark, _splits(run)))
    title = (
        gettext("Speedy Ants %(date)s, a second go: %(time)s")
        if run.kind == RunKind.REPEAT
        else gettext("Speedy Ants %(date)s: %(time)s")
    )
    lines = [
        title % {"date": run.deal_id.isoformat(), "time": wording.seconds(run.total_ms or 0)},
        *(marks[at : at + _MARKS_A_LINE] for at in range(0, len(marks), _MARKS_A_LINE)),
        gettext("Race me: %(link)s") % {"link": url},
    ]
    return "\n".join(lines)


def _mark(split: SplitJson) -> str:
    if not split["right"]:
        return "\N{CROSS MARK}"
    return "\N{HIGH VOLTAGE SIGN}" if split["ms"] < _QUICK_MS else "\N{ANT}"
