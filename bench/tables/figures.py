"""From what every player saw, to the figures that have targets."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from bench.fairness.player import Record
from bench.measuring import percentile
from bench.tables.hall import FAR_LEAD_MS, Evening

MOST_SKEW_MS, MOST_VERDICT_MS, LEAST_WINS, MOST_VOID = 10, 150, 0.99, 0.01
_CLEAR_LEAD_MS = 2  # reactions are reported in whole milliseconds


@dataclass
class Figures:
    broken: int
    frames: int = 0
    lost: int = 0
    skews_ms: list[float] = field(default_factory=list)
    verdicts_ms: list[float] = field(default_factory=list)
    far_wins: list[bool] = field(default_factory=list)
    near_wins: list[bool] = field(default_factory=list)
    voids: list[bool] = field(default_factory=list)
    racing: list[int] = field(default_factory=list)  # tables, in each second
    queued: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, evening: Evening) -> "Figures":
        figures = cls(len(evening.failures))
        for records, has_far_player, rounds in evening.played:
            for number in range(1, rounds + 1):
                seen = [was_seen for each in records for was_seen in _frames_seen(each, number)]
                figures.frames += len(seen)
                figures.lost += seen.count(False)
                if all(seen) and evening.is_counted(records[-1].revealed_at[number]):
                    figures._add_round(records, number, has_far_player)
        for second in range(round(evening.full_from), round(evening.ends_at)):
            phases = Counter(_phase_at(each.records[-1], second) for each in evening.played)
            figures.racing.append(phases["racing"])
            figures.queued.append(phases["queued"])
        return figures

    def _add_round(self, records: list[Record], number: int, has_far_player: bool) -> None:
        # By when each really grabbed, so that a late load generator is not blamed on the server.
        reactions = [record.true_reaction_ms.get(number, inf) for record in records]
        best, second, *_ = sorted(reactions)
        fastest = records[reactions.index(best)]
        verdict = next(each for each in fastest.verdicts if each["round"] == number)
        self.voids.append(verdict["void"])
        if verdict["void"]:
            return
        has_won, is_clear = verdict["winner"] == fastest.seat, second - best >= _CLEAR_LEAD_MS
        if has_far_player:
            self.far_wins += [has_won] if is_clear and fastest is records[0] else []
            return
        self.near_wins += [has_won] if is_clear else []
        reveals = [record.revealed_at[number] for record in records]
        self.skews_ms.append(1000 * (max(reveals) - min(reveals)))
        if number in fastest.grabbed_at:
            decided_at = fastest.verdict_at[number]
            self.verdicts_ms.append(1000 * (decided_at - fastest.grabbed_at[number]))

    def rows(self) -> list[tuple[str, str, str, bool]]:
        """What, its figure, its target, and whether that is met. The verdict's time comes last."""
        void, rounds = sum(self.voids), len(self.voids)
        return [
            ("Tables broken off", str(self.broken), "0", not self.broken),
            ("Frames lost", f"{self.lost} of {self.frames:,}", "0", self.frames > 0 == self.lost),
            _spread("Reveal skew within a table", self.skews_ms, MOST_SKEW_MS),
            _share(f"Won by a far player who is {FAR_LEAD_MS} ms faster", self.far_wins),
            _share("Won by the fastest, when all are near", self.near_wins),
            (
                "Rounds void",
                f"{void} of {rounds:,}",
                f"under {MOST_VOID:.0%}",
                void < MOST_VOID * rounds,
            ),
            _spread("Winning grab to verdict", self.verdicts_ms, MOST_VERDICT_MS),
        ]


def _phase_at(record: Record, moment: float) -> str | None:
    if record.phases.get("countdown", inf) <= moment:
        return "racing" if moment < record.phases.get("over", inf) else None
    return "queued" if record.phases.get("queued", inf) <= moment else None


def _frames_seen(record: Record, number: int) -> list[bool]:
    """The reveal, the verdict, and the snapshot after each."""
    snapshots = [(number, is_racing) in record.snapshots for is_racing in (True, False)]
    return [number in record.revealed_at, number in record.verdict_at, *snapshots]


def _spread(title: str, values: list[float], most: int) -> tuple[str, str, str, bool]:
    median, p99 = percentile(values, 0.5), percentile(values, 0.99)
    return f"{title}: median, p99", f"{median:.1f}, {p99:.1f} ms", f"p99 under {most}", p99 < most


def _share(title: str, wins: list[bool]) -> tuple[str, str, str, bool]:
    is_met = bool(wins) and sum(wins) >= LEAST_WINS * len(wins)
    return title, f"{sum(wins):,} of {len(wins):,} rounds", f"{LEAST_WINS:.0%}", is_met
