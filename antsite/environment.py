"""Settings from the environment. Messages never repeat a URL, which may hold a password."""

import os
import secrets
import ssl
import unicodedata
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

_LONGEST_NAME = 100
_REDIS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_REDIS_CHECKS = {
    "ssl_cert_reqs": ("required", "cert_required"),
    "ssl_check_hostname": ("true", "yes", "1"),
}


class SetupError(Exception):
    """Something that the host must put right, said in one line."""


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    chosen = text("ANTSITE_DATA_DIR")
    path = Path(chosen) if chosen else user_data_path("antsite", False)
    try:
        path = path.expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise SetupError(f"Cannot use {path} as ANTSITE_DATA_DIR: {error}") from None
    return path


def backup_dir() -> Path | None:
    if not (chosen := text("ANTSITE_BACKUP_DIR")):
        return None
    try:
        return Path(chosen).expanduser().absolute()
    except RuntimeError as error:
        raise SetupError(f"Cannot use {chosen} as ANTSITE_BACKUP_DIR: {error}") from None


def private_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot make {path}: {error}") from None
    return path


def secret_key(directory: Path) -> str:
    if given := text("ANTSITE_SECRET_KEY"):
        return given
    path = directory / "secret_key"
    try:
        with FileLock(directory / "secret_key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except (OSError, UnicodeError) as error:
        raise SetupError(f"Cannot keep the secret key in {path}: {error}") from None


def postgres() -> dict[str, Any] | None:
    example = "postgres://USER:PASSWORD@HOST:5432/NAME"
    url = _url("DATABASE_URL", ("postgres", "postgresql"), example, needs_host=False)
    if url is None:
        return None
    if not url.path.strip("/"):
        raise SetupError(f"DATABASE_URL names no database. It should look like {example}.")
    config = dict(Env.db_url_config(text("DATABASE_URL")))
    options = config.get("OPTIONS", {})
    return {**config, "OPTIONS": options | _postgres_tls(options)}


def _postgres_tls(options: dict[str, Any]) -> dict[str, str]:
    """libpq's `require` encrypts, but to whoever answers."""
    authority = options.get("sslrootcert") or text("PGSSLROOTCERT")
    is_implied = authority or options.get("sslcert") or options.get("requiressl")
    mode = options.get("sslmode") or text("PGSSLMODE") or ("require" if is_implied else "")
    if mode not in ("require", "verify-ca", "verify-full"):
        return {}
    usual = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 (there may be no home)
    if not authority and os.access(usual, os.R_OK):
        authority = str(usual)
    if authority in ("", "system"):
        # The OpenSSL inside psycopg's wheel does not know where this system keeps them.
        authority = ssl.get_default_verify_paths().cafile or "system"
    elif mode == "verify-ca":  # a private authority may name its servers in its own way
        return {}
    return {"sslmode": "verify-full", "sslrootcert": authority}


def redis() -> tuple[str | None, dict[str, Any]]:
    """A bare URL, and the TLS options. Each client reads a URL's query in its own way."""
    example = "redis://HOST:6379/0"
    url = _url("REDIS_URL", ("redis", "rediss"), example)
    if url is None:
        return None, {}
    options = dict(parse_qsl(url.query, keep_blank_values=True))
    number = options.pop("db", url.path.strip("/")) or "0"
    if not (number.isascii() and number.isdecimal()):
        raise SetupError(f"REDIS_URL should end in a database number, like {example}.")
    for name in options:
        if name not in (*_REDIS_FILES, *_REDIS_CHECKS):
            shown = f"the option {name}" if name.isidentifier() else "an unknown option"
            known = ", ".join(("db", *_REDIS_FILES))
            raise SetupError(f"REDIS_URL has {shown}, and takes only these: {known}.")
        if url.scheme == "redis":
            raise SetupError(f"REDIS_URL has {name}, so it should begin with rediss://.")
    bare = f"{url.scheme}://{url.netloc}/{int(number)}"
    return bare, _redis_tls(options) if url.scheme == "rediss" else {}


def _redis_tls(options: dict[str, str]) -> dict[str, Any]:
    for name, value in options.items():
        if name in _REDIS_CHECKS and value.lower() not in _REDIS_CHECKS[name]:
            raise SetupError(
                f"REDIS_URL cannot relax {name}: certificates are always checked. "
                "To trust a private authority, add ssl_ca_certs=FILE."
            )
        if name in _REDIS_FILES and not os.access(value, os.R_OK):
            raise SetupError(f"Cannot read {value!r}, the {name} of REDIS_URL.")
    files = {name: options[name] for name in _REDIS_FILES if name in options}
    return {**files, "ssl_cert_reqs": "required", "ssl_check_hostname": True}


def mail_server() -> dict[str, Any]:
    example = "smtp+tls://USER:PASSWORD@HOST:587"
    url = _url("ANTSITE_EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), example)
    if url is None:
        return {}
    usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[url.scheme]
    return {**Env.email_url_config(url.geturl()), "EMAIL_PORT": url.port or usual_port}


def public_url() -> str | None:
    example = "https://ants.example.org"
    url = _url("ANTSITE_PUBLIC_URL", ("http", "https"), example)
    if url is None:
        return None
    if url.path.strip("/") or url.query or url.username:
        raise SetupError(f"ANTSITE_PUBLIC_URL should be a bare address, like {example}.")
    # As browsers write it in the Origin header.
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def site_name() -> str:
    """One line, since it goes into mail's headers."""
    name = " ".join(text("ANTSITE_SITE_NAME").split()) or "Antsite"
    if len(name) > _LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise SetupError(
            f"ANTSITE_SITE_NAME should be plain UTF-8 text of up to {_LONGEST_NAME} characters."
        )
    return name


def one_of(name: str, usual: str, other: str) -> str:
    value = text(name).lower() or usual
    if value not in (usual, other):
        raise SetupError(f"{name} should be {' or '.join(sorted((usual, other), reverse=True))}.")
    return value


def is_on(name: str, *, usually: bool) -> bool:
    return (one_of(name, "on", "off") if usually else one_of(name, "off", "on")) == "on"


def whole_number(name: str, usual: int, unit: str, least: int = 0) -> int:
    value = text(name) or str(usual)
    if not (value.isdecimal() and len(value) < 6 and int(value) >= least):
        lowest = f"from {least} " if least else ""
        raise SetupError(f"{name} should be a whole number of {unit}, {lowest}up to 99999.")
    return int(value)


def allowed_networks() -> list[IPv4Network | IPv6Network]:
    try:
        typed = text("ANTSITE_OUTBOUND_ALLOW").replace(",", " ").split()
        return [ip_network(network, strict=False) for network in typed]
    except ValueError:
        example = "10.0.0.5, 192.168.1.0/24"
        raise SetupError(f"ANTSITE_OUTBOUND_ALLOW should list addresses, like {example}.") from None


def check_proxies() -> None:
    """Uvicorn reads them. If all are trusted, it believes the address that a client claims."""
    for proxy in text("FORWARDED_ALLOW_IPS").replace(",", " ").split():
        if proxy == "*" or proxy.endswith("/0"):
            raise SetupError(
                f"With {proxy} in FORWARDED_ALLOW_IPS anybody could dodge the rate limits. "
                "List your proxies' addresses or networks, like 10.0.0.0/8."
            )


def _url(
    name: str, schemes: tuple[str, ...], example: str, *, needs_host: bool = True
) -> SplitResult | None:
    if not (value := text(name)):
        return None
    try:
        url = urlsplit(value)
        if url.scheme in schemes and url.port != 0 and (url.hostname or not needs_host):
            return url
    except ValueError:
        pass
    raise SetupError(f"{name} is not valid. It should look like {example}.")
