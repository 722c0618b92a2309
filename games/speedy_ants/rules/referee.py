"""Runs a race through its phases. It does no I/O: it is given the time and who is connected."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.core.errors import AlreadyReady, NotPlaying, NotUnderWay
from games.core.latency import SLACK_MS
from games.speedy_ants.rules import position as moves
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.position import Departure, Move
from games.speedy_ants.rules.race import ABSENCE_MS, ROUND_MS, Phase, Race
from games.speedy_ants.rules.table import Ending
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.rules.verdict import Grab, is_in_doubt, judge, right_grabs

# If everyone disconnects within this long, it counts as an outage and not as leaving.
TOGETHER_MS = 2000
_OUTAGE_RECHECK_MS = 1000
STOP_RECHECK_MS = 30_000  # a stop can end early, with nobody at the table


@dataclass
class Referee:
    race: Race
    seed: str
    now: int
    allowances: Mapping[int, int]  # of connected seats: how long a grab may take to be heard
    absent_since: Mapping[int, int]  # of the people who are not connected
    site_is_down: bool = False  # then nothing falls due
    has_room: bool = True  # for one more match to start
    stopped_until: int | None = None
    entries: list[Move] = field(default_factory=list)  # new, for the history

    def mark_ready(self, seat: int) -> None:
        self._require_playing(seat)
        if seat in self.race.ready:
            raise AlreadyReady
        self.race.ready = sorted([*self.race.ready, seat])

    def grab(self, seat: int, attempt: Attempt) -> None:
        race = self.race
        if attempt.round > race.table.round and race.phase != Phase.OVER:
            raise refusals.TooEarly
        if attempt.round < race.table.round or race.phase != Phase.RACE:
            raise refusals.TooLate
        self._require_playing(seat)
        if race.grab_of(seat):
            raise refusals.AlreadyGrabbed
        grab = attempt.credited_to(seat)
        if grab.reaction_ms - grab.doubt_ms > ROUND_MS:
            raise refusals.TooLate
        race.grabs.append(grab)

    def plan_bot_grab(self, seat: int, card: int, reaction_ms: int) -> None:
        moment = self.race.since + reaction_ms
        self.race.coming.append(Grab(seat, card, reaction_ms, moment, reaction_ms))

    def resign(self, seat: int) -> None:
        self.leave(seat, Ending.RESIGN)

    def leave(self, seat: int, cause: Ending) -> None:
        race = self.race
        if race.phase == Phase.OVER:
            return
        if race.phase == Phase.RACE and len(race.table.staying) <= 2:
            self._close_round(leaver=seat)  # whoever has grabbed is owed a verdict
        # Record the departure even if that verdict ended the match, or the leaver could come first.
        self.entries.append(departure := Departure(seat, cause))
        self._move_to(moves.leave(race.position, departure))

    def interrupt(self) -> None:
        """Called when a site outage has cut players off."""
        race = self.race
        if race.phase in (Phase.COUNTDOWN, Phase.PAUSE) and (race.deadline or 0) <= self.now:
            self._reveal()  # a reveal is not stored, so players may have seen this ant
        self.void_round()
        if race.phase != Phase.OVER and not race.stopped_until:
            self._enter(Phase.READY if race.phase == Phase.READY else Phase.HELD)

    def void_round(self) -> None:
        if self.race.phase == Phase.RACE:
            self._close_round(void=True)

    def advance(self) -> None:
        """Does all that has fallen due."""
        if self.site_is_down:
            return
        race = self.race
        self._follow_planned_stop()
        if race.stopped_until:
            return
        race.grabs += [grab for grab in race.coming if grab.arrived_at <= self.now]
        race.coming = [grab for grab in race.coming if grab.arrived_at > self.now]
        self._time_out_the_absent()
        is_due = (end := self._end_of_phase()) is not None and end <= self.now
        match race.phase:
            case Phase.READY if set(race.people) <= set(race.ready):
                self._start()
            case Phase.QUEUED if self.has_room:
                self._start()
            case Phase.READY if (
                is_due and race.in_tournament and set(race.ready) & set(race.people)
            ):
                self._forfeit_the_unready()
            case Phase.READY if is_due:
                self._move_to(moves.stop(race.position, Ending.NOT_READY))
            case Phase.HELD if is_due:
                self._start()
            case Phase.COUNTDOWN | Phase.PAUSE if is_due:
                self._reveal()
            case Phase.RACE if is_due:
                self._close_round()

    def due_at(self) -> int | None:
        """When `advance` next has work, if nobody does anything."""
        if self.site_is_down and self.race.phase != Phase.OVER:
            return self.now + _OUTAGE_RECHECK_MS
        if self.race.stopped_until and self.race.is_queued:
            return self.now + STOP_RECHECK_MS
        moments = [
            self._end_of_phase(),
            *(grab.arrived_at for grab in self.race.coming),
            *(since + ABSENCE_MS for since, _ in self._absences()),
        ]
        return min((moment for moment in moments if moment is not None), default=None)

    def _follow_planned_stop(self) -> None:
        """A race that is not under way waits it out, and then has its ready check afresh."""
        race = self.race
        if race.is_under_way or race.phase == Phase.OVER:
            return
        if race.stopped_until != self.stopped_until:
            race.stopped_until = self.stopped_until
            if not race.stopped_until:
                race.ready = [seat for seat in race.ready if seat not in self.absent_since]
            self._enter(Phase.QUEUED if race.stopped_until else Phase.READY)

    def _end_of_phase(self) -> int | None:
        race = self.race
        if race.phase == Phase.RACE:
            return self._closing_time()
        if race.phase == Phase.HELD:
            if not self._absences():
                return self.now
            if len(self._absences()) == len(race.people):
                return None  # no ant is revealed to an empty room
        return race.deadline

    def _closing_time(self) -> int:
        """The last moment at which a grab that could still win might arrive."""
        race = self.race
        right = right_grabs(race.table, race.grabs)
        awaited = [seat for seat in race.table.staying if not race.grab_of(seat)]
        people = [seat for seat in awaited if seat not in race.bots]
        to_beat = min(right[0].reaction_ms, ROUND_MS) if right else ROUND_MS
        if not people:
            # A bot's grab is never in transit.
            return race.since + to_beat if awaited else self.now
        return race.since + to_beat + max(self.allowances.get(seat, SLACK_MS) for seat in people)

    def _absences(self) -> list[tuple[int, int]]:
        """(Since when, seat), the longest first."""
        if self.race.phase in (Phase.READY, Phase.QUEUED, Phase.OVER):
            return []
        away = self.absent_since
        return sorted((away[seat], seat) for seat in self.race.people if seat in away)

    def _time_out_the_absent(self) -> None:
        race = self.race
        while (absences := self._absences()) and absences[0][0] + ABSENCE_MS <= self.now:
            (first, seat), (last, _) = absences[0], absences[-1]
            cut_off = race.phase == Phase.HELD or len(absences) > 1
            if cut_off and len(absences) == len(race.people) and last - first <= TOGETHER_MS:
                self._move_to(moves.stop(race.position, Ending.ABANDONED))
            else:
                self.leave(seat, Ending.TIMEOUT)

    def _forfeit_the_unready(self) -> None:
        for seat in sorted(set(self.race.people) - set(self.race.ready)):
            self.leave(seat, Ending.TIMEOUT)
        if self.race.phase != Phase.OVER:
            self._start()

    def _start(self) -> None:
        """A match that is under way never waits for room."""
        self._enter(Phase.COUNTDOWN if self.has_room or self.race.table.round else Phase.QUEUED)

    def _reveal(self) -> None:
        self.race.position = moves.reveal(self.race.position)
        self._enter(Phase.RACE)

    def _close_round(self, *, void: bool = False, leaver: int | None = None) -> None:
        race = self.race
        table = race.table if leaver is None else race.table.left_by(leaver)
        void, cut_short = void or is_in_doubt(table, race.grabs), leaver is not None
        race.verdict = judge(table, race.grabs, coming=race.coming, cut_short=cut_short, void=void)
        self.entries.append(race.verdict)
        self._enter(Phase.PAUSE)
        self._move_to(moves.settle(race.position, race.verdict, self.seed))

    def _move_to(self, position: moves.Position) -> None:
        self.race.position = position
        if position.table.ending:
            self._enter(Phase.OVER)

    def _enter(self, phase: Phase) -> None:
        race = self.race
        race.phase, race.since, race.grabs, race.coming = phase, self.now, [], []

    def _require_playing(self, seat: int) -> None:
        if self.race.phase == Phase.OVER:
            raise NotUnderWay
        if seat in self.race.table.left:
            raise NotPlaying
