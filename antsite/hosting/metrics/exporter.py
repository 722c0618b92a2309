"""Serves the metrics of one command, summed over its processes."""

import multiprocessing
import os
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from antsite.environment import SetupError

_IS_MEASURING = "ANTSITE_SERVED_METRICS"  # how a command tells its web processes


def add_metrics_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--metrics", metavar="[HOST:]PORT", help="for Prometheus; on 127.0.0.1")


def is_measuring() -> bool:
    return _IS_MEASURING in os.environ


def note_measuring_process() -> None:
    """So that its gauges can be dropped if it is killed."""
    Path(os.environ[_IS_MEASURING], f"{os.getpid()}.pid").touch()


@contextmanager
def exporting_metrics(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    with TemporaryDirectory(prefix="antsite-metrics-", ignore_cleanup_errors=True) as folder:
        # The library reads this as it is imported.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = os.environ[_IS_MEASURING] = folder
        from prometheus_client import CollectorRegistry, start_http_server

        from antsite.hosting.metrics.site import SiteCollector

        import_module("antsite.hosting.metrics.jobs")
        registry: Any = CollectorRegistry()
        registry.register(_Processes(Path(folder)))
        registry.register(SiteCollector())
        try:
            url = urlsplit(f"//{address}" if ":" in address else f"//:{address}")
            if url.port is None:
                raise ValueError("it has no port")
            host = url.hostname or "127.0.0.1"
            server, _ = start_http_server(url.port, host, registry)
        except (OSError, ValueError) as error:
            raise SetupError(f"Cannot serve --metrics {address}: {error}.") from None
        print(f"Metrics are on {host} port {server.server_port}.", flush=True)
        yield


class _Processes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def collect(self) -> Iterable[Any]:
        multiprocess: Any = import_module("prometheus_client.multiprocess")
        # A killed process keeps its counts, but its sockets are no longer open.
        seen = {int(path.stem) for path in self.folder.glob("*.pid")}
        alive = {os.getpid(), *(child.pid for child in multiprocessing.active_children())}
        for pid in seen - alive:
            multiprocess.mark_process_dead(pid)
        return list(multiprocess.MultiProcessCollector(None).collect())
