"""The checks of the site's own settings and data."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from antsite.hosting.checklist.missing import Missing
from antsite.hosting.health import LATE_SWEEP, sweep_lag
from games.outbound import smtp
from venue.backups import backup_health
from venue.legal import unwritten_pages
from venue.models import Identity


def running() -> str:
    if (lag := sweep_lag()) is None or lag > LATE_SWEEP:
        raise Missing(
            "The site's clocks and jobs are not running.",
            "Start `antsite serve`, or beside `serve --only web`, `antsite worker`.",
        )
    return "Clocks and jobs are running."


def limits() -> str:
    if not settings.RATE_LIMITS:
        raise Missing("Rate limits are off.", "Remove ANTSITE_RATE_LIMITS.")
    return "Rate limits are on."


def staff() -> str:
    if not User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists():
        raise Missing("Nobody can read reports or edit the site.", "Run `antsite createsuperuser`.")
    return f"A superuser can sign in at {_admin('index')}"


def contact() -> str:
    if not (address := _contact()):
        raise Missing(
            "Visitors have no address to write to.",
            f"Set one at {_admin('venue_identity_changelist')}",
        )
    return f"Visitors can write to {address}."


def legal() -> str:
    if unwritten := unwritten_pages():
        raise Missing(
            f"You have yet to write or approve these pages: {', '.join(unwritten)}.",
            f"Make each your own at {_admin('venue_legalpage_changelist')}",
        )
    return "Terms, privacy, imprint and conduct are your own."


def mail(recipient: str | None) -> str:
    if settings.HAS_NO_MAIL_SERVER:
        raise Missing(
            "No mail server is set, so nobody can reset a password without you.",
            "Set ANTSITE_EMAIL_FROM, and ANTSITE_EMAIL_URL to smtp+tls://USER:PASSWORD@HOST:587.",
        )
    if not (recipient := recipient or _contact()):
        raise Missing("There is nobody to send a test to.", "Set the contact, or pass --mail-to.")
    body = f"`antsite checklist` sent this, so {settings.SITE_URL} can send mail."
    test = EmailMessage(f"[{settings.SITE_NAME}] A test", body, to=[recipient])
    outcome, reason = smtp.try_to_send(recipient, smtp.content_of(test))
    if outcome != smtp.SendResult.SENT:
        fixes = {
            smtp.SendResult.REFUSED: "Check that address, or try another with --mail-to.",
            smtp.SendResult.DEFERRED: "Check the host and port in ANTSITE_EMAIL_URL, or try later.",
        }
        other = "Check ANTSITE_EMAIL_FROM, and the login and TLS in ANTSITE_EMAIL_URL."
        raise Missing(f"A test to {recipient} was not sent: {reason}", fixes.get(outcome, other))
    return f"The mail server took a test for {recipient}. See that it arrives, and not as spam."


def backups() -> str:
    health, folder = backup_health(timezone.now()), settings.BACKUP_DIR
    if not folder:
        fix = "Set ANTSITE_BACKUP_DIR to a folder, best on another disk, and restart the site."
    elif health.problem:
        fix = f"See that a worker runs with ANTSITE_BACKUP_DIR, and can write to {folder}."
    elif health.latest and (folder / health.latest.file).is_file():
        return f"The latest is {folder / health.latest.file}. Keep a copy on another machine."
    else:
        raise Missing(
            f"The latest backup is not in {folder}.",
            "Run this where the worker keeps them, or wait for the next backup.",
        )
    raise Missing(health.problem, fix)


def _contact() -> str:
    return Identity.objects.values_list("contact", flat=True).first() or ""


def _admin(page: str) -> str:
    return settings.SITE_URL + reverse(f"admin:{page}")
