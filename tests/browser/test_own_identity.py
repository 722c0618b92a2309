"""A host names a real site, and gives it a logo and terms."""

import gzip
from base64 import b64encode
from email.utils import getaddresses
from urllib.parse import quote

from tests.browser.devices import PHONE
from tests.browser.tours.tour import Tour
from tests.support.identity import IDENTITY_FORM, png
from tests.support.mail import text_of
from tests.support.site import running_site, wait_for

NAME = 'Zoë\'s "Ants", <b>Bees</b> & ' + "W" * 70
ISSUER = """
from allauth.mfa.adapter import get_adapter
print(get_adapter().build_totp_url(User.objects.get(username="al"), "secret"))
"""


def test_a_long_odd_name_and_a_large_logo(tmp_path, smtp, visit):
    env = {"ANTSITE_SITE_NAME": NAME, "ANTSITE_EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}
    with running_site(tmp_path, env=env) as site:
        tour = Tour(site, visit, None)
        page = tour.page
        tour.become(tour.al)
        page.goto(IDENTITY_FORM)
        assert page.locator("#site-name").inner_text() == f"{NAME} staff"
        logo = {"name": "a.png", "mimeType": "image/png", "buffer": png() + bytes(200_000)}
        page.set_input_files("[name=new_logo]", logo)
        page.fill("[name=welcome]", "W" * 500)
        with page.expect_navigation():
            page.click("[name=_save]")
        page.goto("/admin/venue/legalpage/terms/change/")
        page.fill("[name=text]", "蟻" * 25_000)
        with page.expect_navigation():
            page.click("[name=_save]")
        assert site.http.get(f"{site.url}/terms/").text.count("蟻") == 25_000

        page.set_viewport_size(PHONE["viewport"])
        for player in (tour.al, None):
            tour.become(player)
            page.goto("/")
            assert page.title().endswith(f" · {NAME}")
            assert page.evaluate("document.querySelector('.brand img').naturalWidth") == 128
            brand, menu = (page.locator(each).bounding_box() for each in (".brand", ".surface nav"))
            assert brand["x"] + brand["width"] <= menu["x"]
            assert (
                page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
            )

        page.goto("/accounts/password/reset/")
        page.fill("[name=email]", "al@example.org")
        page.press("[name=email]", "Enter")
        (mail,) = wait_for(lambda: smtp.received)
        assert mail["Subject"].lstrip().startswith(f"[{NAME}] ")
        ((sender, address),) = getaddresses([str(mail["From"])])
        # Python's parser keeps the space at which a long name is folded, though RFC 2047 drops it.
        assert (sender.replace(" ", ""), address) == (NAME.replace(" ", ""), "antsite@127.0.0.1")
        assert NAME in text_of(mail)
        assert f"issuer={quote(NAME, safe='')}" in site.shell(ISSUER)
        site.shell(f"call_command('backup', {str(tmp_path / 'all.gz')!r})")
        shown = site.http.get(f"{site.url}/logo.png").content
        assert b64encode(shown) in gzip.decompress((tmp_path / "all.gz").read_bytes())
