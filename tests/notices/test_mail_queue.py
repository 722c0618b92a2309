"""Django's `send_mail`, through the queue, to a real SMTP server."""

import socket
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail
from django.db import transaction

from antsite import environment
from games.actions.notices.mail_queue import send_next_mail
from games.models import QueuedMail
from games.outbound import mail_backend, smtp
from tests.notices.certificates import FAULTS, server_context
from tests.support.client import start_with_turn_of
from tests.support.mail import give_address, text_of


def send(to="al@example.org", body="Hello", **options):
    return send_mail("Zoë’s news", body, None, [to], **options)  # noqa: RUF001


def use_url(settings, monkeypatch, url):
    monkeypatch.setenv("ANTSITE_EMAIL_URL", url)
    for name, value in environment.mail_server().items():
        if name != "EMAIL_BACKEND":
            setattr(settings, name, value)


def test_a_request_only_queues_its_mail(time, post_office, client, al):
    give_address(al)
    assert client.post("/accounts/password/reset/", {"email": "al@example.org"}).status_code == 302
    assert (post_office.asked, QueuedMail.objects.count()) == ([], 1)
    time.passes(seconds=1), time.passes(hours=1)
    (mail,) = post_office.received
    assert (mail["To"], QueuedMail.objects.count()) == ("al@example.org", 0)


def test_a_mail_arrives_as_written(time, post_office, settings):
    settings.DEFAULT_FROM_EMAIL = "Mrówki Łódź " * 8 + "<ants@example.org>"
    send("al@bücher.example", body := "One\n.\n..\n.Żółw\n")
    time.passes(seconds=1)
    (mail,) = post_office.received
    assert text_of(mail).splitlines() == body.splitlines()
    assert mail["From"].addresses[0].addr_spec == "ants@example.org"
    assert mail["From"].addresses[0].display_name.startswith("Mrówki Łódź")
    assert (mail["Subject"][:3], mail["Message-ID"][-11:]) == ("Zoë", "@127.0.0.1>")
    assert post_office.asked == [("ants@example.org", "al@xn--bcher-kva.example")]


def test_mail_of_a_transaction_that_fails_is_not_sent(time, post_office):
    with transaction.atomic():
        send()
        transaction.set_rollback(True)
    time.passes(seconds=1)
    assert not post_office.received


def test_a_full_queue_refuses_more(time, post_office, monkeypatch):
    monkeypatch.setattr(mail_backend, "MAX_QUEUED", 2)
    assert [send(fail_silently=True) for _ in range(3)] == [1, 1, 0]
    with pytest.raises(OSError, match="queue"):
        send()
    time.passes(seconds=1)
    assert (len(post_office.received), send()) == (2, 1)


@pytest.mark.once
@pytest.mark.parametrize(
    ("stage", "answer", "days"),
    [
        ("refusal", "550 5.1.1 <al@example.org>: User unknown in relay recipient table", 0),
        ("refusal", "550 Mailbox unavailable", 0),
        ("refusal", "550 5.7.1 Recipient rejected by policy", 0),
        ("verdict", "554 5.7.1 Looks like spam", 0),
        ("refusal", "450 4.2.0 Greylisted", 5),
        ("verdict", "451 4.3.0 Try later", 5),
        ("refusal", "530 5.7.0 Must issue a STARTTLS command first", 30),
        ("refusal", "554 5.7.1 Relay access denied", 30),
    ],
)
@pytest.mark.parametrize("kind", ["queued", "notice"])
def test_how_long_each_answer_is_tried_again(time, post_office, al, bo, kind, stage, answer, days):
    setattr(post_office, stage, answer)
    send() if kind == "queued" else (give_address(al), start_with_turn_of(al, bo))
    time.passes(minutes=2)
    if days:
        time.passes(days=days - 1), time.passes(days=1)
    time.passes(days=1)
    assert len(post_office.asked) == (3 if days else 1)


def test_tries_grow_further_apart(time, post_office):
    post_office.refusal, tried_at = "451 Busy", []
    send()
    for second in range(16):
        send_next_mail(time.now + timedelta(seconds=second))
        tried_at += [second] * (len(post_office.asked) - len(tried_at))
    assert tried_at == [0, 2, 6, 14]


def test_an_address_that_smtp_cannot_carry_holds_nothing_up(time, post_office):
    send("żółw@example.org"), send()
    time.passes(seconds=1)
    assert (len(post_office.received), QueuedMail.objects.count()) == (1, 0)


def test_a_slow_server_gets_a_mail_once(time, post_office, monkeypatch):
    monkeypatch.setattr(smtp, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(smtp, "_GOODBYE_SECONDS", 0.01)
    post_office.pause = 60
    send()
    time.passes(seconds=1), time.passes(hours=1)
    assert (len(post_office.asked), QueuedMail.objects.count()) == (1, 0)


def test_a_silent_server_is_hung_up_on_and_the_mail_kept(time, post_office, settings, monkeypatch):
    send()
    with socket.create_server(("127.0.0.1", 0)) as mute, monkeypatch.context() as patch:
        patch.setattr(smtp, "OPENING_SECONDS", 0.1)
        settings.EMAIL_PORT = mute.getsockname()[1]
        time.passes(seconds=1)
    settings.EMAIL_PORT = post_office.port
    time.passes(seconds=2)
    assert len(post_office.received) == 1


def test_a_mail_in_hand_is_left_alone_until_its_sender_must_be_dead(time, post_office, monkeypatch):
    def die(*mail):
        raise SystemExit

    send()
    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", die)
        with pytest.raises(SystemExit):
            send_next_mail(time.now)
    time.passes(seconds=smtp.OPENING_SECONDS + smtp.ANSWER_SECONDS + 5)
    assert not post_office.received
    time.passes(seconds=5)
    assert len(post_office.received) == 1


@pytest.mark.parametrize("unoffered", ["PLAIN", "LOGIN"])
def test_a_wrong_password_loses_nothing_and_a_right_one_need_not_be_ascii(
    time, post_office, settings, monkeypatch, tmp_path, unoffered
):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"ants", "żółw+€".encode()), handled=False)

    post_office.restart(
        tls_context=server_context(monkeypatch, tmp_path),
        authenticator=check,
        auth_required=True,
        auth_exclude_mechanism=[unoffered],
    )
    use_url(settings, monkeypatch, f"smtp+tls://ants:wrong@127.0.0.1:{post_office.port}")
    send()
    time.passes(seconds=1), time.passes(days=20)
    assert not post_office.received
    use_url(settings, monkeypatch, f"smtp+tls://ants:żó%C5%82w+€@127.0.0.1:{post_office.port}")
    settings.DEFAULT_FROM_EMAIL = "mended@example.org"
    time.passes(minutes=10)
    assert [mail["From"] for mail in post_office.received] == ["mended@example.org"]


@pytest.mark.parametrize("fault", [None, *FAULTS])
@pytest.mark.parametrize(("scheme", "option"), [("tls", "tls_context"), ("ssl", "ssl_context")])
def test_the_servers_certificate_is_verified(
    time, post_office, settings, monkeypatch, tmp_path, caplog, scheme, option, fault
):
    post_office.restart(**{option: server_context(monkeypatch, tmp_path, fault)})
    use_url(settings, monkeypatch, f"smtp+{scheme}://127.0.0.1:{post_office.port}")
    send()
    time.passes(days=6)
    assert (len(post_office.received), QueuedMail.objects.count()) == ((0, 1) if fault else (1, 0))
    assert ("CERTIFICATE_VERIFY_FAILED" in caplog.text) == bool(fault)


def test_a_server_without_starttls_is_told_nothing(time, post_office, settings):
    settings.EMAIL_USE_TLS = True
    send()
    time.passes(seconds=1)
    assert (post_office.asked, QueuedMail.objects.count()) == ([], 1)


def test_deleting_an_account_deletes_the_mail_that_waits_for_it(post_office, al):
    give_address(al), send(), send("bo@example.org")
    al.post("/me/delete", {"username": "al"})
    assert [mail.recipient for mail in QueuedMail.objects.all()] == ["bo@example.org"]


def test_queued_mail_waits_unprinted_while_the_site_has_no_server(
    time, post_office, settings, capsys
):
    send(body="A reset link")
    settings.HAS_NO_MAIL_SERVER = True
    time.passes(days=6)
    assert "A reset link" not in capsys.readouterr().out
    settings.HAS_NO_MAIL_SERVER = False
    time.passes(minutes=10)
    assert len(post_office.received) == 1
