"""A push service and a browser in one: it listens on loopback, and decrypts what it is sent."""

import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append(self.headers)
        if service.status == 201:
            plain = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
            service.received.append(json.loads(plain))
        self.send_response(service.status)
        self.send_header("Location", "/elsewhere")
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.status, self.requests, self.received = 201, [], []
        self.retry_after = None
        self.url = f"http://127.0.0.1:{self.server_port}"

    def subscription(self, endpoint=None):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.secret)}
        return {"endpoint": endpoint or f"{self.url}/a", "expirationTime": None, "keys": keys}


@contextmanager
def running_push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
        yield service
        service.shutdown()
