"""Listening on every interface, checked without opening the test machine to its network."""

from types import SimpleNamespace

import ifaddr

from antsite.hosting import address


def test_host_0_0_0_0_is_enough_for_phones(client, fresh, al, settings, monkeypatch):
    ips = [ifaddr.IP(ip, 24, "nic") for ip in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("nic", "nic", ips)])
    monkeypatch.setattr(address.os, "environ", {})
    settings.SITE_URL, settings.ALLOWED_HOSTS = settings.SITE_URL, ["localhost"]

    urls = address.share_served_address(SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000)))
    address.adopt_served_address()
    assert urls == ["http://127.0.0.1:8000", "http://192.0.2.7:8000"]
    page = f"/matches/{al.create()['id']}/"
    assert client.get(page, headers={"host": "laptop.local:8000"}).status_code == 200
    assert (
        f"http://192.0.2.7:8000{page}" in client.get(page, headers={"host": "localhost:8000"}).text
    )
