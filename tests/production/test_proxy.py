"""The site behind a real nginx, set up by deploy/nginx.conf, with TLS."""

import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

from antsite.hosting.checklist import reaching
from antsite.hosting.checklist.missing import Missing
from scripts.with_services import free_port
from tests.production.cluster import sign_up, submit
from tests.support.client import start
from tests.support.site import PATIENCE, ROOT, next_frame, running_site, wait_for

pytestmark = pytest.mark.once

CLIENT, FORGED = "127.0.0.2", {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def write_config(folder, site, port, changes=()):
    example = (ROOT / "deploy/nginx.conf").read_text()
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        "listen 80": f"listen unix:{folder}/plain",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/antsite/tls": str(folder),
        **dict(changes),
    }.items():
        assert theirs in example
        example = example.replace(theirs, ours)
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {paths} {example} }}")


@contextmanager
def running_nginx(folder):
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            wait_for(lambda: proxy.poll() is not None or (folder / "pid").exists())
            yield
        finally:
            proxy.terminate()


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    if not NGINX:
        pytest.skip("the proxy tests need nginx")
    folder, port = tmp_path_factory.mktemp("proxy"), int(free_port())
    url = f"https://127.0.0.1:{port}"
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
    env = {"ANTSITE_PUBLIC_URL": url, "ANTSITE_LOG_FORMAT": "json", "ANTSITE_RATE_LIMITS": "on"}
    with running_site(folder, env=env) as site:
        write_config(folder, site, port)
        with running_nginx(folder):
            yield SimpleNamespace(site=site, url=url, port=port, tls=tls)


def client_at(front, address=CLIENT, **headers):
    transport = httpx.HTTPTransport(verify=front.tls, local_address=address)
    return httpx.Client(transport=transport, timeout=PATIENCE, headers=headers, trust_env=False)


def logged(site, path):
    def find():
        lines = [json.loads(line) for line in site.output.split("\n")[:-1] if line.startswith("{")]
        return [line for line in lines if line.get("path") == path]

    return wait_for(find)[-1]


def test_a_client_cannot_choose_its_address(front):
    with client_at(front, **FORGED) as http:
        assert http.get(f"{front.url}/rules/").status_code == 200
        assert logged(front.site, "/rules/")["client"] == CLIENT
        around = http.get(f"{front.site.url}/lobby/", headers={"X-Forwarded-Proto": "https"})
        assert (around.status_code, around.headers["Location"]) == (301, f"{front.url}/lobby/")
        assert logged(front.site, "/lobby/")["client"] == CLIENT


def test_each_client_has_its_own_rate_limit(front):
    def left(address, claimed):
        with client_at(front, address, **{"X-Forwarded-For": claimed}) as http:
            headers = http.get(f"{front.url}/api/v1/rulesets/antsy-1").headers
        return int(headers["RateLimit-Limit"]) - int(headers["RateLimit-Remaining"])

    assert [left(f"127.0.0.{n}", "203.0.113.1") for n in (3, 4)] == [1, 1]
    # Three, in case a minute ends between two of them.
    assert max(left("127.0.0.5", f"203.0.113.{n}") for n in (2, 3, 4)) > 1


def test_sockets_and_event_streams_pass_and_their_tickets_are_not_logged(front):
    al, bo = front.site.players(2)
    tickets = [al.post("/tickets", None, 201)["ticket"] for _ in range(2)]
    with (
        client_at(front) as http,
        http.stream("GET", f"{front.url}/api/v1/events/stream?ticket={tickets[0]}") as stream,
    ):
        match, _ = start(al, bo)
        assert any("match_started" in line for line in stream.iter_lines())
    path = f"/ws/matches/{match['id']}"
    line = socket.create_connection(("127.0.0.1", front.port), source_address=(CLIENT, 0))
    url = f"wss://127.0.0.1:{front.port}{path}?ticket={tickets[1]}"
    with connect(url, sock=line, ssl=front.tls, additional_headers=FORGED) as following:
        following.request.path = path
        assert next_frame(following)["match"]["you"] is not None
    assert logged(front.site, path).items() >= {"client": CLIENT, "status": 101}.items()
    assert not any(secret in front.site.output for secret in (*tickets, al.token))


def test_forms_work_over_tls_and_their_links_are_not_logged(front):
    with client_at(front, Origin=front.url) as http:
        answer = sign_up(front, http, "secure")
        assert answer.status_code == 302
        assert "max-age=15552000" in answer.headers["Strict-Transport-Security"]
        assert all("Secure" in cookie for cookie in answer.headers.get_list("Set-Cookie"))
        submit(http, f"{front.url}/accounts/password/reset/", email="secure@example.org")
        mail = " ".join(path.read_text() for path in front.site.folder.glob("data/mail/*"))
        links = [word for word in mail.split() if word.startswith(f"{front.url}/acc")]
        assert len(links) == 2  # kept in files, there being no mail server
        for link in (*links, f"{front.url}/unsubscribe/signed-token/"):
            http.get(link)
    logged(front.site, "/unsubscribe/[hidden]/")
    log = front.site.output
    assert not any(link.split("/")[-2] in log for link in links)
    assert "tunnel-vision" not in log


def test_static_files_pass_compressed_and_can_be_kept(front):
    with client_at(front) as http:
        path = re.search(r'/static/[^"]+/base\.css', http.get(f"{front.url}/rules/").text)[0]
        first = http.get(front.url + path)
        again = http.get(front.url + path, headers={"If-None-Match": first.headers["ETag"]})
    assert first.content == (ROOT / "static/css/base.css").read_bytes()
    assert (first.headers["Content-Encoding"], again.status_code) == ("gzip", 304)
    assert "immutable" in first.headers["Cache-Control"]


def test_the_deployment_check_is_clean(front):
    checked = front.site.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
    assert "no issues (0 silenced)" in checked.stdout


@pytest.mark.parametrize(
    ("theirs", "ours", "verdict"),
    [
        ("gzip off;", "gzip off;", "It passes on"),
        ("proxy_set_header X-Forwarded-For $remote_addr;", "", "does not set X-Forwarded-For."),
        ("proxy_set_header X-Forwarded-Proto $scheme;", "", "does not set X-Forwarded-Proto"),
        ("proxy_set_header Upgrade $http_upgrade;", "", "does not pass on WebSockets."),
        ("proxy_set_header Host $http_host;", "", "answers 400"),
        ("gzip off;", f"proxy_bind {CLIENT};", f"does not believe the proxy at {CLIENT}."),
        ("proxy_pass http://antsite;", "return 200 Welcome;", "answers 200, and not as this site"),
    ],
)
def test_the_checklist_judges_a_proxy(
    front, tmp_path, settings, monkeypatch, theirs, ours, verdict
):
    keys, port = front.site.folder, int(free_port())
    write_config(tmp_path, front.site, port, {"/etc/antsite/tls": str(keys), theirs: ours})
    settings.SITE_URL = f"https://127.0.0.1:{port}"
    settings.SECRET_KEY = (keys / "data/secret_key").read_text()
    monkeypatch.setattr(reaching, "_SECONDS", PATIENCE)
    with running_nginx(tmp_path):
        with pytest.raises(Missing, match="certificate"):
            reaching.proxy()
        monkeypatch.setenv("SSL_CERT_FILE", str(keys / "fullchain.pem"))
        try:
            said = reaching.proxy()
        except Missing as missing:
            said = missing.what
    assert verdict in said
