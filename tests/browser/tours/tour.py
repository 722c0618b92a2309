import json
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

from tests.support.site import RemotePlayer

PASSWORD = "tunnel-vision"
# Sessions, what a visitor would get by mail, and rows that take long to earn.
PREPARE = f"""
import json
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.core.signing import Signer
from django.test import Client
from django.utils import timezone
from accounts.tokens import issue_token
from games.outbound.mail import _SIGNER_SALT

al = User.objects.create_superuser("al", email="al@example.org", password={PASSWORD!r})
bo, cy, di = (User.objects.create_user(name) for name in ("bo", "cy", "di"))
address = EmailAddress.objects.create(user=di, email="di@example.org", primary=True)
EmailAddress.objects.create(user=al, email=al.email, primary=True, verified=True)
now = timezone.now()
for user in (al, bo):
    Rating.objects.create(user=user, game="speedy_ants", mu=25, sigma=1, games=40, played_at=now)
hook = al.webhooks.create(url="https://receiver.invalid/", active=False, cursor=0, created_at=now)
hook.deliveries.create(type="test", status=200, at=now)

def session(user):
    (client := Client()).force_login(user)
    return client.session.session_key

print(json.dumps({{
    "tokens": {{user.username: issue_token(user, "tests") for user in (al, bo, cy)}},
    "sessions": {{user.username: session(user) for user in (al, bo)}},
    "confirm": EmailConfirmationHMAC(address).key,
    "reset": user_pk_to_url_str(di) + "-" + default_token_generator.make_token(di),
    "unsubscribe": Signer(salt=_SIGNER_SALT, sep=".").sign(str(di.pk)),
}}))
"""


class Tour:
    """One browser on a new site. `examine(page, name)` is called at each stop."""

    def __init__(self, site, visit, examine):
        self.site, self.examine = site, examine
        self.seen, self.forbidden = set(), set()  # names of routes
        self.keys = json.loads(site.shell(PREPARE).splitlines()[-1])
        self.al, self.bo, self.cy = (RemotePlayer(site, *p) for p in self.keys["tokens"].items())
        self.me = visit(site)
        self.page = self.me.page

    def become(self, player):
        self.page.goto("about:blank")
        self.page.context.clear_cookies()
        if player:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "url": self.site.url}
            self.page.context.add_cookies([cookie | {"value": self.keys["sessions"][player.name]}])

    def click(self, name):
        self.me.press(self.me.button(name))

    def look(self, name, showing="h1"):
        self.page.locator(showing).first.wait_for(state="attached")
        self.page.wait_for_load_state()
        self.examine(self.page, name)
        with suppress(Resolver404):
            self.seen.add(resolve(urlsplit(self.page.url).path).view_name)

    def stop(self, path, name=None, showing="h1", status=200):
        assert self.page.goto(path).status == status, path
        self.look(name or path, showing)

    def stops(self, *paths):
        for path in paths:
            self.stop(path)
