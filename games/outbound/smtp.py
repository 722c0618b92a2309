"""Handing one mail to the mail server."""

import asyncio
import logging
import re
import ssl
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import make_msgid, parseaddr
from enum import Enum, auto
from urllib.parse import urlsplit

import aiosmtplib
from django.conf import settings
from django.core.mail import EmailMessage

from venue.identity import identity

logger = logging.getLogger(__name__)

# Their sum must stay below the lease under which a mail is sent.
OPENING_SECONDS, ANSWER_SECONDS, _GOODBYE_SECONDS = 30, 80, 2
LONGEST_WAIT = timedelta(days=30)
# Servers often object to the sender, or to a missing login, only on hearing the recipient.
_ABOUT_US = re.compile(r"5\.1\.[78]\b|(?!5\.[12]\.).*(relay|authenticat|sender)", re.I | re.S)


class SendResult(Enum):
    SENT = auto()
    REFUSED = auto()  # this mail or its recipient, for good
    DEFERRED = auto()
    MISCONFIGURED = auto()  # our login, our sender or the server's certificate

    def is_final(self, waited: timedelta) -> bool:
        """RFC 5321 gives up after about five days. A host gets longer to mend the settings."""
        days = {SendResult.DEFERRED: 5, SendResult.MISCONFIGURED: LONGEST_WAIT.days}.get(self)
        return days is None or waited >= timedelta(days=days)


def content_of(mail: EmailMessage) -> bytes:
    """Leaves out the sender, which `send` adds, so that a corrected setting reaches queued mail."""
    # Django's default Message-ID would look up this machine's name, and reveal it.
    mail.extra_headers["Message-ID"] = make_msgid(domain=urlsplit(settings.SITE_URL).hostname)
    if contact := identity().contact:
        mail.reply_to = [contact]
    message = mail.message()
    del message["From"]
    return bytes(message.as_bytes(linesep="\r\n"))


def send(recipient: str, content: bytes) -> SendResult:
    outcome, reason = try_to_send(recipient, content)
    if reason:
        logger.warning("Could not send a mail (%s): %s", outcome.name.lower(), reason)
    return outcome


def try_to_send(recipient: str, content: bytes) -> tuple[SendResult, str]:
    """With the reason, if the mail server gave one or could not be reached."""
    sender = EmailMessage(headers={"Message-ID": ""}).message()["From"]
    content = b"\r\n".join([*f"From: {sender}".encode().splitlines(), content])
    if settings.HAS_NO_MAIL_SERVER:  # it was queued while there was a server, and waits for one
        return SendResult.MISCONFIGURED, ""
    try:
        # Not `asyncio.run`, which outstays a time-out for as long as a look-up of the name hangs.
        with closing(asyncio.new_event_loop()) as loop:
            loop.run_until_complete(_converse(parseaddr(sender)[1], recipient, content))
    except (aiosmtplib.SMTPException, OSError, ValueError) as error:
        return _judge(error, recipient), repr(error).replace(recipient, "[recipient]")
    return SendResult.SENT, ""


async def _converse(sender: str, recipient: str, content: bytes) -> None:
    client = aiosmtplib.SMTP(
        hostname=settings.EMAIL_HOST,
        port=settings.EMAIL_PORT,
        use_tls=settings.EMAIL_USE_SSL,
        start_tls=settings.EMAIL_USE_TLS,
    )
    try:
        async with asyncio.timeout(OPENING_SECONDS):
            await client.connect()
            if settings.EMAIL_HOST_USER and settings.EMAIL_HOST_PASSWORD:
                await client.login(settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD)
            await client.mail(sender)
            await _name_recipient(client, recipient)
            # Not `client.data`, whose time-out does not say whether the mail had left.
            _expect(354, await client.execute_command(b"DATA"))
        await _hand_over(client, content)
        with suppress(aiosmtplib.SMTPException, OSError):
            await client.quit(timeout=_GOODBYE_SECONDS)
    finally:
        client.close()
        await asyncio.sleep(0)  # for the socket to close


async def _name_recipient(client: aiosmtplib.SMTP, recipient: str) -> None:
    mailbox, at, domain = recipient.rpartition("@")
    try:
        await client.rcpt(mailbox + at + domain.encode("idna").decode())
    except ValueError:
        raise aiosmtplib.SMTPRecipientRefused(553, "Not an address", recipient) from None


async def _hand_over(client: aiosmtplib.SMTP, content: bytes) -> None:
    if client.protocol is None:
        raise ConnectionResetError
    lines = [b"." + line if line.startswith(b".") else line for line in content.splitlines()]
    client.protocol.write(b"\r\n".join([*lines, b".", b""]))
    try:
        _expect(250, await client.protocol.read_response(ANSWER_SECONDS))
    except TimeoutError:  # another try would deliver it twice (RFC 1047)
        logger.warning("The mail server took a whole mail and did not answer. It counts as sent.")


def _expect(code: int, answer: aiosmtplib.SMTPResponse) -> None:
    if answer.code != code:
        raise aiosmtplib.SMTPDataError(answer.code, answer.message)


def _judge(error: Exception, recipient: str) -> SendResult:
    match error:
        case aiosmtplib.SMTPResponseException(code=code) if code < 500:
            return SendResult.DEFERRED
        case aiosmtplib.SMTPRecipientRefused(code=code, message=text):
            is_ours = code == 530 or _ABOUT_US.match(text.replace(recipient, ""))
            return SendResult.MISCONFIGURED if is_ours else SendResult.REFUSED
        case aiosmtplib.SMTPDataError():
            return SendResult.REFUSED
        case OSError() if not isinstance(error.__cause__ or error, ssl.SSLError):
            return SendResult.DEFERRED
    return SendResult.MISCONFIGURED
