"""A webhook's receiver on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((body, dict(self.headers)))
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *args):
        pass


@contextmanager
def running_receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as receiver:
        receiver.status, receiver.requests, receiver.retry_after = 204, [], None
        receiver.paths, receiver.headers = [], {}
        receiver.url = f"http://127.0.0.1:{receiver.server_port}/hook"
        threading.Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        yield receiver
        receiver.shutdown()


def lines(receiver):
    """The text and the link of each message that it got for Discord or Slack."""
    bodies = (json.loads(body) for body, _ in receiver.requests)
    parts = ((body.get("content") or body["text"]).split("\n") for body in bodies)
    return [(text, link.strip("<>")) for text, link in parts]
