"""The outbound address guard. The resolver is a stub, and only our own listener is ever reached."""

import socket
import ssl
import threading
from contextlib import suppress
from ipaddress import ip_network

import pytest

from games.outbound import safe_http
from tests.notices.certificates import FAULTS, server_context

pytestmark = pytest.mark.once
PUBLIC = "93.184.215.14"


@pytest.fixture
def resolve_to(monkeypatch):
    """Returns the list of addresses dialled, none of them for real."""

    def stub(*addresses):
        dialled = []

        def dial(address, timeout):
            dialled.append(address)
            raise ConnectionRefusedError

        found = [(0, 0, 0, "", (address, 443)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: found)
        monkeypatch.setattr(socket, "create_connection", dial)
        return dialled

    return stub


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1",
        "100.64.0.1", "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "ff02::1",
        "::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::",
    ],
)  # fmt: skip
def test_a_name_with_any_private_address_is_refused(resolve_to, address):
    dialled = resolve_to(PUBLIC, address)
    with pytest.raises(safe_http.AddressRefused):
        safe_http.post("https://push.test/", b"", {})
    assert not dialled


def test_the_address_that_was_checked_is_the_one_dialled(resolve_to):
    dialled = resolve_to(PUBLIC)
    with pytest.raises(ConnectionRefusedError):
        safe_http.post("https://push.test/", b"", {})
    assert dialled == [(PUBLIC, 443)]


def test_plain_http_is_only_for_allowed_addresses(resolve_to, settings):
    settings.OUTBOUND_ALLOW, dialled = [ip_network("10.0.0.0/8")], resolve_to(PUBLIC)
    with pytest.raises(safe_http.AddressRefused):
        safe_http.post("http://push.test/", b"", {})
    assert not dialled


@pytest.mark.parametrize(
    "url",
    [
        "", "push.test", "http://push.test/", "ftp://push.test/", "https://a@push.test/",
        "https://push.test:x/", "https://[", "https://push.test/a b", "https://push.test/\r\nA: b",
        "https://localhost/", "https://a.localhost./", "https://[::1]/", "https://10.0.0.1/",
    ],
)  # fmt: skip
def test_unsound_urls_are_refused_at_once(url):
    with pytest.raises(safe_http.AddressRefused):
        safe_http.check_url(url)


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_the_certificate_is_verified(receiver, monkeypatch, tmp_path, fault):
    context, accept = server_context(monkeypatch, tmp_path, fault), receiver.socket.accept
    receiver.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    url = receiver.url.replace("http", "https")
    if fault:
        with pytest.raises(ssl.SSLCertVerificationError):
            safe_http.post(url, b"secret", {})
    else:
        assert safe_http.post(url, b"secret", {}).status == 204
    assert len(receiver.requests) == (0 if fault else 1)


def test_a_server_that_drips_its_answer_is_cut_off(settings, monkeypatch):
    settings.OUTBOUND_ALLOW = [ip_network("127.0.0.1")]
    monkeypatch.setattr(safe_http, "TIME_LIMIT_SECONDS", 0.3)
    done, gave_up = threading.Event(), threading.Event()

    def drip(listener):
        with listener.accept()[0] as client, suppress(OSError):
            for _ in range(1000):
                client.send(b"x")
                if done.wait(0.02):
                    return
            gave_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=[listener], daemon=True).start()
        with pytest.raises(OSError):  # noqa: PT011
            safe_http.post(f"http://127.0.0.1:{listener.getsockname()[1]}/", b"", {})
        done.set()
    assert not gave_up.is_set()


def test_a_name_that_never_resolves_is_cut_off(monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(safe_http, "TIME_LIMIT_SECONDS", 0.01)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: may_end.wait(60) and [])
    with pytest.raises(TimeoutError):
        safe_http.post("https://push.test/", b"", {})
    may_end.set()
