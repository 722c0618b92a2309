"""Several real processes of one site."""

import subprocess
from contextlib import contextmanager, suppress

import psutil

from tests.support.accounts import solve
from tests.support.site import Site, next_frame, wait_for

SECRET_KEY = "one key for every machine of the site, and long enough to be a good one"


class Cluster:
    """Each process has a folder of its own, as if on another machine."""

    def __init__(self, folder, env):
        self.folder, self.members = folder, []
        self.env = {"ANTSITE_SECRET_KEY": SECRET_KEY, **env}

    def machine(self, **env):
        folder = self.folder / f"machine{len(self.members)}"
        folder.mkdir()
        self.members.append(Site(folder, self.env | env))
        return self.members[-1]

    def web(self, *args, **env):
        site = self.machine(**env)
        site.start("--only", "web", *args)
        return site

    def launch(self, *args, **env):
        """Without waiting for it to be ready."""
        member = self.machine(**env)
        with (member.folder / "output").open("w") as output:
            member.process = subprocess.Popen(
                [*member.command, *args],
                env=member.env,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return member


def await_running(member):
    def announced():
        assert member.process.poll() is None, member.output
        return "is running" in member.output

    wait_for(announced)
    return member


@contextmanager
def running_cluster(folder, env):
    cluster = Cluster(folder, env)
    try:
        yield cluster
        for member in cluster.members:
            assert "Traceback" not in member.output, member.output
    finally:
        for member in cluster.members:
            member.kill()


@contextmanager
def frozen(server):
    """With every process that it has started."""
    parent = psutil.Process(server.process.pid)
    parent.suspend()
    family = [*parent.children(), parent]
    try:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def play_a_bot(site):
    """It takes the database, a worker and a broadcast."""
    (player,) = site.players(1)
    match = player.create(bots=["easy"])
    wait_for(lambda: player.view(match)["legal_steps"])
    with player.socket(match) as socket:
        turn = next_frame(socket)["match"]["turn"]
        player.idle(match)
        player.say(match, "Hello")
        kinds = []
        while "chat" not in kinds:  # which reaches a socket through the channel layer alone
            kinds.append(next_frame(socket)["type"])
    wait_for(lambda: player.view(match)["turn"] > turn + 1)
    return player


def sign_up(site, http, name):
    return submit(
        http,
        f"{site.url}/accounts/signup/",
        proof=solve(http.get(f"{site.url}/api/v1/proof").json()),
        username=name,
        email=f"{name}@example.org",
        password1="tunnel-vision",
        password2="tunnel-vision",
    )


def submit(http, url, **fields):
    http.get(url)
    return http.post(url, data={**fields, "csrfmiddlewaretoken": http.cookies["csrftoken"]})
