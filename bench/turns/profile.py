"""Where the server's time goes, by sampling whichever thread holds the GIL with py-spy."""

import re
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bench.turns.load import Table, flat_out

# A sample belongs to the innermost of its frames that one of these finds.
_PARTS = {
    "Positions and steps, to and from JSON": r"_(to|from)_json \(",
    "Rules: the turn, and the next legal steps": r"games/antsy/rules/|games/core/chance",
    "Snapshots": r"games/(antsy/)?serializers/",
    "SQL, the driver and its pool": r"psycopg|games/sql/running|hosting/postgres/",
    "Models and transactions": r"django/db/|games/(models|queries|sql)/|accounts/models",
    "Redis: limits and broadcasts": r"redis/|django/core/cache/|outbound/|channel_layer",
    "Actions": r"games/actions/|games/antsy/|accounts/tokens",
    "Django REST framework": r"rest_framework/|games/api/",
    "Django: middleware, routing, request and response": r"django/(?!utils)|middleware",
    "Sockets": r"channels/|websockets|games/sockets/",
}
_BACKGROUND, _THE_REST = "The sweep and other jobs", "HTTP server, event loop and threads"


class Profile:
    def __init__(self, pid: int, stacks: Path) -> None:
        self.pid, self.stacks = pid, stacks
        self.samples: Counter[str] = Counter()

    async def load(self, tables: Sequence[Table]) -> list[float]:
        spy = shutil.which("py-spy", path=Path(sys.executable).parent) or "py-spy"
        options = (
            f"record --pid {self.pid} --rate 250 --gil --nonblocking --full-filenames -f raw -o"
        )
        command = [spy, *options.split(), str(self.stacks)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as sampler:
            try:
                assert sampler.stdout is not None
                if not sampler.stdout.readline():
                    sys.exit("py-spy could not watch the server. It may need to run as root.")
                waits = await flat_out(tables)
            finally:
                sampler.send_signal(signal.SIGINT)
                sampler.communicate()
        for line in self.stacks.read_text().splitlines():
            stack, _, count = line.rpartition(" ")
            self.samples[stack] += int(count)
        self.stacks.write_text("".join(f"{stack} {n}\n" for stack, n in self.samples.items()))
        return waits

    def table(self) -> str:
        parts: Counter[str] = Counter()
        for stack, count in self.samples.items():
            parts[_part_of(stack)] += count
        rows = [f"| {part} | {count / parts.total():.0%} |" for part, count in parts.most_common()]
        return "\n".join([f"| Part | Share of {parts.total():,} samples |", "|---|---|", *rows])


def _part_of(stack: str) -> str:
    if re.search("celery/|kombu/", stack):
        return _BACKGROUND
    frames = reversed(stack.split(";"))
    return next((p for frame in frames for p in _PARTS if re.search(_PARTS[p], frame)), _THE_REST)
