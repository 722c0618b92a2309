"""Certificates for our own listeners, from an authority that this process trusts."""

import ssl

import trustme

from games.outbound import safe_http

FAULTS = ("unknown authority", "another name")


def server_context(monkeypatch, folder, fault=None):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
    monkeypatch.setattr(safe_http, "_tls", safe_http._tls.__wrapped__)
    issuer = trustme.CA() if fault == "unknown authority" else authority
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    name = "elsewhere.test" if fault == "another name" else "127.0.0.1"
    issuer.issue_cert(name).configure_cert(context)
    return context
