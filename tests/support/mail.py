"""A real SMTP server on loopback, which can be stopped and started."""

import asyncio
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress

from accounts.models import User


class MailServer:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.received, self.refusal, self._controller = [], None, None
        self.asked, self.verdict, self.pause = [], "250 OK", 0

    def start(self, **options):
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **options
        )
        self._controller.start()

    def restart(self, **options):
        self.stop()
        self.start(**options)

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked.append((envelope.mail_from, address))
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.sleep(self.pause)
        return self.verdict


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()


def give_address(player, verified=True):
    address = f"{player.name}@example.org"
    User.objects.filter(pk=player.user.pk).update(email=address)
    EmailAddress.objects.create(user=player.user, email=address, primary=True, verified=verified)


@contextmanager
def running_mail_server():
    server = MailServer()
    server.start()
    try:
        yield server
    finally:
        server.stop()
