"""Stands between a bot and its site, to count requests and to spoil some."""

import threading
import time
from collections import namedtuple
from contextlib import contextmanager, suppress
from email.utils import formatdate
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.site import PATIENCE

LOST_ANSWER = "lost"
Seen = namedtuple("Seen", "method path body at")


class _Handler(BaseHTTPRequestHandler):
    def forward(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        proxy.requests.append(Seen(self.command, self.path, body, time.monotonic()))
        is_turn = self.command == "POST" and self.path.endswith("/turns")
        fault = proxy.turn_faults.pop(0) if is_turn and proxy.turn_faults else None
        with suppress(OSError, HTTPException):
            if fault and fault != LOST_ANSWER:
                return self.answer(*fault, b"<html>Not now</html>")
            upstream = HTTPConnection("127.0.0.1", proxy.site_port, timeout=PATIENCE)
            upstream.request(self.command, self.path, body, dict(self.headers))
            with upstream.getresponse() as answer:
                if not fault:
                    date = formatdate(time.time() + proxy.seconds_ahead, usegmt=True)
                    headers = {**answer.headers, "date": date, **proxy.added_headers}
                    self.answer(answer.status, headers, answer.read())
            upstream.close()
        return None

    do_GET = do_POST = do_PUT = do_DELETE = forward

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def running_proxy(site_port):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as proxy:
        proxy.site_port, proxy.requests, proxy.turn_faults = site_port, [], []
        proxy.seconds_ahead, proxy.added_headers = 0, {}
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
